//! Worlds of a handful of links, where an index would cost more than it saves.

use super::graph::Arc;
use crate::geometry::{Norm, lesser, with_norm};
use crate::world::Zone;
use crate::{Point, World};

/// A two-way link is two jumps.
const JUMPS: usize = 8;

/// One kind of end of every jump. Unused entries belong to no zone.
struct Ends {
    points: [Point; JUMPS],
    x: [f64; JUMPS],
    y: [f64; JUMPS],
    zones: [Zone; JUMPS],
}

impl Ends {
    fn new(world: &World, points: impl Iterator<Item = Point>) -> Self {
        let mut ends =
            Self { points: Default::default(), x: [0.0; JUMPS], y: [0.0; JUMPS], zones: [Zone::MAX; JUMPS] };
        for (jump, point) in points.enumerate() {
            (ends.points[jump], ends.zones[jump]) = (point, world.moves().zone(point));
            [ends.x[jump], ends.y[jump]] = world.moves().project(point);
        }
        ends
    }

    #[inline]
    fn walks(&self, world: &World, point: Point) -> [f64; JUMPS] {
        let ([x, y], zone) = (world.moves().project(point), world.moves().zone(point));
        with_norm!(world.moves().norm(), N => std::array::from_fn(|jump| {
            if self.zones[jump] == zone { N::length(self.x[jump] - x, self.y[jump] - y) } else { f64::INFINITY }
        }))
    }
}

/// The best way from each jump's entrance to each jump's exit, worked out once.
pub(super) struct FewLinks {
    entrances: Ends,
    exits: Ends,
    teleports: [u32; JUMPS],
    /// `spans[first][last]` includes both jumps.
    spans: [[f64; JUMPS]; JUMPS],
    /// The jump after `first` on the way to `last`.
    next: [[u8; JUMPS]; JUMPS],
}

impl FewLinks {
    /// `None` unless the world is open ground with nothing but a few links.
    pub fn new(world: &World) -> Option<Self> {
        if world.maps().len() > 0 || world.teleports().len() > JUMPS {
            return None;
        }
        let mut jumps = Vec::new();
        for (number, link) in (0..).zip(world.teleports()) {
            let (entrance, length) = (link.entrance()?, world.length_of(&link));
            jumps.push((entrance, link.exit(), length, number));
            jumps.extend(link.is_two_way().then_some((link.exit(), entrance, length, number)));
        }
        let mut few = (jumps.len() <= JUMPS).then(|| Self {
            entrances: Ends::new(world, jumps.iter().map(|jump| jump.0)),
            exits: Ends::new(world, jumps.iter().map(|jump| jump.1)),
            teleports: std::array::from_fn(|jump| jumps.get(jump).map_or(0, |jump| jump.3)),
            spans: [[f64::INFINITY; JUMPS]; JUMPS],
            next: [[0; JUMPS]; JUMPS],
        })?;
        // Bellman-Ford: each round allows one more jump.
        for _ in &jumps {
            for (first, &(_, exit, length, _)) in jumps.iter().enumerate() {
                few.spans[first][first] = length;
                for (second, walk) in few.entrances.walks(world, exit).into_iter().enumerate() {
                    for last in 0..jumps.len() {
                        let span = length + walk + few.spans[second][last];
                        if span < few.spans[first][last] {
                            (few.spans[first][last], few.next[first][last]) = (span, second as u8);
                        }
                    }
                }
            }
        }
        Some(few)
    }

    /// The length of the shortest route, or infinity.
    #[inline]
    pub fn length(&self, world: &World, start: Point, goal: Point) -> f64 {
        let (heads, tails) = (self.entrances.walks(world, start), self.exits.walks(world, goal));
        let mut at_exits = [f64::INFINITY; JUMPS];
        for (head, spans) in heads.iter().zip(&self.spans) {
            at_exits = std::array::from_fn(|last| lesser(at_exits[last], head + spans[last]));
        }
        let direct = world.moves().distance(start, goal).unwrap_or(f64::INFINITY);
        (0..JUMPS).fold(direct, |best, last| lesser(best, at_exits[last] + tails[last]))
    }

    /// The stops of the route that has the given shortest `length`.
    pub fn stops(
        &self,
        world: &World,
        start: Point,
        goal: Point,
        length: f64,
    ) -> impl Iterator<Item = (Point, u32)> {
        let (heads, tails) = (self.entrances.walks(world, start), self.exits.walks(world, goal));
        let walking_is_best = world.moves().distance(start, goal) == Some(length);
        let ends = (0..if walking_is_best { 0 } else { JUMPS * JUMPS })
            .map(|pair| (pair / JUMPS, pair % JUMPS))
            .find(|&(first, last)| heads[first] + self.spans[first][last] + tails[last] == length);
        std::iter::successors(ends, |&(jump, last)| {
            (jump != last).then(|| (usize::from(self.next[jump][last]), last))
        })
        .flat_map(|(jump, _)| {
            [(self.entrances.points[jump], Arc::WALK), (self.exits.points[jump], self.teleports[jump])]
        })
    }
}
