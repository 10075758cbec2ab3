//! The phrases that the itinerary, the picture and the page share.

use gridhop::{Leg, LegKind, TeleportKind};

use crate::figures::{amount, amount_rounded_up, cost_in_words, gap_percent};
use crate::names::{counted, one_line};
use crate::scene::{Plan, Role, Scene, Score, Shortfall, Step, Stop, Unlocking};

/// Where a walk's end lies from its start.
pub(super) fn direction(leg: Leg, y_up: bool) -> &'static str {
    const COMPASS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let (east, down) = (leg.to().x() - leg.from().x(), leg.to().y() - leg.from().y());
    let eighths = (if y_up { down } else { -down }).atan2(east) / std::f64::consts::FRAC_PI_4;
    COMPASS[(eighths.round() as i32).rem_euclid(8) as usize]
}

pub(super) fn kind_name(kind: TeleportKind) -> &'static str {
    match kind {
        TeleportKind::Waypoint => "waypoint",
        TeleportKind::Station => "station",
        _ => "link",
    }
}

pub(super) fn leg_kind_name(kind: LegKind) -> &'static str {
    match kind {
        LegKind::Teleport => "teleport",
        LegKind::Stay => "stay",
        LegKind::Given => "given",
        _ => "walk",
    }
}

/// The waypoint or the station, as a line of `--unlocked` would give it.
pub(super) fn unlocked_label(unlock: &Unlocking, scene: &Scene) -> String {
    scene.label(unlock.point, scene.teleport(unlock.teleport).name)
}

/// Such as `  [unlocks Tower (4,5)]`. What the line has `shown` as its place is not said again.
pub(super) fn unlock_notes(unlocks: &[Unlocking], shown: Option<&str>, scene: &Scene) -> String {
    let note = |unlock: &Unlocking| {
        let is_shown = scene.teleport(unlock.teleport).name.is_none_or(|name| Some(name) == shown);
        let what = if is_shown { "it".into() } else { unlocked_label(unlock, scene) };
        format!("  [{} {what}]", if unlock.is_detour { "detour to unlock" } else { "unlocks" })
    };
    let mut notes: Vec<_> = unlocks.iter().map(note).collect();
    notes.dedup();
    notes.concat()
}

/// What to do, such as "Walk 12 east to Mill (4,5)".
pub(super) fn describe(step: &Step, scene: &Scene) -> String {
    let arrival = scene.label(step.leg.to(), step.names[1]);
    let Some(note) = step.teleport else {
        let leg = step.leg;
        return match leg.kind() {
            LegKind::Stay if leg.from() == leg.to() => format!("Stay at {arrival}"),
            LegKind::Stay => format!("Go through {} to {arrival}", scene.label(leg.from(), step.names[0])),
            LegKind::Given => format!("Go to {arrival}"),
            _ => format!("Walk {} {} to {arrival}", amount(leg.distance()), direction(leg, scene.y_up())),
        };
    };
    let own_name = note.name.filter(|&name| Some(name) != step.names[1]).map(one_line);
    match (note.kind, own_name) {
        (TeleportKind::Link, Some(name)) => format!("Take {name} to {arrival}"),
        (TeleportKind::Link, None) => format!("Teleport to {arrival}"),
        (TeleportKind::Waypoint, name) => {
            format!("Fast travel to {}{arrival}", name.map_or_else(String::new, |name| name + ", at "))
        }
        (_, name) => {
            format!("Ride to station {}{arrival}", name.map_or_else(String::new, |name| name + ", at "))
        }
    }
}

pub(super) fn stop_label(stop: &Stop, scene: &Scene) -> String {
    scene.label_of(&stop.place)
}

/// Such as "Route from A to B" or "Tour of 9 targets from A and back".
pub(super) fn title(plan: &Plan, scene: &Scene) -> String {
    let end = |role: Role| plan.stops.iter().find(|stop| stop.role == role);
    let mut title = plan
        .order
        .as_ref()
        .map_or_else(|| "Route".into(), |order| format!("Tour of {}", counted(order.len(), "target")));
    if let (Some(order), Some(left_out)) = (&plan.order, &plan.left_out) {
        title += &format!(" out of {}", order.len() + left_out.len());
    }
    title.extend(end(Role::Start).map(|start| format!(" from {}", stop_label(start, scene))));
    title.extend(end(Role::Goal).map(|goal| {
        match plan.order.is_some() && plan.stops.len() > 1 && goal.place == plan.stops[0].place {
            true => ", ending where it starts".into(),
            false => format!(" to {}", stop_label(goal, scene)),
        }
    }));
    title.extend(plan.shortfall.as_ref().map(|short| format!(", short of {}", scene.label_of(&short.goal))));
    if let (None, places @ 3..) = (&plan.order, plan.stops.len()) {
        title += &format!(", by way of {}", counted(places - 2, "place"));
    }
    title
}

