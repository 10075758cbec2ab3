//! The cells within some length of a start.

use super::layout::cell_of;
use super::search::{Aim, Task};
use super::trips::Cells;
use crate::error::Error;
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_total};
use crate::route::index::FORWARD;

impl Cells<'_> {
    /// Appends the cells with lengths below `bound`, and their costs, cheapest first.
    pub fn range(&mut self, start: Point, bound: f64, cells: &mut Vec<(Cell, f64)>) -> Result<(), Error> {
        // Besides the cells, gates are closed, and some nodes twice.
        let most_work = limits::REACH_CELLS.saturating_add(self.grid.gates.count()).saturating_mul(2);
        let work = self.flood::<FORWARD>(&[start], Task { aim: Aim::Range, bound, most_work });
        let (tiles, closed) = (&self.memory.tiles, &mut self.memory.closed);
        // A cell that was closed again is listed with its last label.
        closed.retain(|&(label, node)| {
            let (tile, place) = tiles.get(node);
            tile.labels[place] == label
        });
        if work > most_work || closed.len() > limits::REACH_CELLS {
            return Err(Error::limit(format_args!(
                "the range holds more cells than the limit of {}",
                limits::REACH_CELLS
            )));
        }
        sort_nearly_sorted(closed);
        let per_cost = self.world.units.per_cost;
        check_total(closed.last().map_or(0.0, |last| last.0 / per_cost))?;
        cells.extend(closed.iter().map(|&(label, node)| {
            let (tile, place) = tiles.get(node);
            (cell_of(self.world, tile.spot(place)), label / per_cost)
        }));
        Ok(())
    }
}

/// By insertion, for as long as that takes linear time.
fn sort_nearly_sorted(items: &mut [(f64, u32)]) {
    let mut moves_left = 8 * items.len();
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && items[place - 1].0 > item.0 {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
        let Some(left) = moves_left.checked_sub(next - place) else {
            return items.sort_unstable_by_key(|item| item.0.to_bits());
        };
        moves_left = left;
    }
}
