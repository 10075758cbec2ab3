//! Directions to follow while playing.

use std::io::{self, Write};

use super::terrain::has_leaps;
use super::words::{describe, stop_label, title, totals, unlock_notes, verdict};
use crate::figures::cost_in_words;
use crate::names::{counted, one_line};
use crate::scene::{Plan, Role, Scene, Stop};

pub fn write_itinerary(out: &mut dyn Write, plan: &Plan, scene: &Scene) -> io::Result<()> {
    writeln!(out, "{}\n", title(plan, scene))?;
    let spell = |cost: f64| cost_in_words(cost, scene.has_clock());
    let noun = if plan.order.is_some() { "target" } else { "via" };
    let number_width = plan.legs.len().to_string().len().max(3);
    let width = plan
        .steps(scene)
        .map(|step| spell(step.total).len().max(spell(step.leg.cost()).len()))
        .fold(5, usize::max);
    let mut row = |number: &str, cost: &str, total: &str, text: &str| {
        writeln!(out, "{number:>number_width$}  {cost:>width$}  {total:>width$}  {text}")
    };
    if let Some(first) = plan.stops.first() {
        row("Leg", "Cost", "Total", "Directions")?;
        let shown = first.place.given_name();
        let notes =
            visits(plan.stops_after(0), shown, noun) + &unlock_notes(plan.unlocks_after(0), shown, scene);
        row("", "", "", &format!("Start at {}{notes}", stop_label(first, scene)))?;
    }
    for (number, step) in (1..).zip(plan.steps(scene)) {
        let text = describe(&step, scene)
            + &visits(step.reached, step.names[1], noun)
            + &unlock_notes(step.unlocked, step.names[1], scene);
        row(&format!("{number}"), &spell(step.leg.cost()), &spell(step.total), &text)?;
        // On a map, the direction alone would lead into a wall.
        if let [_, turns @ .., _] = step.leg.path()
            && !turns.is_empty()
            && scene.world().map(step.leg.from().layer()).is_some()
        {
            let between =
                if has_leaps(scene.world(), step.leg.from().layer()) { "land at" } else { "turn at" };
            for (line, turns) in turns.chunks(8).enumerate() {
                let turns: Vec<_> = turns.iter().map(|turn| turn.on_layer(0).to_string()).collect();
                row(
                    "",
                    "",
                    "",
                    &format!("  {} {}", if line == 0 { between } else { "       " }, turns.join("  ")),
                )?;
            }
        }
    }
    writeln!(out, "\n{}", verdict(plan, scene.has_clock()))?;
    totals(plan, scene).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Such as `  [target 3]`, with the names that the line does not show already.
fn visits(stops: &[Stop], shown: Option<&str>, noun: &str) -> String {
    let visit = |stop: &Stop| match (stop.role, stop.place.given_name()) {
        (Role::Target(number), Some(name)) if Some(name) != shown => {
            Some(format!("  [{noun} {number}: {}]", one_line(name)))
        }
        (Role::Target(number), _) => Some(format!("  [{noun} {number}]")),
        _ => None,
    };
    stops.iter().filter_map(visit).collect()
}

/// A tour of TSPLIB cities, by the ids that their file gives them.
pub fn write_city_order(out: &mut dyn Write, plan: &Plan) -> io::Result<()> {
    let order = plan.order.as_deref().unwrap_or_default();
    let shape = if plan.is_open { "Path" } else { "Closed tour" };
    writeln!(out, "{shape} of {}, by id\n", counted(order.len(), "node"))?;
    for line in order.chunks(12) {
        let ids: Vec<_> = line.iter().map(|city| (city + 1).to_string()).collect();
        writeln!(out, "{}", ids.join(" "))?;
    }
    writeln!(out, "\n{}", verdict(plan, false))
}
