use super::graph::{check_open_ground, for_each_ride, points, waypoints};
use crate::error::Error;
use crate::geometry::Point;
use crate::world::World;

/// Tries every ordered subset of the ways to take a teleport, and walks in between.
///
/// A two-way link gives two such ways. With `k` of them this takes O(k!) time, so it is for a
/// handful of teleports only.
///
/// # Errors
/// If the world has a map.
pub fn permutations(world: &World, start: Point, goal: Point) -> Result<Option<f64>, Error> {
    check_open_ground(world, start, &[goal])?;
    let points = points(world, start, &[]);
    let mut jumps = Vec::new();
    for_each_ride(world, |from, to, length| jumps.push((Some(points[from]), points[to], length)));
    jumps.extend(waypoints(world).map(|(_, waypoint)| (None, waypoint.exit(), world.length_of(&waypoint))));
    world.cost_of(finish(world, start, goal, &mut jumps))
}

/// The shortest way from `here` to `goal` that takes each of the `unused` jumps at most once. A jump
/// with no entrance is fast travel.
fn finish(world: &World, here: Point, goal: Point, unused: &mut [(Option<Point>, Point, f64)]) -> f64 {
    let mut best = world.open_walk(here, goal);
    for choice in 0..unused.len() {
        unused.swap(0, choice);
        let (entrance, exit, length) = unused[0];
        let approach = match entrance {
            Some(entrance) => world.open_walk(here, entrance),
            None if world.has_fast_travel_from(here) => 0.0,
            None => f64::INFINITY,
        };
        best = best.min(approach + length + finish(world, exit, goal, &mut unused[1..]));
        unused.swap(0, choice);
    }
    best
}
