//! The cells within some length of a start.

use super::memory::Memory;
use super::search::{Aim, Task};
use super::trips::Cells;
use crate::error::Error;
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_total};
use crate::route::index::FORWARD;

impl Cells<'_> {
    /// Appends the cells with lengths below `bound`, and their costs, cheapest first.
    pub fn range(&mut self, start: Point, bound: f64, cells: &mut Vec<(Cell, f64)>) -> Result<(), Error> {
        // Besides the cells, pads are closed, and some nodes twice.
        let most_work = limits::REACH_CELLS.saturating_add(self.grid.pads.count()).saturating_mul(2);
        let work = self.flood::<FORWARD>(&[start], Task { aim: Aim::Range, bound, most_work });
        let Memory { tiles, closed, sorter, .. } = self.memory;
        if work > most_work || closed.len() > limits::REACH_CELLS + self.memory.arrived.len() {
            return Err(Error::limit(format_args!(
                "the range holds more cells than the limit of {}",
                limits::REACH_CELLS
            )));
        }
        // Only a teleport can have a cell closed again. Its last label counts.
        if !self.memory.arrived.is_empty() {
            closed.retain(|&(label, node)| tiles.label(node) == label);
        }
        let (closed, per_cost) = (sorter.sort(closed), self.world.units.per_cost);
        check_total(closed.last().map_or(0.0, |last| last.0 / per_cost))?;
        cells.extend(closed.iter().map(|&(label, node)| {
            let (tile, place) = tiles.get(node);
            (tile.cell(place), label / per_cost)
        }));
        Ok(())
    }
}
