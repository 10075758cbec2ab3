//! A world as the plain methods see it: numbered points, with walks and jumps between them.

use crate::error::Error;
use crate::geometry::Point;
use crate::world::{TeleportKind, World};

/// The checks that every method for open ground begins with.
pub(super) fn check_open_ground(world: &World, start: Point, others: &[Point]) -> Result<(), Error> {
    if world.maps().len() > 0 {
        return Err(Error::invalid("this method needs open ground, and the world has a map"));
    }
    std::iter::once(&start).chain(others).try_for_each(|&point| world.check(point))
}

/// The start, both ends of every teleport, and then `goals`. Teleport `t` has the numbers `2t + 1` and `2t + 2`.
pub(super) fn points(world: &World, start: Point, goals: &[Point]) -> Vec<Point> {
    let mut points = Vec::with_capacity(1 + 2 * world.teleports().len() + goals.len());
    points.push(start);
    world.teleports().for_each(|teleport| points.extend([teleport.end(0), teleport.end(1)]));
    points.extend(goals);
    points
}

/// Calls `jump(from, to, length)`, with numbers of [`points`], for every way to take a teleport.
pub(super) fn for_each_jump(world: &World, mut jump: impl FnMut(usize, usize, f64)) {
    for (number, teleport) in world.teleports().enumerate() {
        let (entrance, exit, length) = (2 * number + 1, 2 * number + 2, world.length_of(&teleport));
        match teleport.kind() {
            TeleportKind::Link => jump(entrance, exit, length),
            // It can be taken from anywhere, so nothing is gained by moving first.
            TeleportKind::Waypoint => jump(0, exit, length),
            TeleportKind::Station => {
                let stations =
                    world.teleports().enumerate().filter(|(_, other)| other.network() == teleport.network());
                stations.for_each(|(other, _)| jump(2 * other + 1, exit, length));
            }
        }
        if teleport.is_two_way() {
            jump(exit, entrance, length);
        }
    }
}
