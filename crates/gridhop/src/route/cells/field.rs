use std::collections::BTreeMap;
use std::fmt;

use super::layout::{SIDE, cell_of};
use super::memory::Arrival;
use super::search::Aim;
use super::searcher::CellSearcher;
use super::tiles::{CLOSED, Context, PAD, SEED, TELEPORTED};
use crate::error::Error;
use crate::geometry::{Cell, Point};
use crate::ground::Offset;
use crate::limits::{self, check_total, room};
use crate::route::index::BACKWARD;

/// For every cell of the maps, the cost of the way to the nearest of some goals, and its next step. One field
/// steers any number of units. It takes 9 bytes a cell, and does not follow later changes.
///
/// ```
/// use gridhop::{Cell, Map, Moves, Planner, Point, World};
///
/// let mut builder = World::builder(Moves::Orthogonal);
/// builder.map(0, Map::from_fn(9, 1, |_, _| false)?)?.link((1, 0), (7, 0), 2.0)?;
/// let field = Planner::new(builder.build()?).field(&[Point::new(8, 0)])?;
/// assert_eq!((field.cost((0, 0)), field.next((0, 0))), (Some(4.0), Some(Cell::new(1, 0))));
/// assert_eq!((field.teleport((1, 0)), field.next((1, 0))), (Some(0), Some(Cell::new(7, 0))));
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    /// In the order of their layers.
    sheets: Vec<Sheet>,
    /// What each mark means: the step that the search took, which a unit takes back.
    steps: Vec<Offset>,
    /// The teleport to take at a pad, and where it leads.
    jumps: BTreeMap<Cell, (usize, Cell)>,
    /// The same for all other cells that are marked so.
    waypoint: Option<(usize, Cell)>,
}

/// The cells of one map, row by row.
#[derive(Clone)]
struct Sheet {
    corner: Cell,
    width: usize,
    costs: Vec<f64>,
    marks: Vec<u8>,
}

impl Field {
    /// The cost from a cell to the nearest goal. `None` for a wall, a cell off the maps, or one that has no way. O(1).
    pub fn cost(&self, at: impl Into<Cell>) -> Option<f64> {
        self.find(at.into()).map(|(cost, _)| cost)
    }

    /// The cell that one step or one [teleport](Self::teleport) leads to, on a fastest way. `None` at a goal too.
    /// A teleport may lead to a layer without a map, of which the field knows nothing.
    pub fn next(&self, at: impl Into<Cell>) -> Option<Cell> {
        let at = at.into();
        let Some(&[dx, dy]) = self.steps.get(usize::from(self.find(at)?.1)) else {
            return self.jump(at).map(|(_, exit)| exit);
        };
        Some(Cell::new(at.x() - i64::from(dx), at.y() - i64::from(dy)).on_layer(at.layer()))
    }

    /// The number of the teleport to take at a cell, if it is not a step that comes next.
    pub fn teleport(&self, at: impl Into<Cell>) -> Option<usize> {
        self.jump(at.into()).map(|(teleport, _)| teleport)
    }

    /// The costs from all cells of a layer's map, row by row, with infinity where there is no way.
    pub fn costs(&self, layer: u32) -> Option<&[f64]> {
        self.sheet(layer).map(|sheet| &sheet.costs[..])
    }

    #[inline]
    fn sheet(&self, layer: u32) -> Option<&Sheet> {
        self.sheets
            .binary_search_by_key(&layer, |sheet| sheet.corner.layer())
            .ok()
            .map(|place| &self.sheets[place])
    }

    /// The cost and the mark of a cell that has a way.
    #[inline]
    fn find(&self, at: Cell) -> Option<(f64, u8)> {
        let sheet = self.sheet(at.layer())?;
        let offset = |side: i64, first: i64| usize::try_from(side.checked_sub(first)?).ok();
        let column = offset(at.x(), sheet.corner.x()).filter(|&column| column < sheet.width)?;
        let place = offset(at.y(), sheet.corner.y())?.checked_mul(sheet.width)?.checked_add(column)?;
        sheet
            .costs
            .get(place)
            .filter(|cost| cost.is_finite())
            .map(|&cost| (cost, sheet.marks[place] & !CLOSED))
    }

    fn jump(&self, at: Cell) -> Option<(usize, Cell)> {
        (self.find(at)?.1 == TELEPORTED).then(|| self.jumps.get(&at).copied().or(self.waypoint))?
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("maps", &self.sheets.len()).finish_non_exhaustive()
    }
}

