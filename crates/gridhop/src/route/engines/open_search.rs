//! A* on open ground: the search by waves, from the start alone, in the order that landmarks suggest.

use multiversion::multiversion;

use super::engine::{Engine, Found, Trip};
use super::open_landmarks::{Distances, OpenLandmarks};
use super::workspace::Loan;
use crate::geometry::{Norm, Point, with_norm};
use crate::lanes::LANES;
use crate::route::frontier::{Before, Frontier, Watcher, Wave};
use crate::route::index::{FORWARD, Index, Network, Trail};

/// Serves queries with one goal.
impl Engine for OpenLandmarks {
    fn search(&self, index: &Index, Trip { start, goals, wants_trail }: Trip, loan: &mut Loan) -> Found {
        let (search, trail) = loan.workspace().search(|| OpenSearch::new(index.network));
        let length = search.run(index, self, start, goals[0]);
        if wants_trail {
            search.retrace(index.network, trail);
        }
        Found { length, goal: 0, work: search.work }
    }
}

/// Estimates are worked out when first needed. Each goes with the number of the query that it is for.
struct Estimates {
    query: u64,
    nodes: Vec<(u64, f64)>,
    leaves: Vec<(u64, [f64; LANES])>,
}

struct GoalWatcher<'a> {
    landmarks: &'a OpenLandmarks,
    estimates: &'a mut Estimates,
    goal: Distances,
    /// Where the goal is, and its tree.
    place: ([f64; 2], u32),
    length: f64,
    last_wave: Option<u32>,
}

impl Watcher for GoalWatcher<'_> {
    const LOOKAHEAD: f64 = 1.0;

    #[inline(always)]
    fn node_estimate(&mut self, index: usize) -> f64 {
        let (query, estimate) = &mut self.estimates.nodes[index];
        if std::mem::replace(query, self.estimates.query) != self.estimates.query {
            *estimate = self.landmarks.node_estimate(index, &self.goal);
        }
        *estimate
    }

    #[inline(always)]
    fn port_estimates(&mut self, leaf: usize) -> &[f64; LANES] {
        let (query, estimates) = &mut self.estimates.leaves[leaf];
        if std::mem::replace(query, self.estimates.query) != self.estimates.query {
            for (lane, estimate) in estimates.iter_mut().enumerate() {
                *estimate = self.landmarks.port_estimate(leaf * LANES + lane, &self.goal);
            }
        }
        estimates
    }

    #[inline(always)]
    fn wave_began(&mut self, norm: impl Norm, number: u32, wave: &Wave) {
        let length = wave.label + norm.between(wave.at, self.place.0);
        if length < self.length && wave.tree == self.place.1 {
            (self.length, self.last_wave) = (length, Some(number));
        }
    }
}

/// The reusable state of one thread's queries.
struct OpenSearch {
    frontier: Frontier,
    estimates: Estimates,
    /// The one that walks to the goal, unless the start does.
    last_wave: Option<u32>,
    work: usize,
}

impl OpenSearch {
    fn new(network: &Network) -> Self {
        let (nodes, leaves) = (
            vec![(0, 0.0); network.forest.nodes.len()],
            vec![(0, [0.0; LANES]); network.forest.leaves.len()],
        );
        Self {
            frontier: Frontier::new(network, FORWARD),
            estimates: Estimates { query: 0, nodes, leaves },
            last_wave: None,
            work: 0,
        }
    }

    /// The length of the shortest route, or infinity.
    fn run(
        &mut self,
        Index { world, network, .. }: &Index,
        landmarks: &OpenLandmarks,
        start: Point,
        goal: Point,
    ) -> f64 {
        let (moves, at) = (world.moves(), world.moves().project(goal));
        let walk = world.open_walk(start, goal);
        (self.last_wave, self.work) = (None, 0);
        let Some(tree) = network.forest.tree_of_zone(moves.zone(goal)) else { return walk };
        let mut distances =
            with_norm!(world.norm(), norm => landmarks.locate(norm, network, network.forest.trees[tree], at));
        distances.keep_near(walk);
        // Only the search tells how short the route is. A second one is rare, and quick, as that route is short.
        loop {
            self.frontier.reset();
            self.estimates.query += 1;
            let mut watcher = GoalWatcher {
                landmarks,
                estimates: &mut self.estimates,
                goal: distances,
                place: (at, tree as u32),
                length: walk,
                last_wave: None,
            };
            self.frontier.seed((world, network), 0, start, &mut watcher);
            with_norm!(world.norm(), norm => search(norm, &mut self.frontier, network, &mut watcher));
            (self.last_wave, self.work) = (watcher.last_wave, self.work + self.frontier.work);
            if !distances.keep_near(watcher.length) {
                return watcher.length;
            }
        }
    }

    /// Writes the route that `run` found into `trail`.
    fn retrace(&self, network: &Network, trail: &mut Trail) {
        self.frontier.retrace(
            network,
            self.last_wave.map_or(Before::Seed(0), |wave| self.frontier.before_wave(wave)),
            trail,
        );
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn search(norm: impl Norm, frontier: &mut Frontier, network: &Network, watcher: &mut GoalWatcher) {
    while frontier.radius() < watcher.length {
        frontier.step(norm, network, watcher);
    }
}
