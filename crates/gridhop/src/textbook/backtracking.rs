use super::graph::check_open_ground;
use crate::error::Error;
use crate::geometry::Point;
use crate::world::World;

/// The least cost of walking from `start` to every target, ending anywhere: a depth-first search
/// over the orders, which gives up on one as soon as it costs as much as the best so far.
/// O(n!) time for `n` targets at worst.
///
/// # Errors
/// If the world has a map or a teleport.
///
/// ```
/// use gridhop::{Moves, Point, World, textbook};
///
/// let world = World::builder(Moves::Diagonal).build()?;
/// let targets = [Point::new(3, 2), Point::new(2, 3)];
/// assert_eq!(textbook::backtracking(&world, Point::new(1, 0), &targets)?, Some(3.0));
/// # Ok::<(), gridhop::Error>(())
/// ```
pub fn backtracking(world: &World, start: Point, targets: &[Point]) -> Result<Option<f64>, Error> {
    check_open_ground(world, start, targets)?;
    if world.teleports().len() > 0 {
        return Err(Error::invalid("this method only walks, and the world has teleports"));
    }
    // Nobody walks out of a zone.
    if targets.iter().any(|&target| world.open_walk(start, target).is_infinite()) {
        return Ok(None);
    }
    let mut best = f64::INFINITY;
    visit(world, start, 0.0, &mut targets.to_vec(), &mut best);
    world.cost_of(best)
}

fn visit(world: &World, here: Point, so_far: f64, remaining: &mut [Point], best: &mut f64) {
    if so_far >= *best {
        return;
    }
    if remaining.is_empty() {
        *best = so_far;
    }
    for choice in 0..remaining.len() {
        remaining.swap(0, choice);
        let next = remaining[0];
        visit(world, next, so_far + world.open_walk(here, next), &mut remaining[1..], best);
        remaining.swap(0, choice);
    }
}