/// The total cost, any score, and how sure those are.
pub(super) fn verdict(plan: &Plan, clock: bool) -> String {
    let cost = cost_in_words(plan.cost, clock);
    match plan.score {
        Some(score) => {
            format!(
                "Total cost {cost}, for a score of {}. {}",
                amount(score.total),
                score_certainty(plan, score)
            )
        }
        None => format!("Total cost {cost}. {}", cost_certainty(plan, clock)),
    }
}

fn cost_certainty(plan: &Plan, clock: bool) -> String {
    let lower_bound = plan.lower_bound.unwrap_or(0.0);
    // The bound is rounded down, so that it stays true.
    let steps = if clock { 1.0 } else { 100.0 };
    let bound = cost_in_words((lower_bound * steps).floor() / steps, clock);
    // Where targets are chosen, the promise covers the choice too.
    let noun = if plan.is_choice || plan.left_out.is_some() { "tour" } else { "order" };
    if let Some(Shortfall { reason, .. }) = &plan.shortfall {
        return format!("The route ends as close to its goal as it can, as {reason}.");
    }
    match gap_percent(plan.cost, lower_bound) {
        _ if plan.order.is_none() => "No route is faster.".into(),
        _ if plan.optimal => format!("This {noun} is proven to be the best possible."),
        Some(gap) => {
            format!("This {noun} is at most {gap}% above the best possible; none costs less than {bound}.")
        }
        None => {
            format!("This is the best {noun} found; nothing is proven about how far from the best it is.")
        }
    }
}

fn score_certainty(plan: &Plan, score: Score) -> String {
    if plan.optimal {
        return "It is proven that no tour within the budget scores more.".into();
    }
    format!(
        "This is the best tour found; none within the budget scores more than {}.",
        amount_rounded_up(score.bound)
    )
}

/// Such as "Left out 2 targets: Mill (4,5); Farm (6,7)."
fn left_out_in_words(plan: &Plan, scene: &Scene) -> Option<String> {
    const MOST_NAMED: usize = 10;
    const EXAMPLES: usize = 3;
    let left_out = Some(plan.left_out()).filter(|left_out| !left_out.is_empty())?;
    let shown = if left_out.len() > MOST_NAMED { EXAMPLES } else { left_out.len() };
    let mut labels: Vec<_> = left_out[..shown].iter().map(|place| scene.label_of(place)).collect();
    labels.extend((left_out.len() > shown).then(|| format!("and {} more", left_out.len() - shown)));
    // A place without a name has a comma of its own.
    Some(format!("Left out {}: {}.", counted(left_out.len(), "target"), labels.join("; ")))
}

/// What was walked, teleported, stayed for and unlocked, what the teleports saved, and what was left out.
pub(super) fn totals(plan: &Plan, scene: &Scene) -> Vec<String> {
    let spell = |cost: f64| cost_in_words(cost, scene.has_clock());
    let [(_, walking), (jumps, jumping), (_, staying), (given, going)] =
        [LegKind::Walk, LegKind::Teleport, LegKind::Stay, LegKind::Given].map(|kind| {
            let legs = plan.legs.iter().filter(|leg| leg.kind() == kind);
            let (count, cost) = legs.fold((0, 0.0), |(count, cost), leg| (count + 1, cost + leg.cost()));
            (count, spell(cost))
        });
    let distance = amount(plan.legs.iter().fold(0.0, |distance, leg| distance + leg.distance()));
    let mut lines = vec![match given {
        0 => format!(
            "Walked {distance} for a cost of {walking}; took {} for a cost of {jumping}.",
            counted(jumps, "teleport")
        ),
        _ => format!("Made {} for a cost of {going}.", counted(given, "trip")),
    }];
    let stays = plan.legs.iter().filter(|leg| leg.kind() == LegKind::Stay && leg.cost() > 0.0).count();
    lines.extend((stays > 0).then(|| format!("Spent {staying} at {}.", counted(stays, "target"))));
    lines.extend(plan.unlocks.as_ref().map(|unlocks| {
        let places = unlocks.chunk_by(|a, b| a.point == b.point);
        let detours = counted(places.clone().filter(|place| place[0].is_detour).count(), "detour");
        format!("Unlocked {} for fast travel, with {detours}.", counted(places.count(), "place"))
    }));
    let on_foot = if plan.order.is_some() { "Walking the same order" } else { "Walking alone" };
    lines.extend((jumps > 0 && plan.compares_with_walking(scene)).then(|| {
        match plan.cost_on_foot(scene.world()) {
            Some(cost) => {
                let saving = (cost - plan.cost).max(0.0);
                let percent = if saving > 0.0 { (saving / cost * 1e3).round() / 10.0 } else { 0.0 };
                format!(
                    "{on_foot} would cost {}, so teleports save {} ({percent}%).",
                    spell(cost),
                    spell(saving)
                )
            }
            None => format!("{on_foot} is not possible."),
        }
    }));
    lines.extend(left_out_in_words(plan, scene));
    lines
}
