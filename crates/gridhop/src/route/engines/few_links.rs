//! Worlds of a handful of links, where a search would cost more than looking at every pair of them.

use super::engine::{Engine, Found, Trip};
use super::workspace::Loan;
use crate::geometry::{Moves, Norm, Point, Zone, with_norm};
use crate::lanes::lesser;
use crate::route::index::{FORWARD, Index, Trail, WALK};

/// A two-way link is two jumps.
const JUMPS: usize = 8;

/// The entrances, or else the exits, of every jump. Unused entries belong to no zone.
struct JumpPoints {
    nodes: [u32; JUMPS],
    x: [f64; JUMPS],
    y: [f64; JUMPS],
    zones: [Zone; JUMPS],
}

impl JumpPoints {
    fn new(index: &Index, nodes: impl Iterator<Item = u32>) -> Self {
        let mut points =
            Self { nodes: [0; JUMPS], x: [0.0; JUMPS], y: [0.0; JUMPS], zones: [Zone::MAX; JUMPS] };
        for (jump, node) in nodes.enumerate() {
            let Projected { at, zone } = Projected::of_port(index, node);
            (points.nodes[jump], points.zones[jump]) = (node, zone);
            [points.x[jump], points.y[jump]] = at;
        }
        points
    }

    /// The lengths of the walks between each of them and a point.
    #[inline(always)]
    fn walks(&self, norm: impl Norm, Projected { at: [x, y], zone }: Projected) -> [f64; JUMPS] {
        let mut walks = [0.0; JUMPS];
        for (jump, walk) in walks.iter_mut().enumerate() {
            let length = norm.length(self.x[jump] - x, self.y[jump] - y);
            *walk = if self.zones[jump] == zone { length } else { f64::INFINITY };
        }
        walks
    }
}

/// A point as norms measure it.
#[derive(Clone, Copy)]
struct Projected {
    at: [f64; 2],
    zone: Zone,
}

impl Projected {
    #[inline(always)]
    fn new(moves: Moves, point: Point) -> Self {
        Self { at: moves.project(point), zone: moves.zone(point) }
    }

    fn of_port(Index { world, network, .. }: &Index, port: u32) -> Self {
        Self::new(world.moves(), network.point(world, port).expect("a port is somewhere"))
    }

    /// `World::open_walk`, without projecting the points and choosing the norm again.
    #[inline(always)]
    fn walk_to(self, norm: impl Norm, other: Self) -> f64 {
        if self.zone == other.zone { norm.between(self.at, other.at) } else { f64::INFINITY }
    }
}

/// The best way from each jump's entrance to each jump's exit, worked out once.
pub(super) struct FewLinks {
    entrances: JumpPoints,
    exits: JumpPoints,
    /// `spans[first][last]` includes both jumps.
    spans: [[f64; JUMPS]; JUMPS],
    /// The jump after `first` on the way to `last`.
    next: [[u8; JUMPS]; JUMPS],
}

impl FewLinks {
    /// `None` unless the world is open ground with nothing but a few links.
    pub fn new(index: &Index) -> Option<Self> {
        let Index { world, network, .. } = index;
        if world.maps().len() > 0
            || world.teleports().len() > JUMPS
            || world.teleports().any(|teleport| teleport.entrance().is_none())
        {
            return None;
        }
        let jumps: Vec<_> = (0..)
            .zip(&network.ports)
            .filter_map(|(entrance, port)| Some((entrance, port.jump(FORWARD)?)))
            .collect();
        let mut few = (jumps.len() <= JUMPS).then(|| Self {
            entrances: JumpPoints::new(index, jumps.iter().map(|&(entrance, _)| entrance)),
            exits: JumpPoints::new(index, jumps.iter().map(|&(_, (exit, _))| exit)),
            spans: [[f64::INFINITY; JUMPS]; JUMPS],
            next: [[0; JUMPS]; JUMPS],
        })?;
        // Bellman-Ford: each round allows one more jump.
        for _ in &jumps {
            for (first, &(_, (exit, length))) in jumps.iter().enumerate() {
                few.spans[first][first] = length;
                let exit = Projected::of_port(index, exit);
                let walks = with_norm!(world.norm(), norm => few.entrances.walks(norm, exit));
                for (second, walk) in walks.into_iter().enumerate() {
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
    #[inline(always)]
    fn length(&self, norm: impl Norm, start: Projected, goal: Projected) -> f64 {
        let (heads, tails) = (self.entrances.walks(norm, start), self.exits.walks(norm, goal));
        let mut at_exits = [f64::INFINITY; JUMPS];
        for (head, spans) in heads.iter().zip(&self.spans) {
            for (at_exit, span) in at_exits.iter_mut().zip(spans) {
                *at_exit = lesser(*at_exit, head + span);
            }
        }
        (0..JUMPS).fold(start.walk_to(norm, goal), |best, last| lesser(best, at_exits[last] + tails[last]))
    }

    /// The first and the last jump of the route that has the given shortest `length`, unless walking is as good.
    #[inline(always)]
    fn outermost(
        &self,
        norm: impl Norm,
        start: Projected,
        goal: Projected,
        length: f64,
    ) -> Option<(usize, usize)> {
        if start.walk_to(norm, goal) == length {
            return None;
        }
        let (heads, tails) = (self.entrances.walks(norm, start), self.exits.walks(norm, goal));
        (0..JUMPS * JUMPS)
            .map(|pair| (pair / JUMPS, pair % JUMPS))
            .find(|&(first, last)| heads[first] + self.spans[first][last] + tails[last] == length)
    }

    /// Writes the route that has the given shortest `length` into `trail`.
    fn retrace(&self, index: &Index, start: Projected, goal: Projected, length: f64, trail: &mut Trail) {
        let outermost = with_norm!(index.world.norm(), norm => self.outermost(norm, start, goal, length));
        let onward = |&(jump, last): &(usize, usize)| {
            (jump != last).then(|| (usize::from(self.next[jump][last]), last))
        };
        trail.clear();
        for (jump, _) in std::iter::successors(outermost, onward) {
            let (entrance, exit) = (self.entrances.nodes[jump], self.exits.nodes[jump]);
            trail.extend([(entrance, WALK), (exit, index.network.ports[entrance as usize].teleport())]);
        }
    }
}

impl Engine for FewLinks {
    #[inline]
    fn search(&self, index: &Index, Trip { start, goals, wants_trail }: Trip, loan: &mut Loan) -> Found {
        let project = |point| Projected::new(index.world.moves(), point);
        let (start, mut found) = (project(start), Found { length: f64::INFINITY, goal: 0, work: 0 });
        for (goal, &point) in goals.iter().enumerate() {
            let length = with_norm!(index.world.norm(), norm => self.length(norm, start, project(point)));
            if length < found.length {
                (found.length, found.goal) = (length, goal);
            }
        }
        if wants_trail && found.length.is_finite() {
            self.retrace(index, start, project(goals[found.goal]), found.length, &mut loan.workspace().trail);
        }
        found
    }
}
