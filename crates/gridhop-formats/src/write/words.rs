//! The phrases that the itinerary, the picture and the page share.

use gridhop::{Leg, LegKind, TeleportKind};

use crate::names::{counted, one_line};
use crate::scene::{Plan, Role, Scene, Step, Stop, Unlocking};

/// A cost or a distance for people: whole, or to two decimals, or to two digits if it is tiny.
pub fn amount(value: f64) -> String {
    let decimals =
        if value > 0.0 && value < 0.1 { (1.0 - value.log10().floor()).min(15.0) as usize } else { 2 };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A cost for people: an [`amount`], or with a `clock` h:mm:ss, to the nearest second.
pub fn cost_in_words(cost: f64, clock: bool) -> String {
    let seconds = cost.round() as u64;
    if clock {
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    } else {
        amount(cost)
    }
}

/// At most how far `cost` is above the best, rounded up so that it stays true.
pub fn gap_percent(cost: f64, lower_bound: f64) -> Option<f64> {
    (lower_bound > 0.0).then(|| ((cost - lower_bound) / lower_bound * 1e5).ceil() / 1e3)
}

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
    scene.label(stop.place.point, stop.place.given_name())
}

/// Such as "Route from A to B" or "Tour of 9 targets from A and back".
pub(super) fn title(plan: &Plan, scene: &Scene) -> String {
    let end = |role: Role| plan.stops.iter().find(|stop| stop.role == role);
    let mut title = plan
        .order
        .as_ref()
        .map_or_else(|| "Route".into(), |order| format!("Tour of {}", counted(order.len(), "target")));
    title.extend(end(Role::Start).map(|start| format!(" from {}", stop_label(start, scene))));
    title.extend(end(Role::Goal).map(|goal| {
        match plan.order.is_some() && goal.place == plan.stops[0].place {
            true => ", ending where it starts".into(),
            false => format!(" to {}", stop_label(goal, scene)),
        }
    }));
    if let (None, places @ 3..) = (&plan.order, plan.stops.len()) {
        title += &format!(", by way of {}", counted(places - 2, "place"));
    }
    title
}

/// The total cost, and how sure that is.
pub(super) fn verdict(plan: &Plan, clock: bool) -> String {
    // The bound is rounded down, so that it stays true.
    let steps = if clock { 1.0 } else { 100.0 };
    let bound = cost_in_words((plan.lower_bound * steps).floor() / steps, clock);
    let certainty = match gap_percent(plan.cost, plan.lower_bound) {
        _ if plan.order.is_none() => "No route is faster.".into(),
        _ if plan.optimal => "This order is proven to be the best possible.".into(),
        Some(gap) => {
            format!("This order is at most {gap}% above the best possible; none costs less than {bound}.")
        }
        None => "This is the best order found; nothing is proven about how far from the best it is.".into(),
    };
    format!("Total cost {}. {certainty}", cost_in_words(plan.cost, clock))
}

/// What was walked, teleported, stayed for and unlocked, and what the teleports saved.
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
    lines.extend((jumps > 0).then(|| match plan.cost_on_foot(scene.world()) {
        Some(cost) => {
            let saving = (cost - plan.cost).max(0.0);
            let percent = if saving > 0.0 { (saving / cost * 1e3).round() / 10.0 } else { 0.0 };
            format!("{on_foot} would cost {}, so teleports save {} ({percent}%).", spell(cost), spell(saving))
        }
        None => format!("{on_foot} is not possible."),
    }));
    lines
}
