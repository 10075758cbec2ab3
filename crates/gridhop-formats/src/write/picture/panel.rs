//! One layer's part of the picture.

use std::collections::BTreeSet;

use gridhop::LegKind;
use svg::Node;
use svg::node::element::{Rectangle, SVG, Title};

use super::contents::Contents;
use super::frame::Frame;
use super::ground::{image, map_images, outline};
use super::marks::{
    LANDING_RADIUS, Mark, arrowhead, badge, diamond, label, landings, missed_goal, path, ring, shaded,
    shortfall, target_radius,
};
use crate::figures::{amount, cost_in_words};
use crate::names::one_line;
use crate::scene::{Place, Plan, Role, Scene};
use crate::write::layers::layer_title;
use crate::write::range::Range;
use crate::write::shading::Shading;
use crate::write::subject::Subject;
use crate::write::terrain::has_leaps;
use crate::write::words::stop_label;

/// With more than this many of a kind, names and lines would hide the route.
const CROWD: usize = 60;

/// Adds the marks that it uses to `used`.
pub(super) fn draw(
    subject: Subject,
    scene: &Scene,
    terrain: Option<&Shading>,
    frame: &Frame,
    contents: &Contents,
    used: &mut Vec<Mark>,
) -> SVG {
    let (plan, missed) = (subject.plan, subject.missed());
    let [width, height] = frame.size;
    let canvas = SVG::new().set("width", width).set("height", height);
    let (names, taken) = Default::default();
    let mut panel = Panel { plan, missed, scene, frame, contents, used, canvas, names, taken };
    panel.canvas.append(Rectangle::new().set("class", "ground").set("width", width).set("height", height));
    panel.ground(terrain, subject.range);
    panel.other_teleports();
    panel.left_out();
    panel.jumps();
    panel.lines(LegKind::Walk, Mark::Walk, "walk");
    panel.lines(LegKind::Given, Mark::Given, "walk");
    panel.lines(LegKind::Stay, Mark::Stay, "stay");
    panel.landings();
    panel.stays();
    panel.unlocks();
    subject.range.into_iter().for_each(|range| panel.reached(range));
    panel.missed();
    panel.stops();
    panel.names();
    panel.scale();
    panel.canvas
}

struct Panel<'a> {
    plan: &'a Plan,
    missed: Option<&'a Place>,
    scene: &'a Scene,
    frame: &'a Frame,
    contents: &'a Contents<'a>,
    used: &'a mut Vec<Mark>,
    canvas: SVG,
    names: Vec<([f64; 2], String)>,
    /// Boxes that a name must not cover, as left, top, right and bottom.
    taken: Vec<[f64; 4]>,
}

