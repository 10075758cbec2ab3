//! A world as the plain methods see it: numbered points, with walks and jumps between them.

use crate::error::Error;
use crate::geometry::Point;
use crate::world::{Teleport, TeleportKind, World};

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

/// Calls `jump(from, to, length)`, with numbers of [`points`], for every way to take a teleport that a route
/// from `start` may need.
pub(super) fn for_each_jump(world: &World, start: Point, mut jump: impl FnMut(usize, usize, f64)) {
    for_each_ride(world, &mut jump);
    let points = points(world, start, &[]);
    // A waypoint costs the same from everywhere, so where the start has fast travel, moving first gains nothing.
    let candidates = if world.has_fast_travel_from(start) { 0..1 } else { 1..points.len() };
    for from in candidates.filter(|&from| world.has_fast_travel_from(points[from])) {
        for (number, waypoint) in waypoints(world) {
            jump(from, 2 * number + 2, world.length_of(&waypoint));
        }
    }
}

/// The same for links and stations alone, which are taken from points of their own.
pub(super) fn for_each_ride(world: &World, mut ride: impl FnMut(usize, usize, f64)) {
    for (number, teleport) in world.usable_teleports() {
        let (entrance, exit, length) = (2 * number + 1, 2 * number + 2, world.length_of(&teleport));
        match teleport.kind() {
            TeleportKind::Link => ride(entrance, exit, length),
            TeleportKind::Waypoint => {}
            TeleportKind::Station => {
                let stations =
                    world.usable_teleports().filter(|(_, other)| other.network() == teleport.network());
                stations.for_each(|(other, _)| ride(2 * other + 1, exit, length));
            }
        }
        if teleport.is_two_way() {
            ride(exit, entrance, length);
        }
    }
}

/// The waypoints, with their numbers among the teleports.
pub(super) fn waypoints(world: &World) -> impl Iterator<Item = (usize, Teleport)> {
    world.usable_teleports().filter(|(_, teleport)| teleport.kind() == TeleportKind::Waypoint)
}
