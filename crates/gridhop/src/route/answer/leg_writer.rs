//! From the nodes that a search passed to legs that a person can follow.

use super::legs::{LegEnd, Legs};
use crate::geometry::Point;
use crate::route::index::{Index, Trail, WALK};

/// Joins walks that follow each other into one leg, and leaves out those of no length.
pub(in crate::route) struct LegWriter<'a> {
    pub index: &'a Index<'a>,
    pub legs: &'a mut Legs,
    /// The current walk's start and turning points so far; its last point is where the walker is.
    pub path: &'a mut Vec<Point>,
}

impl LegWriter<'_> {
    /// Appends the legs from `start`, where any earlier ones end, along `trail` to `goal`.
    pub fn write(&mut self, start: Point, trail: &Trail, goal: Point) {
        let Index { world, network, .. } = self.index;
        self.legs.ends.reserve(trail.len() + 1);
        self.legs.points.reserve(2 * trail.len() + 3);
        self.legs.begin(world.units, start);
        self.path.clear();
        self.path.push(start);
        for &(node, teleport) in trail {
            let Some(point) = network.point(world, node) else { continue };
            if teleport == WALK {
                self.walk_to(point);
            } else {
                self.end_walk();
                self.legs.points.push(point);
                self.end_leg(world.teleport_list()[teleport as usize].cost(), teleport);
                self.path.push(point);
            }
        }
        self.walk_to(goal);
        self.end_walk();
    }

    fn walk_to(&mut self, point: Point) {
        self.index.network.grounds.under(point).extend_path(self.path, point);
    }

    /// Leaves `path` empty.
    fn end_walk(&mut self) {
        if let [start, .., _] = self.path[..] {
            let distance = self.index.network.grounds.under(start).path_distance(self.path);
            self.legs.points.extend_from_slice(&self.path[1..]);
            self.end_leg(distance, WALK);
        }
        self.path.clear();
    }

    fn end_leg(&mut self, amount: f64, teleport: u32) {
        let point = u32::try_from(self.legs.points.len() - 1).expect("so many points would fill 100 GB");
        self.legs.ends.push(LegEnd { amount, point, code: teleport });
    }
}
