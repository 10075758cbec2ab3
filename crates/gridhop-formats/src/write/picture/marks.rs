//! The picture's symbols.

use svg::node::element::{Circle, Group, Path, Text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
    Closest,
    Missed,
    Target,
    LeftOut,
    Walk,
    Landing,
    Given,
    Jump,
    Arrival,
    Stay,
    Unlock,
    Detour,
    Unused,
    Wall,
}

impl Mark {
    pub const ALL: [Self; 16] = [
        Self::Start,
        Self::Goal,
        Self::Closest,
        Self::Missed,
        Self::Target,
        Self::LeftOut,
        Self::Walk,
        Self::Landing,
        Self::Given,
        Self::Jump,
        Self::Arrival,
        Self::Stay,
        Self::Unlock,
        Self::Detour,
        Self::Unused,
        Self::Wall,
    ];

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Closest => "end, as close as can be",
            Self::Missed => "goal, not reached",
            Self::Landing => "landing of a step",
            Self::Target => "target, in order",
            Self::LeftOut => "left out",
            Self::Walk => "walk",
            Self::Given => "way with a given cost",
            Self::Jump => "teleport",
            Self::Arrival => "arrival",
            Self::Stay => "stay",
            Self::Unlock => "unlocked",
            Self::Detour => "detour to unlock",
            Self::Unused => "other teleport",
            Self::Wall => "wall",
        }
    }

    /// The symbol as the legend shows it.
    pub fn sample(self, [x, y]: [f64; 2]) -> Group {
        let stroke = format!("M{} {y}h24", x - 12.0);
        match self {
            Self::Start => badge([x, y], "S", "start"),
            Self::Goal => badge([x, y], "G", "goal"),
            Self::Closest => badge([x, y], "E", "goal"),
            Self::Missed => missed_goal([x, y]),
            Self::Landing => Group::new().add(landings(ring([x, y], LANDING_RADIUS))),
            Self::Target => badge([x, y], "1", "target"),
            Self::LeftOut => Group::new().add(path(ring([x, y], 4.0), "left-out")),
            Self::Walk | Self::Given => Group::new().add(path(stroke, "walk")),
            Self::Jump => Group::new().add(path(stroke, "jump")),
            Self::Arrival => Group::new().add(path(diamond([x, y]), "jump-mark")),
            Self::Stay => Group::new().add(path(ring([x, y], 8.0), "stay")),
            Self::Unlock => Group::new().add(path(ring([x, y], 8.0), "unlock")),
            Self::Detour => Group::new().add(path(ring([x, y], 8.0), "detour")),
            Self::Unused => Group::new().add(path(format!("M{x} {y}h0"), "unused-end")),
            Self::Wall => Group::new().add(path(square([x, y]), "").set("fill", "#94a0b2")),
        }
    }
}

pub(super) fn path(data: String, class: &str) -> Path {
    Path::new().set("class", class).set("d", data)
}

pub(super) fn label(text: &str, [x, y]: [f64; 2], class: &str) -> Text {
    Text::new(text).set("class", class).set("x", format!("{x:.1}")).set("y", format!("{y:.1}"))
}

pub(super) fn target_radius(number: &str) -> f64 {
    4.5 + 2.0 * number.len().max(2) as f64
}

/// A disc with a letter or a number on it.
pub(super) fn badge([x, y]: [f64; 2], text: &str, class: &str) -> Group {
    let (radius, drop, text_class) =
        if class == "target" { (target_radius(text), 3.2, "number") } else { (10.0, 4.0, "letter") };
    let disc = Circle::new().set("class", class).set("cx", x).set("cy", y).set("r", radius);
    Group::new().add(disc).add(label(text, [x, y + drop], text_class))
}

// Few pictures have the next marks, so those carry their own style.

pub(super) const LANDING_RADIUS: f64 = 3.0;
const RED: &str = "#b42323";

pub(super) fn landings(rings: String) -> Path {
    path(rings, "landing").set("fill", "#fff").set("stroke", "#1463d6").set("stroke-width", 1.5)
}

pub(super) fn missed_goal([x, y]: [f64; 2]) -> Group {
    let disc =
        path(ring([x, y], 9.5), "missed").set("fill", "#fff").set("stroke", RED).set("stroke-width", 2);
    let letter = label("G", [x, y + 4.0], "letter").set("style", format!("fill: {RED}"));
    Group::new().add(disc.set("stroke-dasharray", "4 2")).add(letter)
}

/// What is left between a route's end and its goal.
pub(super) fn shortfall([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Path {
    let line = path(format!("M{x1} {y1}L{x2} {y2}"), "shortfall");
    line.set("stroke", RED).set("stroke-width", 2).set("stroke-dasharray", "2 4")
}

/// `colour` is `#rrggbbaa`, which not every program that shows SVG reads.
pub(super) fn shaded(data: String, colour: &str, edge: &str) -> Path {
    let opacity = f64::from(u8::from_str_radix(&colour[7..], 16).unwrap_or(255)) / 255.0;
    path(data, "shade")
        .set("fill", &colour[..7])
        .set("fill-opacity", format!("{opacity:.2}"))
        .set("stroke", edge)
}

pub(super) fn swatch([x, y]: [f64; 2], colour: &str) -> Group {
    Group::new().add(shaded(square([x, y]), colour, "#cfd5df"))
}

fn square([x, y]: [f64; 2]) -> String {
    format!("M{} {}h14v14h-14z", x - 7.0, y - 7.0)
}

pub(super) fn diamond([x, y]: [f64; 2]) -> String {
    format!("M{x} {:.1}l6 6l-6 6l-6 -6z", y - 6.0)
}

pub(super) fn ring([x, y]: [f64; 2], radius: f64) -> String {
    let across = 2.0 * radius;
    format!("M{:.1} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0 -{across} 0", x - radius)
}

/// An arrowhead centred on `at` that points the way from `from` to `to`.
pub(super) fn arrowhead(at: [f64; 2], from: [f64; 2], to: [f64; 2]) -> String {
    let (sin, cos) = (to[1] - from[1]).atan2(to[0] - from[0]).sin_cos();
    let corner = |along: f64, across: f64| {
        format!("{:.1} {:.1}", at[0] + along * cos - across * sin, at[1] + along * sin + across * cos)
    };
    format!("M{}L{}L{}z", corner(6.0, 0.0), corner(-4.0, 4.5), corner(-4.0, -4.5))
}
