//! From the nodes that a search passed to legs that a person can follow.

use super::graph::Arc;
use super::legs::LegEnd;
use super::network::Network;
use crate::{Legs, Point, World};

/// The nodes between a start and a goal, each with the teleport that leads to it, or [`Arc::WALK`].
pub(super) type Trail = Vec<(u32, u32)>;

/// Joins walks that follow each other into one leg, and leaves out those of no length.
pub(super) struct LegWriter<'a> {
    pub world: &'a World,
    pub network: &'a Network,
    pub legs: &'a mut Legs,
    /// The current walk's start and turning points so far; its last point is where the walker is.
    pub path: &'a mut Vec<Point>,
}

impl LegWriter<'_> {
    /// Appends the legs from `start`, where any earlier ones end, through `stops` to `goal`. A stop is a
    /// point and the teleport that leads to it, or [`Arc::WALK`].
    pub fn write(&mut self, start: Point, stops: impl Iterator<Item = (Point, u32)>, goal: Point) {
        const USUAL_STOPS: usize = 8;
        let stop_count = stops.size_hint().1.unwrap_or(USUAL_STOPS);
        self.legs.speed = self.world.speed();
        self.legs.ends.reserve(stop_count + 1);
        self.legs.points.reserve(2 * stop_count + 3);
        if self.legs.points.is_empty() {
            self.legs.points.push(start);
        }
        self.path.clear();
        self.path.push(start);
        for (point, teleport) in stops {
            if teleport == Arc::WALK {
                self.walk_to(point);
            } else {
                self.end_walk();
                self.legs.points.push(point);
                self.end_leg(self.world.teleport_list()[teleport as usize].cost(), teleport);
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

    /// Leaves `path` empty.
    fn end_walk(&mut self) {
        if let [start, .., end] = self.path[..] {
            let distance = |from: Point, to: Point| {
                self.world.moves().distance(from, to).expect("a walk stays in its zone")
            };
            let length = match self.network.terrain(start.layer()) {
                Some(_) => self.path.windows(2).map(|ends| distance(ends[0], ends[1])).sum(),
                None => distance(start, end),
            };
            self.legs.points.extend_from_slice(&self.path[1..]);
            self.end_leg(length, Arc::WALK);
        }
        self.path.clear();
    }

    fn end_leg(&mut self, amount: f64, teleport: u32) {
        let point = u32::try_from(self.legs.points.len() - 1).expect("so many points would fill 100 GB");
        self.legs.ends.push(LegEnd { amount, point, teleport });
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
