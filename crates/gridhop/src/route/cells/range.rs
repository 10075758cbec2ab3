//! The cells within some length of a start.

use super::memory::Memory;
use super::search::{Aim, Task};
use super::searcher::CellSearcher;
use super::sorter::Sorter;
use super::tiles::Node;
use crate::error::Error;
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_total, room};
use crate::route::index::FORWARD;

impl CellSearcher<'_> {
    /// Appends the cells with lengths below `bound`, and their costs, cheapest first.
    pub fn range(&mut self, start: Point, bound: f64, cells: &mut Vec<(Cell, f64)>) -> Result<(), Error> {
        // Besides the cells, pads are closed, and some nodes twice.
        let most_work = limits::REACH_CELLS.saturating_add(self.grid.pads.count()).saturating_mul(2);
        let work = self.flood::<FORWARD>(&[start], Task { aim: Aim::Range, bound, most_work });
        let bytes = self.memory.bytes();
        let Memory { tiles, closed, sorter, .. } = self.memory;
        // A cell may have been closed again. Its last label counts.
        let is_last = |&&(label, node): &&(f64, Node)| tiles.label(node) == label;
        let most = limits::REACH_CELLS;
        if work.amount > most_work || closed.len() > most && closed.iter().filter(is_last).count() > most {
            return Err(Error::limit(format_args!("the range holds more cells than the limit of {most}")));
        }
        if !(work.is_done && sorter.make_room(closed.len()) && cells.try_reserve(closed.len()).is_ok()) {
            let count = closed.iter().filter(is_last).count();
            let bytes = bytes + count as u64 * (Sorter::BYTES_FOR_EACH + size_of::<(Cell, f64)>()) as u64;
            // The caller must have the memory to go on.
            *self.memory = Memory::new(self.grid);
            return Err(match work.is_done {
                true => room::lack(format_args!("a range of {count} cells"), bytes),
                false => {
                    room::lack(format_args!("the range has more than {count} cells; listing those"), bytes)
                }
            });
        }
        let per_cost = self.world.units.per_cost;
        for &(label, node) in sorter.sort(closed).iter().filter(is_last) {
            let (tile, place) = tiles.get(node);
            cells.push((tile.cell(place), label / per_cost));
        }
        check_total(cells.last().map_or(0.0, |last| last.1)).map(drop)
    }
}
