use super::components::Components;
use super::network::Network;
use crate::geometry::Point;
use crate::world::World;

/// What every query of a world reads, and none changes.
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
}
