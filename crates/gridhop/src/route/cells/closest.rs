//! Where to go when the goal is out of reach.

use super::layout::{AREA, cell_of, is_on_rim};
use super::search::Aim;
use super::searcher::CellSearcher;
use crate::geometry::{Cell, Point};
use crate::route::index::FORWARD;

/// The square of the distance in a straight line.
fn gap(a: Cell, b: Cell) -> i128 {
    i128::from(a.x() - b.x()).pow(2) + i128::from(a.y() - b.y()).pow(2)
}

impl CellSearcher<'_> {
    /// Searches the way to the reachable cell of a map that is nearest to `goal`, which itself is not reachable;
    /// among equals, the cheapest. Returns that cell and the length.
    pub fn closest(&mut self, start: Point, map: usize, goal: Cell) -> Option<(Point, f64)> {
        // Mostly the goal is a wall or a unit, and a cell beside it will do. That spares a search of everything.
        let mut stand_ins = std::mem::take(&mut self.memory.stand_ins);
        stand_ins.clear();
        // Beside an open goal they are likely to be out of reach too, which only landmarks can tell at once.
        if self.landmarks.is_some() || !self.is_open(goal) {
            self.nearest_open_cells(map, goal, &mut stand_ins);
        }
        let found = (!stand_ins.is_empty()).then(|| self.nearest(start, &stand_ins)).flatten();
        let found = found.map(|(goal, length)| (stand_ins[goal], length));
        self.memory.stand_ins = stand_ins;
        if found.is_some() {
            return found;
        }
        self.work += self.flood::<FORWARD>(&[start], Aim::EveryCell.into()).amount;
        let tiles = self.memory.tiles.in_use().filter(|tile| tile.corner.0 == map);
        let reached = tiles.flat_map(|tile| {
            (0..AREA).filter(|&place| !is_on_rim(place)).map(|place| (tile.spot(place), tile.labels[place]))
        });
        let (spot, length) = reached
            .filter(|(_, length)| length.is_finite())
            .min_by_key(|&(spot, length)| (gap(cell_of(self.world, spot), goal), length.to_bits()))?;
        self.memory.nearest = self.memory.tiles.find(self.grid, spot).map(|node| (0, node));
        Some((cell_of(self.world, spot).into(), length))
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.world.spot_of(cell).is_some_and(|spot| self.memory.tiles.is_open(self.world, spot))
    }

    /// Looks in growing squares around the map's cell that is nearest to `goal`, which itself is left out.
    fn nearest_open_cells(&self, number: usize, goal: Cell, found: &mut Vec<Point>) {
        let (layer, map) = &self.world.map_list()[number];
        let (size, (left, top)) = ([map.width(), map.height()].map(|side| side as i64), map.origin());
        let [x, y] = [(goal.x() - left).clamp(0, size[0] - 1), (goal.y() - top).clamp(0, size[1] - 1)];
        let (outside, mut least) = (gap(map.cell_at([x as usize, y as usize], *layer), goal), i128::MAX);
        for radius in 0..size[0].max(size[1]) {
            if outside + i128::from(radius * radius) > least {
                break;
            }
            for row in (y - radius).max(0)..=(y + radius).min(size[1] - 1) {
                let stride = if (row - y).abs() == radius { 1 } else { 2 * radius as usize };
                for column in (x - radius..=x + radius).step_by(stride).filter(|&column| column >= 0) {
                    let spot = (number, [column as usize, row as usize]);
                    let cell = cell_of(self.world, spot);
                    if cell != goal && gap(cell, goal) <= least && self.memory.tiles.is_open(self.world, spot)
                    {
                        if gap(cell, goal) < least {
                            found.clear();
                        }
                        least = gap(cell, goal);
                        found.push(cell.into());
                    }
                }
            }
        }
    }
}
