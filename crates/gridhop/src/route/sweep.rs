//! Rows of a matrix: one search from an origin that goes on until every destination is settled.
//! An origin without fast travel needs a shorter one before it, for the way out.

use multiversion::multiversion;

use super::frontier::{Frontier, Watcher};
use super::index::{FORWARD, Network};
use crate::geometry::{Norm, Point, with_norm};
use crate::world::World;

/// A network in which the destinations are nodes.
pub(super) struct Sweeper<'a> {
    world: &'a World,
    network: Network,
    destinations: Vec<u32>,
    is_destination: Vec<bool>,
    distinct: usize,
}

struct Countdown<'a> {
    is_destination: &'a [bool],
    remaining: usize,
}

impl Watcher for Countdown<'_> {
    const LOOKAHEAD: f64 = 1.0;

    #[inline(always)]
    fn settled(&mut self, node: u32) {
        self.remaining -= usize::from(self.is_destination.get(node as usize) == Some(&true));
    }
}

impl<'a> Sweeper<'a> {
    /// Indexing the world again costs less than one sweep.
    pub fn new(world: &'a World, destinations: &[Point]) -> Self {
        let (mut network, destinations) = Network::new(world, destinations);
        network.switch_off(world);
        let mut is_destination = vec![false; network.node_count()];
        let is_new = |&&node: &&u32| !std::mem::replace(&mut is_destination[node as usize], true);
        let distinct = destinations.iter().filter(is_new).count();
        Self { world, network, destinations, is_destination, distinct }
    }

    pub fn new_frontier(&self) -> Frontier {
        Frontier::new(&self.network, FORWARD)
    }

    pub fn fill_row(&self, frontier: &mut Frontier, origin: Point, lengths: &mut [f64]) {
        let mut countdown = Countdown { is_destination: &self.is_destination, remaining: self.distinct };
        sweep_from(self.world, &self.network, frontier, origin, &mut countdown);
        for (length, &node) in lengths.iter_mut().zip(&self.destinations) {
            *length = frontier.label(&self.network, node);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn sweep(norm: impl Norm, frontier: &mut Frontier, network: &Network, countdown: &mut Countdown) {
    while countdown.remaining > 0 && frontier.radius() < f64::INFINITY {
        frontier.step(norm, network, countdown);
    }
}

/// Gives every node its final label, from `origin`.
pub(super) fn settle_all(world: &World, network: &Network, frontier: &mut Frontier, origin: Point) {
    sweep_from(world, network, frontier, origin, &mut Countdown { is_destination: &[], remaining: 1 });
}

fn sweep_from(
    world: &World,
    network: &Network,
    frontier: &mut Frontier,
    origin: Point,
    countdown: &mut Countdown,
) {
    let is_withheld = network.withholds_fast_travel(world, origin);
    let way_out =
        is_withheld.then(|| frontier.find_way_out((world, network), origin, f64::INFINITY)).flatten();
    frontier.reset();
    frontier.seed((world, network), 0, origin, countdown);
    if let Some(way_out) = way_out {
        frontier.seed_fast_travel(network, way_out.length, countdown);
    }
    with_norm!(world.norm(), norm => sweep(norm, frontier, network, countdown));
}
