use super::graph::{check_open_ground, for_each_jump, points};
use crate::error::Error;
use crate::geometry::Point;
use crate::lanes::lesser;
use crate::world::World;

/// Floyd–Warshall over the start, the goal and the teleports' ends: O(n³) time and O(n²) memory
/// for `n` teleports.
///
/// # Errors
/// If the world has a map.
pub fn floyd_warshall(world: &World, start: Point, goal: Point) -> Result<Option<f64>, Error> {
    check_open_ground(world, start, &[goal])?;
    let points = points(world, start, &[goal]);
    let n = points.len();
    let mut best = Vec::with_capacity(n * n);
    for &from in &points {
        best.extend(points.iter().map(|&to| world.open_walk(from, to)));
    }
    for_each_jump(world, start, |from, to, length| best[from * n + to] = lesser(length, best[from * n + to]));
    // After each round, `best` allows the points up to `via` as stops on the way.
    for via in 0..n {
        for from in 0..n {
            for to in 0..n {
                best[from * n + to] = lesser(best[from * n + via] + best[via * n + to], best[from * n + to]);
            }
        }
    }
    world.cost_of(best[n - 1])
}
