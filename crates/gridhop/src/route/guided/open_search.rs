//! A* on open ground: the search by waves, from the start alone, in the order that landmarks suggest.

use multiversion::multiversion;

use super::open_landmarks::{Distances, OpenLandmarks};
use crate::geometry::{LANES, Norm, with_norm};
use crate::route::frontier::{Before, Frontier, Watcher, Wave};
use crate::route::network::{FORWARD, Network};
use crate::route::trail::Trail;
use crate::{Point, World};

/// Estimates are worked out when first needed. Each goes with the number of the query that it is for.
struct Estimates {
    query: u64,
    nodes: Vec<(u64, f64)>,
    leaves: Vec<(u64, [f64; LANES])>,
}

struct Aim<'a> {
    landmarks: &'a OpenLandmarks,
    estimates: &'a mut Estimates,
    goal: Distances,
    /// Where the goal is, and its tree.
    place: ([f64; 2], u32),
    length: f64,
    last_wave: Option<u32>,
}

impl Watcher for Aim<'_> {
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
    fn wave_began<N: Norm>(&mut self, number: u32, wave: &Wave) {
        let length = wave.label + N::between(wave.at, self.place.0);
        if length < self.length && wave.tree == self.place.1 {
            (self.length, self.last_wave) = (length, Some(number));
        }
    }
}

/// The reusable state of one thread's queries.
pub(in crate::route) struct OpenSearch {
    frontier: Frontier,
    estimates: Estimates,
    /// The one that walks to the goal, unless the start does.
    last_wave: Option<u32>,
}

impl OpenSearch {
    pub fn new(network: &Network) -> Self {
        let (nodes, leaves) = (
            vec![(0, 0.0); network.forest.nodes.len()],
            vec![(0, [0.0; LANES]); network.forest.leaves.len()],
        );
        Self {
            frontier: Frontier::new(network, FORWARD),
            estimates: Estimates { query: 0, nodes, leaves },
            last_wave: None,
        }
    }

    pub fn work(&self) -> usize {
        self.frontier.work
    }

    /// The length of the shortest route, or infinity.
    pub fn run(
        &mut self,
        world: &World,
        network: &Network,
        landmarks: &OpenLandmarks,
        start: Point,
        goal: Point,
    ) -> f64 {
        let (moves, at) = (world.moves(), world.moves().project(goal));
        let length = moves.distance(start, goal).unwrap_or(f64::INFINITY);
        self.frontier.reset();
        self.estimates.query += 1;
        self.last_wave = None;
        let Some(tree) = network.forest.tree_of_zone(moves.zone(goal)) else { return length };
        let goal =
            with_norm!(moves.norm(), N => landmarks.locate::<N>(network, network.forest.trees[tree], at));
        let mut aim = Aim {
            landmarks,
            estimates: &mut self.estimates,
            goal,
            place: (at, tree as u32),
            length,
            last_wave: None,
        };
        self.frontier.seed((world, network), 0, start, &mut aim);
        with_norm!(moves.norm(), N => search::<N>(&mut self.frontier, network, &mut aim));
        self.last_wave = aim.last_wave;
        aim.length
    }

    /// Writes the route that `run` found into `trail`.
    pub fn retrace(&self, network: &Network, trail: &mut Trail) {
        self.frontier.retrace(
            network,
            self.last_wave.map_or(Before::Seed(0), |wave| self.frontier.before_wave(wave)),
            trail,
        );
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn search<N: Norm>(frontier: &mut Frontier, network: &Network, aim: &mut Aim) {
    while frontier.radius() < aim.length {
        frontier.step::<N, _>(network, aim);
    }
}
