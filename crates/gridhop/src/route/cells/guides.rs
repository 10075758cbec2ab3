//! Lower bounds on what is left of a route, which turn Dijkstra's algorithm into A*.

use super::grid::Grid;
use super::layout::{AREA, Address, Spot, spot_of};
use super::tiles::{Node, Tile};
use crate::geometry::Point;
use crate::lanes::lesser;
use crate::world::World;

pub(super) trait Guide {
    /// Whether every estimate is 0.
    const IS_BLIND: bool = false;

    /// At most the length from a cell to the nearest goal, by any route that takes no waypoint.
    fn estimate_at(&self, address: Address, spot: Spot) -> f64;

    /// The same for a cell whose tile is in use.
    #[inline(always)]
    fn estimate(&mut self, tile: &Tile, node: Node) -> f64 {
        self.estimate_at(tile.address(node as usize % AREA), tile.spot(node as usize % AREA))
    }
}

pub(super) struct Blind;

impl Guide for Blind {
    const IS_BLIND: bool = true;

    #[inline(always)]
    fn estimate_at(&self, _: Address, _: Spot) -> f64 {
        0.0
    }
}

/// The walk to the box around the goals over the cheapest ground, or else the best that a last teleport could do.
#[derive(Clone, Copy)]
pub(super) struct Beeline {
    map: usize,
    low: [i32; 2],
    high: [i32; 2],
    /// The length for each cell of the longer and of the shorter side.
    rates: [f64; 2],
    by_teleport: f64,
}

impl Beeline {
    /// `None` unless the goals are on one map. O(teleports + goals).
    pub fn new(world: &World, grid: &Grid, start: Point, goals: &[Point]) -> Option<Self> {
        let map = world.map_number(goals[0].layer())?;
        let mut beeline =
            Self { map, low: [i32::MAX; 2], high: [0; 2], rates: [0.0; 2], by_teleport: f64::INFINITY };
        for &goal in goals {
            let (_, position) = spot_of(world, goal).filter(|spot| spot.0 == map)?;
            for (axis, side) in position.into_iter().enumerate() {
                beeline.low[axis] = beeline.low[axis].min(side as i32);
                beeline.high[axis] = beeline.high[axis].max(side as i32);
            }
        }
        // The bound that is best for about this direction. The nudge breaks ties in favour of one that is best for all.
        let [longer, shorter] = spot_of(world, start).map_or([0.0; 2], |spot| beeline.sides(spot.1));
        let worth = |[a, b]: &[f64; 2]| a * (longer + 1.0) + b * (shorter + 0.4);
        let rates = grid.lower_bounds.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        beeline.rates = rates.map(|rate| rate * world.units.pace * world.map_list()[map].1.least_cost);

        for (_, teleport) in world.usable_teleports() {
            let ends =
                teleport.entrance().filter(|_| teleport.is_two_way()).into_iter().chain([teleport.exit()]);
            for (_, position) in ends.filter_map(|end| spot_of(world, end)).filter(|spot| spot.0 == map) {
                beeline.by_teleport =
                    beeline.by_teleport.min(world.length_of(&teleport) + beeline.walk(position));
            }
        }
        Some(beeline)
    }

    #[inline(always)]
    fn sides(&self, [column, row]: [usize; 2]) -> [f64; 2] {
        let gap = |axis: usize, side: i32| (self.low[axis] - side).max(side - self.high[axis]).max(0);
        let (dx, dy) = (gap(0, column as i32), gap(1, row as i32));
        [f64::from(dx.max(dy)), f64::from(dx.min(dy))]
    }

    #[inline(always)]
    fn walk(&self, position: [usize; 2]) -> f64 {
        let [longer, shorter] = self.sides(position);
        self.rates[0] * longer + self.rates[1] * shorter
    }
}

impl Guide for Beeline {
    #[inline(always)]
    fn estimate_at(&self, _: Address, (map, position): Spot) -> f64 {
        if map == self.map { lesser(self.walk(position), self.by_teleport) } else { self.by_teleport }
    }
}
