//! The cells within some length of a start.

use super::memory::Memory;
use super::search::{Aim, Task};
use super::searcher::CellSearcher;
use super::tiles::Node;
use crate::error::Error;
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_total};
use crate::route::index::FORWARD;

impl CellSearcher<'_> {
    /// Appends the cells with lengths below `bound`, and their costs, cheapest first.
    pub fn range(&mut self, start: Point, bound: f64, cells: &mut Vec<(Cell, f64)>) -> Result<(), Error> {
        // Besides the cells, pads are closed, and some nodes twice.
        let most_work = limits::REACH_CELLS.saturating_add(self.grid.pads.count()).saturating_mul(2);
        let work = self.flood::<FORWARD>(&[start], Task { aim: Aim::Range, bound, most_work });
        let Memory { tiles, closed, sorter, .. } = self.memory;
        // A cell may have been closed again. Its last label counts.
        let is_last = |&&(label, node): &&(f64, Node)| tiles.label(node) == label;
        let most = limits::REACH_CELLS;
        if !work.is_done || closed.len() > most && closed.iter().filter(is_last).count() > most {
            return Err(Error::limit(format_args!("the range holds more cells than the limit of {most}")));
        }
        let per_cost = self.world.units.per_cost;
        cells.reserve(closed.len());
        for &(label, node) in sorter.sort(closed).iter().filter(is_last) {
            let (tile, place) = tiles.get(node);
            cells.push((tile.cell(place), label / per_cost));
        }
        check_total(cells.last().map_or(0.0, |last| last.1)).map(drop)
    }
}
