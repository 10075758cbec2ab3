//! Strikes out the optional targets that no best tour has, before their costs are worked out.

use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::route::Planner;
use crate::tour::ends::Ends;
use crate::tour::selection::{Part, Selection};

/// No visit may end elsewhere, so that none is a short cut. It takes a search from the start and one to the end.
pub(super) fn narrow(
    planner: &Planner,
    targets: &[Point],
    ends: Ends,
    is_all_open: bool,
    selection: &mut Selection,
    options: &mut BatchOptions,
) -> Result<(), Error> {
    /// More than the rounding of these lengths, and than the room that a budget gets.
    const SLACK: f64 = 1.0 + 1e-9;
    // A tour without a start may gain by beginning with a target that unlocks something.
    let needs_none = selection.is_met_by_the_required() && (is_all_open || ends.start.is_some());
    let (end, free) = (if ends.closed { ends.start } else { ends.end }, || Ok(vec![0.0; targets.len()]));
    let there = ends.start.map_or_else(free, |start| planner.lengths(&[start], targets, options))?;
    let back = end.map_or_else(free, |end| planner.lengths(targets, &[end], options))?;
    let (rules, per_cost) = (selection.rules, planner.world().units.per_cost);
    let longest = rules.budget.map_or(f64::INFINITY, |budget| budget * per_cost * SLACK).min(f64::MAX);
    for (target, part) in selection.parts.iter_mut().enumerate().filter(|(_, part)| **part == Part::Optional)
    {
        if needs_none || there[target] + rules.stay_at(target) * per_cost + back[target] > longest {
            *part = Part::Useless;
        }
    }
    Ok(())
}
