use super::components::Components;
use super::network::{FORWARD, Network};
use crate::geometry::Point;
use crate::world::World;

/// What every query of a world reads, and none changes.
#[derive(Clone, Copy)]
pub(in crate::route) struct Index<'a> {
    pub world: &'a World,
    pub network: &'a Network,
    pub components: &'a Components,
}

impl Index<'_> {
    /// The shortest of the walks to `goals` that need no node: its length, or infinity, and its goal.
    #[inline]
    pub fn plain_walk(&self, start: Point, goals: &[Point]) -> (f64, u32) {
        let ground = self.network.grounds.under(start);
        (0..).zip(goals).fold((f64::INFINITY, 0), |best, (goal, &point)| {
            ground.plain_walk(start, point, best.0).map_or(best, |length| (length, goal))
        })
    }

    /// Appends the junctions at which a route from `point` may begin or, backward, one to it may end, each with the
    /// length between.
    #[inline(always)]
    pub fn junctions_from(&self, point: Point, direction: usize, walks: &mut Vec<(u32, f64)>) {
        self.network.junctions_near(
            point,
            #[inline(always)]
            |junction, length| walks.push((junction, length)),
        );
        let hub = self.network.fast_travel_from(self.world, point).filter(|_| direction == FORWARD);
        walks.extend(hub.map(|hub| (hub, 0.0)));
    }
}
