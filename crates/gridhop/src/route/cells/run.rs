//! Dijkstra's algorithm or A* over cells and pads, in either direction.
//!
//! The queue keeps its order only roughly, so a node whose label falls after it was closed is opened again. A search
//! ends when no key is below its *bound*. That alone makes it exact; the order only makes it quick.

use multiversion::multiversion;

use super::buckets::BATCH;
use super::guides::Guide;
use super::layout::{AREA, spot_of};
use super::memory::Memory;
use super::search::{Aim, Search, Task};
use super::stepping::Stepper;
use super::tiles::{CLOSED, Context, Node, PAD, SEED, START, WAVE};
use crate::geometry::Point;

#[derive(Clone, Copy)]
pub(super) struct Work {
    /// The nodes that were closed.
    pub amount: usize,
    /// False if the search gave up, as a range also does for lack of memory.
    pub is_done: bool,
}

/// Searches from `seeds`, along teleports or against them, and returns its work.
/// A search backward leaves it to its caller to let other cells than pads take waypoints.
pub(super) fn search<const DIRECTION: usize, G: Guide>(
    context: Context,
    memory: &mut Memory,
    guide: &mut G,
    seeds: &[Point],
    task: Task,
) -> Work {
    let least_step = context.grid.least_step;
    // No step stays within a bucket as wide as the least. But the keys of A* rise more slowly.
    let width = if G::IS_BLIND { least_step } else { least_step / 8.0 };
    let relative_slack = if context.grid.is_whole { 0.0 } else { 256.0 * f64::EPSILON };
    // So no step is taken past the bound.
    memory.reset(width, task.bound * (1.0 + 2.0 * relative_slack), context.goals.count);
    let mut search =
        Search::<DIRECTION, G> { context, memory, guide, task, relative_slack, missing: context.goals.count };
    for &seed in seeds {
        match spot_of(context.world, seed) {
            Some(spot) => search.enter(spot, 0.0, SEED),
            None => search.walk_open_ground((seed, 0.0), START),
        }
        search.offer_fast_travel((seed, 0.0), START);
    }
    run(&mut search)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run<const DIRECTION: usize, G: Guide>(search: &mut Search<DIRECTION, G>) -> Work {
    let (mut batch, mut stepper, mut work) = ([0; BATCH], Stepper::new(), 0);
    let is_range = G::IS_BLIND && search.task.aim == Aim::Range;
    while work <= search.task.most_work && (!is_range || search.memory.has_room()) {
        let count = match search.memory.buckets.pop(search.task.bound, &mut batch) {
            0 => return Work { amount: work, is_done: true },
            1 if batch[0] >= PAD => {
                work += 1;
                match batch[0].checked_sub(WAVE) {
                    Some(wave) => search.advance_wave(wave),
                    None => search.close_pad(batch[0] - PAD),
                }
                continue;
            }
            count => close(search, &batch[..count], &mut stepper),
        };
        work += count;
        stepper.step(search, count);
        // Among many costs that nearly tie, a rough order could open cells again without end.
        if stepper.reopened > work / 2 + 1000 {
            search.memory.buckets.become_exact();
            // So could estimates that are rounded to more than a step, or so large that steps vanish beside them.
            if !G::IS_BLIND && stepper.reopened > work / 4 * 3 + 4000 {
                break;
            }
        }
    }
    Work { amount: work, is_done: false }
}

/// Closes cells, hands those that were open and are of interest to the stepper, and counts them.
#[inline(always)]
fn close<const DIRECTION: usize, G: Guide>(
    search: &mut Search<DIRECTION, G>,
    popped: &[Node],
    Stepper { cells, labels, .. }: &mut Stepper,
) -> usize {
    let (bound, slots, mut kept) = (search.task.bound, search.memory.tiles.slots(), 0);
    for &node in popped {
        let (tile, place) = (&mut *slots[node as usize / AREA], node as usize % AREA);
        let (mark, label) = (tile.marks[place], tile.labels[place]);
        (tile.marks[place], cells[kept % BATCH], labels[kept % BATCH]) = (mark | CLOSED, node, label);
        let is_of_interest = if G::IS_BLIND {
            label < bound
        } else {
            bound == f64::INFINITY || label + search.guide.estimate(tile, node) < bound
        };
        kept += usize::from((mark < CLOSED) & is_of_interest);
    }
    if G::IS_BLIND && search.task.aim == Aim::Range {
        search.memory.closed.extend(labels.iter().copied().zip(cells[..kept].iter().copied()));
    }
    kept
}
