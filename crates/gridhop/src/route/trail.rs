//! From the nodes that a search passed to legs that a person can follow.

use super::graph::Arc;
use super::network::Network;
use crate::{Leg, Point, World};

/// The nodes between a start and a goal, each with the teleport that leads to it, or [`Arc::WALK`].
pub(super) type Trail = Vec<(u32, u32)>;

/// Joins walks that follow each other into one leg, and leaves out those of no length.
pub(super) struct LegWriter<'a> {
    pub world: &'a World,
    pub network: &'a Network,
    pub legs: &'a mut Vec<Leg>,
    /// The current walk's start and turning points so far; its last point is where the walker is.
    pub path: &'a mut Vec<Point>,
}

impl LegWriter<'_> {
    /// Appends the legs from `start` through `stops` to `goal`. A stop is a point and the teleport
    /// that leads to it, or [`Arc::WALK`].
    pub fn write(&mut self, start: Point, stops: impl Iterator<Item = (Point, u32)>, goal: Point) {
        self.path.clear();
        self.path.push(start);
        for (point, teleport) in stops {
            if teleport == Arc::WALK {
                self.walk_to(point);
            } else {
                let here = self.end_walk();
                let cost = self.world.teleport_list()[teleport as usize].cost();
                self.legs.push(Leg::teleport_leg(here, point, cost, teleport as usize));
                self.path.push(point);
            }
        }
        self.walk_to(goal);
        self.end_walk();
    }

    fn walk_to(&mut self, point: Point) {
        let (path, moves) = (&mut *self.path, self.world.moves());
        if let Some(terrain) = self.network.terrain(point.layer()) {
            terrain.trace_walk(path[path.len() - 1], point, &mut |point| extend(path, point));
        } else {
            // On open ground, a walk gains nothing from where an earlier one ended.
            path.truncate(1);
            if point != path[0] {
                path.extend(moves.turning_point(path[0], point));
                path.push(point);
            }
        }
    }

    /// Returns where the walk ends, and leaves `path` empty.
    fn end_walk(&mut self) -> Point {
        let (moves, start, end) = (self.world.moves(), self.path[0], self.path[self.path.len() - 1]);
        if self.path.len() > 1 {
            let distance =
                |from: Point, to: Point| moves.distance(from, to).expect("a walk stays in its zone");
            let length = match self.network.terrain(start.layer()) {
                Some(_) => self.path.windows(2).map(|ends| distance(ends[0], ends[1])).sum(),
                None => distance(start, end),
            };
            self.legs.push(Leg::walk_leg(self.path, length, length / self.world.speed()));
        }
        self.path.clear();
        end
    }
}

/// Adds a point to a path on a map, and drops the one before it unless the path turns there.
#[inline]
fn extend(path: &mut Vec<Point>, point: Point) {
    let step = |from: Point, to: Point| [to.x().total_cmp(&from.x()), to.y().total_cmp(&from.y())];
    match path[..] {
        [.., last] if last == point => {}
        [.., before, ref mut last] if step(before, *last) == step(*last, point) => *last = point,
        _ => path.push(point),
    }
}