impl CellSearcher<'_> {
    pub fn field(&mut self, goals: &[Point]) -> Result<Field, Error> {
        let Self { world, grid, .. } = *self;
        let (cells, most) = (world.cell_count(), limits::FIELD_CELLS);
        if cells > most as u64 {
            return Err(Error::limit(format_args!("a field of {cells} cells is past the limit of {most}")));
        }
        // Besides the field's own 9 bytes, one is for the queue.
        let bytes = 10 * cells + self.memory.tiles.bytes_for_the_rest(world);
        if !room::is_there(bytes) {
            return Err(room::lack(format_args!("a field of {cells} cells"), bytes));
        }
        self.flood::<BACKWARD>(goals, Aim::EveryCell.into());
        let fast_travel = grid.pads.anywhere.map_or(Arrival::NONE, |hub| self.memory.arrivals[hub as usize]);
        let sheets: Vec<_> = (0..world.maps().len()).map(|map| self.sheet(map, fast_travel.length)).collect();
        let is_too_dear = |cost: &f64| (limits::TOTAL..f64::INFINITY).contains(cost);
        for costs in sheets.iter().map(|sheet| &sheet.costs) {
            // Counting runs in vector lanes, and finding does not.
            if costs.iter().filter(|cost| is_too_dear(cost)).count() > 0 {
                check_total(costs.iter().copied().find(is_too_dear).unwrap_or_default())?;
            }
        }
        let mut jumps = BTreeMap::new();
        for &pad in self.memory.arrived.iter().filter(|&&pad| (pad as usize) < grid.pads.addresses.len()) {
            let arrival = self.memory.arrivals[pad as usize];
            jumps.insert(grid.pads.points[pad as usize].into(), self.jump(arrival));
        }
        let waypoint = fast_travel.length.is_finite().then(|| self.jump(fast_travel));
        Ok(Field { sheets, steps: grid.steps.list.iter().map(|step| step.0).collect(), jumps, waypoint })
    }

    /// The teleport by which the search came to a pad, and its exit.
    fn jump(&self, Arrival { from, teleport, .. }: Arrival) -> (usize, Cell) {
        let Some(pad) = from.checked_sub(PAD) else {
            let (tile, place) = self.memory.tiles.get(from);
            return (teleport as usize, tile.cell(place));
        };
        match self.grid.pads.points.get(pad as usize) {
            Some(&point) => (teleport as usize, point.into()),
            None => self.jump(self.memory.arrivals[pad as usize]),
        }
    }

    fn sheet(&mut self, number: usize, by_waypoint: f64) -> Sheet {
        let (context, tiles) =
            (Context { world: self.world, grid: self.grid, goals: self.goals }, &mut self.memory.tiles);
        let (map, corner) = (&self.world.map_list()[number].1, cell_of(self.world, (number, [0, 0])));
        let takes_waypoints = by_waypoint.is_finite() && self.world.has_fast_travel_from(corner.into());
        let (width, count) = (map.width(), map.width() * map.height());
        let mut sheet =
            Sheet { corner, width, costs: Vec::with_capacity(count), marks: Vec::with_capacity(count) };
        for (row, left) in
            (0..map.height()).flat_map(|row| (0..width).step_by(SIDE).map(move |left| (row, left)))
        {
            let (spot, count) = ((number, [left, row]), SIDE.min(width - left));
            let node =
                if takes_waypoints { Some(tiles.touch(&context, spot)) } else { tiles.find(self.grid, spot) };
            let Some((tile, first)) = node.map(|node| tiles.get_mut(node)) else {
                sheet.costs.extend(std::iter::repeat_n(f64::INFINITY, count));
                sheet.marks.extend(std::iter::repeat_n(SEED, count));
                continue;
            };
            for place in (first..first + count).take_while(|_| takes_waypoints) {
                if by_waypoint < tile.labels[place] && tile.is_open(place) {
                    (tile.labels[place], tile.marks[place]) = (by_waypoint, TELEPORTED);
                }
            }
            sheet.costs.extend_from_slice(&tile.labels[first..][..count]);
            sheet.marks.extend_from_slice(&tile.marks[first..][..count]);
        }
        let per_cost = self.world.units.per_cost;
        if per_cost != 1.0 {
            sheet.costs.iter_mut().for_each(|length| *length /= per_cost);
        }
        sheet
    }
}
