//! Two searches, one from the start and one from the goals, that meet in the middle. It serves any
//! world, and needs no preparation.
//!
//! It ends when the two radii add up to the best route seen. That is exact although no walk is
//! stored, because waves look ahead: a wave enters a box when the search is half way there. A walk
//! between a forward and a backward wave that neither has seen is therefore longer than both radii.
//! Where that turns out to be dear, one direction goes on alone, and looks ahead no more.

use multiversion::multiversion;

use super::engine::{Engine, Found, Trip};
use super::workspace::Loan;
use crate::geometry::{Norm, Point, with_norm};
use crate::lanes::{LANES, lesser, reduce};
use crate::limits::TOTAL;
use crate::route::frontier::{Before, Frontier, Watcher, Wave};
use crate::route::index::{BACKWARD, FORWARD, Index, Network, Trail, WALK};

pub(super) struct BothEnds;

impl Engine for BothEnds {
    fn search(&self, index: &Index, Trip { start, goals, wants_trail }: Trip, loan: &mut Loan) -> Found {
        let (search, trail) = loan.workspace().search(|| Search::new(index.network));
        let length = search.run(index, start, goals);
        let goal = if wants_trail && length.is_finite() { search.retrace(index.network, trail) } else { 0 };
        Found { length, goal, work: search.frontiers.iter().map(|frontier| frontier.work).sum() }
    }
}

#[derive(Clone, Copy)]
enum Meeting {
    Direct {
        goal: u32,
    },
    Node(u32),
    /// A wave of one direction reaches a seed of the other.
    Seed {
        direction: usize,
        wave: u32,
        seed: u32,
    },
}

struct Best {
    length: f64,
    meeting: Meeting,
}

/// `ALONE` once the other direction has stopped.
struct Meeter<'a, const ALONE: bool> {
    network: &'a Network,
    direction: usize,
    other: &'a Frontier,
    other_seeds: &'a [(u32, Wave)],
    best: &'a mut Best,
}

impl<const ALONE: bool> Watcher for Meeter<'_, ALONE> {
    const LOOKAHEAD: f64 = if ALONE { 1.0 } else { 0.5 };

    #[inline(always)]
    fn leaf_improved(&mut self, mark: usize, labels: &[f64; LANES]) {
        let Some((others, first_port)) = self.other.leaf_labels(mark) else { return };
        let sums: [f64; LANES] = std::array::from_fn(|lane| labels[lane].abs() + others[lane].abs());
        let length = reduce(sums, lesser);
        if length < self.best.length {
            let lane = sums.iter().position(|&sum| sum == length).expect("the least is one of them");
            *self.best = Best { length, meeting: Meeting::Node(first_port + lane as u32) };
        }
    }

    #[inline(always)]
    fn node_improved(&mut self, node: u32, label: f64) {
        let length = label + self.other.label(self.network, node);
        if length < self.best.length {
            *self.best = Best { length, meeting: Meeting::Node(node) };
        }
    }

    #[inline(always)]
    fn wave_began(&mut self, norm: impl Norm, number: u32, wave: &Wave) {
        for &(seed, other) in self.other_seeds {
            let length = wave.label + norm.between(wave.at, other.at);
            if length < self.best.length && wave.tree == other.tree {
                *self.best =
                    Best { length, meeting: Meeting::Seed { direction: self.direction, wave: number, seed } };
            }
        }
    }
}

/// The reusable state of one thread's queries.
struct Search {
    frontiers: [Frontier; 2],
    /// The waves that the start and the goals send, with their numbers.
    seeds: [Vec<(u32, Wave)>; 2],
    best: Best,
}

impl Search {
    fn new(network: &Network) -> Self {
        Self {
            frontiers: [FORWARD, BACKWARD].map(|direction| Frontier::new(network, direction)),
            seeds: Default::default(),
            best: Best { length: f64::INFINITY, meeting: Meeting::Direct { goal: 0 } },
        }
    }

