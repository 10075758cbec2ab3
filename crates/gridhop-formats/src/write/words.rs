//! The phrases that the itinerary, the picture and the page share.

use gridhop::{Leg, TeleportKind, World};

use crate::names::{counted, one_line};
use crate::scene::{Plan, Role, Scene, Step, Stop};

/// A cost or a distance for people: whole, or to two decimals, or to two digits if it is tiny.
pub fn amount(value: f64) -> String {
    let decimals =
        if value > 0.0 && value < 0.1 { (1.0 - value.log10().floor()).min(15.0) as usize } else { 2 };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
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

/// What to do, such as "Walk 12 east to Mill (4,5)".
pub(super) fn describe(step: &Step, scene: &Scene) -> String {
    let arrival = scene.label(step.leg.to(), step.names[1]);
    let Some(note) = step.teleport else {
        return format!(
            "Walk {} {} to {arrival}",
            amount(step.leg.distance()),
            direction(step.leg, scene.y_up())
        );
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
    title
}

/// How sure the answer is.
pub(super) fn verdict(plan: &Plan) -> String {
    let bound = amount((plan.lower_bound * 100.0).floor() / 100.0);
    match gap_percent(plan.cost, plan.lower_bound) {
        _ if plan.order.is_none() => "No route is faster.".into(),
        _ if plan.optimal => "This order is proven to be the best possible.".into(),
        Some(gap) => {
            format!("This order is at most {gap}% above the best possible; none costs less than {bound}.")
        }
        None => "This is the best order found; nothing is proven about how far from the best it is.".into(),
    }
}

/// What was walked and teleported, and what the teleports saved.
pub(super) fn totals(plan: &Plan, world: &World) -> Vec<String> {
    let (mut distance, mut walking, mut jumps, mut jumping) = (0.0, 0.0, 0, 0.0);
    for leg in plan.legs.iter() {
        distance += leg.distance();
        jumps += usize::from(leg.teleport().is_some());
        *if leg.teleport().is_some() { &mut jumping } else { &mut walking } += leg.cost();
    }
    let [distance, walking, jumping] = [distance, walking, jumping].map(amount);
    let mut lines = vec![format!(
        "Walked {distance} for a cost of {walking}; took {} for a cost of {jumping}.",
        counted(jumps, "teleport")
    )];
    let on_foot = if plan.order.is_some() { "Walking the same order" } else { "Walking alone" };
    lines.extend((jumps > 0).then(|| match plan.cost_on_foot(world) {
        Some(cost) => {
            let saving = (cost - plan.cost).max(0.0);
            let percent = if saving > 0.0 { (saving / cost * 1e3).round() / 10.0 } else { 0.0 };
            format!(
                "{on_foot} would cost {}, so teleports save {} ({percent}%).",
                amount(cost),
                amount(saving)
            )
        }
        None => format!("{on_foot} is not possible."),
    }));
    lines
}