impl Panel<'_> {
    fn add_path(&mut self, mark: Mark, data: String, class: &str) {
        if !data.is_empty() {
            self.used.push(mark);
            self.canvas.append(path(data, class));
        }
    }

    fn ground(&mut self, terrain: Option<&Shading>, range: Option<&Range>) {
        let Some(map) = self.scene.world().map(self.frame.layer) else { return };
        let images = map_images(map, terrain, self.frame, terrain.is_some() || range.is_some());
        let cells = self.contents.patches.iter().map(|patch| image(patch, self.frame));
        for image in images.into_iter().chain(cells) {
            self.canvas.append(image);
        }
        self.add_path(Mark::Wall, outline(map, self.frame), "unused");
    }

    fn other_teleports(&mut self) {
        let (mut dots, mut lines) = (BTreeSet::new(), Vec::new());
        let world = self.plan.world(self.scene);
        for teleport in self.contents.unused.iter().filter_map(|&number| world.teleport(number as usize)) {
            let ends = [teleport.entrance(), Some(teleport.exit())];
            let ends =
                ends.map(|end| end.filter(|&end| self.frame.shows(end)).map(|end| self.frame.pixel(end)));
            // One dot in every few pixels keeps the file small, however many teleports there are.
            for [x, y] in ends.into_iter().flatten() {
                dots.insert([x, y].map(|at| (at / 2.0).round() as i32 * 2));
            }
            if let [Some([x1, y1]), Some([x2, y2])] = ends
                && lines.len() <= CROWD
            {
                lines.push(format!("M{x1} {y1}L{x2} {y2}"));
            }
        }
        self.add_path(
            Mark::Unused,
            if lines.len() > CROWD { String::new() } else { lines.concat() },
            "unused",
        );
        self.add_path(Mark::Unused, dots.iter().map(|[x, y]| format!("M{x} {y}h0")).collect(), "unused-end");
    }

    fn left_out(&mut self) {
        let shown = self.contents.left_out.iter().filter(|place| self.frame.shows(place.point));
        let pixels: BTreeSet<_> =
            shown.map(|place| self.frame.pixel(place.point).map(|at| at.round() as i32)).collect();
        let radius = if pixels.len() > CROWD { 2.5 } else { 4.0 };
        self.add_path(
            Mark::LeftOut,
            pixels.iter().map(|at| ring(at.map(f64::from), radius)).collect(),
            "left-out",
        );
    }

    fn jumps(&mut self) {
        let (crowded, mut curves, mut marks, mut arrivals) =
            (self.contents.jump_count > CROWD, String::new(), String::new(), String::new());
        for step in &self.contents.jumps {
            let name = step.teleport.and_then(|note| note.name).map(one_line);
            let (from, to) = (self.frame.pixel(step.leg.from()), self.frame.pixel(step.leg.to()));
            let (leaves, arrives) =
                (step.leg.from().layer() == self.frame.layer, step.leg.to().layer() == self.frame.layer);
            if leaves && arrives {
                // Bent, so that it cannot be taken for a walk or hide one.
                let bent = |bend: f64| {
                    [
                        (from[0] + to[0]) / 2.0 + bend * (to[1] - from[1]),
                        (from[1] + to[1]) / 2.0 - bend * (to[0] - from[0]),
                    ]
                };
                let control = bent(0.12);
                curves += &format!(
                    "M{} {}Q{:.1} {:.1} {} {}",
                    from[0], from[1], control[0], control[1], to[0], to[1]
                );
                if !crowded && (to[0] - from[0]).hypot(to[1] - from[1]) > 30.0 {
                    marks += &arrowhead(bent(0.06), from, to);
                }
                let name = name.or_else(|| (!crowded).then(|| step.leg.to().on_layer(0).to_string()));
                self.names.extend(name.filter(|_| step.reached.is_empty()).map(|name| (to, name)));
            } else {
                let (at, word, other) =
                    if leaves { (from, "to", step.leg.to()) } else { (to, "from", step.leg.from()) };
                let place = format!("{word} {}", layer_title(self.scene, other.layer()));
                self.names.push((at, name.map_or(place.clone(), |name| format!("{name}, {place}"))));
                marks += &ring(at, 3.0);
            }
            if arrives {
                arrivals += &diamond(to);
            }
        }
        self.add_path(Mark::Jump, curves, if crowded { "jump faint" } else { "jump" });
        self.add_path(Mark::Jump, marks, "jump-mark");
        self.add_path(Mark::Arrival, arrivals, "jump-mark");
    }

    /// The legs of one kind that move within this layer.
    fn lines(&mut self, kind: LegKind, mark: Mark, class: &str) {
        let (mut lines, mut arrows) = (String::new(), String::new());
        for leg in self.contents.legs.iter().filter(|leg| leg.kind() == kind && leg.from() != leg.to()) {
            let ends = [leg.from(), leg.to()];
            if ends.iter().any(|end| end.layer() != self.frame.layer) {
                continue;
            }
            let turns = if leg.path().is_empty() { &ends } else { leg.path() };
            let pixels: Vec<_> = turns.iter().map(|&turn| self.frame.pixel(turn)).collect();
            for (number, [x, y]) in pixels.iter().enumerate() {
                lines += &format!("{}{x} {y}", if number == 0 { 'M' } else { 'L' });
            }
            let length = |ends: &[[f64; 2]]| (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]);
            if let Some(&[from, to]) = pixels
                .windows(2)
                .filter(|ends| length(ends) > 36.0)
                .max_by(|a, b| length(a).total_cmp(&length(b)))
            {
                arrows += &arrowhead([0, 1].map(|axis| (from[axis] + to[axis]) / 2.0), from, to);
            }
        }
        self.add_path(mark, lines, class);
        self.add_path(mark, arrows, &format!("{class}-arrow"));
    }

    /// A line alone would not show where a step that passes over cells comes down.
    fn landings(&mut self) {
        if !has_leaps(self.scene.world(), self.frame.layer) || self.frame.scale < LANDING_RADIUS {
            return;
        }
        let cells =
            self.contents.legs.iter().flat_map(|leg| leg.path()).filter(|&&cell| self.frame.shows(cell));
        let rings: String = cells.map(|&cell| ring(self.frame.pixel(cell), LANDING_RADIUS)).collect();
        if !rings.is_empty() {
            self.used.push(Mark::Landing);
            self.canvas.append(landings(rings));
        }
    }

    fn reached(&mut self, range: &Range) {
        let shown = self.contents.reached.iter().filter(|(place, _)| self.frame.shows(place.point));
        let (key, is_crowded) = (range.key(), shown.clone().count() > CROWD);
        let (mut discs, mut spots) = (vec![String::new(); key.len()], BTreeSet::new());
        for (place, cost) in shown {
            let at = self.frame.pixel(place.point);
            // As for teleports, one disc in every few pixels will do.
            if spots.insert(at.map(|at| (at / 4.0) as i32)) {
                discs[range.shading.band(*cost)] += &ring(at, if is_crowded { 3.5 } else { 7.0 });
            }
            if !is_crowded {
                let cost = cost_in_words(*cost, self.scene.has_clock());
                let name = place.given_name().map_or_else(String::new, |name| one_line(name) + ": ");
                self.names.push((at, name + &cost));
                self.taken.push([at[0] - 7.0, at[1] - 7.0, at[0] + 7.0, at[1] + 7.0]);
            }
        }
        for (discs, shade) in discs.into_iter().zip(key).rev().filter(|(discs, _)| !discs.is_empty()) {
            self.canvas.append(shaded(discs, &shade.colour, "#1d2433"));
        }
    }

    fn missed(&mut self) {
        let Some(goal) = self.missed.filter(|goal| goal.point.layer() == self.frame.layer) else { return };
        let at = self.frame.pixel(goal.point);
        let end = self.plan.stops.last().map_or(at, |stop| self.frame.pixel(stop.place.point));
        self.used.push(Mark::Missed);
        self.canvas.append(shortfall(end, at));
        self.canvas.append(missed_goal(at).add(Title::new(self.scene.label_of(goal))));
        self.taken.push([at[0] - 9.0, at[1] - 9.0, at[0] + 9.0, at[1] + 9.0]);
        self.names.extend(goal.given_name().map(|name| (at, one_line(name))));
    }

    /// A ring around the target's number, and a small one at its other end.
    fn stays(&mut self) {
        let mut rings = String::new();
        for leg in self.contents.legs.iter().filter(|leg| leg.kind() == LegKind::Stay) {
            let other_end = (leg.to() != leg.from()).then_some((leg.to(), 3.0));
            let ends = other_end.into_iter().chain([(leg.from(), self.number_radius() + 2.5)]);
            let shown = ends.filter(|&(end, _)| self.frame.shows(end));
            rings.extend(shown.map(|(end, radius)| ring(self.frame.pixel(end), radius)));
        }
        self.add_path(Mark::Stay, rings, "stay");
    }

    fn unlocks(&mut self) {
        let mut rings = [String::new(), String::new()];
        for unlock in self.contents.unlocks.iter().filter(|unlock| self.frame.shows(unlock.point)) {
            let at = self.frame.pixel(unlock.point);
            rings[usize::from(unlock.is_detour)] += &ring(at, self.number_radius() + 5.0);
            let name = self.scene.teleport(unlock.teleport).name.filter(|_| unlock.is_detour);
            self.names.extend(name.map(|name| (at, one_line(name))));
        }
        let [in_passing, detours] = rings;
        self.add_path(Mark::Unlock, in_passing, "unlock");
        self.add_path(Mark::Detour, detours, "detour");
    }

    fn number_radius(&self) -> f64 {
        target_radius(&self.plan.stops.len().to_string())
    }

    /// In reverse, so that the start and the earlier targets lie on top.
    fn stops(&mut self) {
        /// Past this many, numbers could not be read.
        const NUMBERED: usize = 3000;
        for stop in self.contents.stops.iter().rev() {
            let at = self.frame.pixel(stop.place.point);
            let (mark, text, class) = match stop.role {
                Role::Start => (Mark::Start, "S".into(), "start"),
                Role::Goal
                    if self.plan.stops.len() > 1 && stop.place.point == self.plan.stops[0].place.point =>
                {
                    continue;
                }
                Role::Goal if self.missed.is_some() => (Mark::Closest, "E".into(), "goal"),
                Role::Goal => (Mark::Goal, "G".into(), "goal"),
                Role::Target(number)
                    if self.plan.stops.len() <= NUMBERED || number % (self.plan.stops.len() / 100) == 1 =>
                {
                    (Mark::Target, number.to_string(), "target")
                }
                Role::Target(_) => continue,
            };
            self.used.push(mark);
            self.canvas.append(badge(at, &text, class).add(Title::new(stop_label(stop, self.scene))));
            self.taken.push([at[0] - 9.0, at[1] - 9.0, at[0] + 9.0, at[1] + 9.0]);
            let is_named = mark != Mark::Target || self.plan.stops.len() <= CROWD;
            self.names.extend(stop.place.given_name().filter(|_| is_named).map(|name| (at, one_line(name))));
        }
    }

    /// Each name goes to the first side of its point where it covers nothing; the stops choose first.
    fn names(&mut self) {
        let mut placed = BTreeSet::new();
        for ([x, y], name) in std::mem::take(&mut self.names).into_iter().rev().take(8 * CROWD) {
            let name =
                if name.chars().count() > 40 { name.chars().take(39).chain(['…']).collect() } else { name };
            let width: f64 = name.chars().map(|letter| if letter > '\u{2e7f}' { 12.0 } else { 6.9 }).sum();
            let sides = [
                [x + 13.0, y - 7.0],
                [x - 13.0 - width, y - 7.0],
                [x - width / 2.0, y - 26.0],
                [x - width / 2.0, y + 12.0],
            ];
            let is_free = |new: &[f64; 4]| {
                let overlaps =
                    |old: &[f64; 4]| new[0] < old[2] && old[0] < new[2] && new[1] < old[3] && old[1] < new[3];
                new[0] > 0.0 && new[2] < self.frame.size[0] && !self.taken.iter().any(overlaps)
            };
            let free =
                sides.into_iter().map(|[left, top]| [left, top, left + width, top + 14.0]).find(is_free);
            if let Some(place) = free.filter(|_| placed.insert((x as i64, y as i64, name.clone()))) {
                self.taken.push(place);
                self.canvas.append(
                    label(&name, [(place[0] + place[2]) / 2.0, place[1] + 11.0], "name")
                        .set("text-anchor", "middle"),
                );
            }
        }
    }

    fn scale(&mut self) {
        let most = self.frame.size[0] / 6.0 / self.frame.scale;
        let power = 10_f64.powf(most.log10().floor());
        let distance = [5.0, 2.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&distance| distance <= most)
            .unwrap_or(power);
        let (length, bottom) = (distance * self.frame.scale, self.frame.size[1] - 10.0);
        self.canvas.append(path(format!("M12 {}v5h{length:.1}v-5", bottom - 5.0), "scale"));
        self.canvas.append(label(&amount(distance), [length + 18.0, bottom + 1.0], "name"));
        self.canvas.append(label("N ↑", [self.frame.size[0] - 34.0, bottom + 1.0], "name"));
    }
}
