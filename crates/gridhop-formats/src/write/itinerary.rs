//! Directions to follow while playing.

use std::io::{self, Write};

use super::words::{amount, describe, stop_label, title, totals, verdict};
use crate::names::{counted, one_line};
use crate::scene::{Plan, Role, Scene, Stop};

pub fn write_itinerary(out: &mut dyn Write, plan: &Plan, scene: &Scene) -> io::Result<()> {
    writeln!(out, "{}\n", title(plan, scene))?;
    let number_width = plan.legs.len().to_string().len().max(3);
    let width = plan
        .steps(scene)
        .map(|step| amount(step.total).len().max(amount(step.leg.cost()).len()))
        .fold(5, usize::max);
    let mut row = |number: &str, cost: &str, total: &str, text: &str| {
        writeln!(out, "{number:>number_width$}  {cost:>width$}  {total:>width$}  {text}")
    };
    if let Some(first) = plan.stops.first() {
        row("Leg", "Cost", "Total", "Directions")?;
        let here = plan.stops_after(0);
        row(
            "",
            "",
            "",
            &format!("Start at {}{}", stop_label(first, scene), visits(here, first.place.given_name())),
        )?;
    }
    for (number, step) in (1..).zip(plan.steps(scene)) {
        let text = describe(&step, scene) + &visits(step.reached, step.names[1]);
        row(&format!("{number}"), &amount(step.leg.cost()), &amount(step.total), &text)?;
        // On a map, the direction alone would lead into a wall.
        if let [_, turns @ .., _] = step.leg.path()
            && !turns.is_empty()
            && scene.world().map(step.leg.from().layer()).is_some()
        {
            for (line, turns) in turns.chunks(8).enumerate() {
                let turns: Vec<_> = turns.iter().map(|turn| turn.on_layer(0).to_string()).collect();
                row(
                    "",
                    "",
                    "",
                    &format!("  {} {}", if line == 0 { "turn at" } else { "       " }, turns.join("  ")),
                )?;
            }
        }
    }
    writeln!(out, "\nTotal cost {}. {}", amount(plan.cost), verdict(plan))?;
    totals(plan, scene.world()).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Such as `  [target 3]`, with the names that the line does not show already.
fn visits(stops: &[Stop], shown: Option<&str>) -> String {
    let visit = |stop: &Stop| match (stop.role, stop.place.given_name()) {
        (Role::Target(number), Some(name)) if Some(name) != shown => {
            Some(format!("  [target {number}: {}]", one_line(name)))
        }
        (Role::Target(number), _) => Some(format!("  [target {number}]")),
        _ => None,
    };
    stops.iter().filter_map(visit).collect()
}

/// A tour of TSPLIB cities, by the ids that their file gives them.
pub fn write_city_order(out: &mut dyn Write, plan: &Plan) -> io::Result<()> {
    let order = plan.order.as_deref().unwrap_or_default();
    writeln!(out, "Closed tour of {}, by id\n", counted(order.len(), "node"))?;
    for line in order.chunks(12) {
        let ids: Vec<_> = line.iter().map(|city| (city + 1).to_string()).collect();
        writeln!(out, "{}", ids.join(" "))?;
    }
    writeln!(out, "\nTotal cost {}. {}", amount(plan.cost), verdict(plan))
}