    #[inline(always)]
    fn side<'a, const ALONE: bool>(
        &'a mut self,
        network: &'a Network,
        direction: usize,
    ) -> (&'a mut Frontier, Meeter<'a, ALONE>) {
        let [forward, backward] = &mut self.frontiers;
        let (frontier, other) = if direction == FORWARD { (forward, backward) } else { (backward, forward) };
        (
            frontier,
            Meeter {
                network,
                direction,
                other,
                other_seeds: &self.seeds[1 - direction],
                best: &mut self.best,
            },
        )
    }

    /// The length of the shortest route from `start` to any of `goals`, or infinity.
    fn run(&mut self, index: &Index, start: Point, goals: &[Point]) -> f64 {
        let Index { world, network, .. } = index;
        self.frontiers.iter_mut().for_each(Frontier::reset);
        self.seeds.iter_mut().for_each(Vec::clear);
        let (length, goal) = index.plain_walk(start, goals);
        self.best = Best { length, meeting: Meeting::Direct { goal } };
        for (direction, points) in [(FORWARD, std::slice::from_ref(&start)), (BACKWARD, goals)] {
            for (number, &point) in (0..).zip(points) {
                let (frontier, mut meeter) = self.side::<false>(network, direction);
                let wave = frontier.seed((world, network), number, point, &mut meeter);
                self.seeds[direction].extend(wave.map(|wave| (number, wave)));
            }
        }
        with_norm!(world.norm(), norm => meet(norm, self, network));
        self.best.length
    }

    /// Writes the route that `run` found into `trail`, and returns which goal it reaches.
    fn retrace(&self, network: &Network, trail: &mut Trail) -> usize {
        trail.clear();
        let (before, mut after) = match self.best.meeting {
            Meeting::Direct { goal } => return goal as usize,
            Meeting::Node(node) => {
                (Before::Node { node, teleport: WALK }, self.frontiers[BACKWARD].before(network, node))
            }
            Meeting::Seed { direction: FORWARD, wave, seed } => {
                (self.frontiers[FORWARD].before_wave(wave), Before::Seed(seed))
            }
            Meeting::Seed { wave, seed, .. } => {
                (Before::Seed(seed), self.frontiers[BACKWARD].before_wave(wave))
            }
        };
        self.frontiers[FORWARD].retrace(network, before, trail);
        loop {
            match after {
                Before::Seed(goal) => return goal as usize,
                Before::Node { node, teleport } => {
                    trail.push((node, teleport));
                    after = self.frontiers[BACKWARD].before(network, node);
                }
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn meet(norm: impl Norm, search: &mut Search, network: &Network) {
    // Each forward wave looks at every goal, which makes that side the dearer one.
    let forward_weight = 1 + search.seeds[BACKWARD].len() / 64;
    loop {
        let [forward, backward] = &mut search.frontiers;
        if forward.radius() + backward.radius() >= search.best.length {
            // Looking ahead counts in halves, which round this near the limit.
            if (TOTAL / 2.0..TOTAL).contains(&search.best.length) {
                go_on_alone(norm, search, network);
            }
            return;
        }
        // Looking ahead is ruinous where each wave is overtaken by a slightly better one from behind.
        let (floods, waves) =
            (forward.floods + backward.floods, forward.waves().len() + backward.waves().len());
        if floods > 16 * waves + network.forest.leaves.len() + 1000
            || waves > network.ports.len() / 8 + 20_000
        {
            return go_on_alone(norm, search, network);
        }
        let direction = usize::from(forward.work.saturating_mul(forward_weight) > backward.work);
        let (frontier, mut meeter) = search.side::<false>(network, direction);
        for _ in 0..4 {
            frontier.step(norm, network, &mut meeter);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn go_on_alone(norm: impl Norm, search: &mut Search, network: &Network) {
    let direction = if search.seeds[BACKWARD].len() > 1 { BACKWARD } else { FORWARD };
    let (frontier, mut meeter) = search.side::<true>(network, direction);
    while frontier.radius() < meeter.best.length {
        frontier.step(norm, network, &mut meeter);
    }
}
