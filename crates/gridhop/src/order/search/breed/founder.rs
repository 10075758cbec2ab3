//! Rough random tours, of which the local search makes a population's first members.

use rand::RngExt;

use crate::order::clock::Clock;
use crate::order::model::{Lengths, NONE, Terminals};
use crate::order::search::weights::Weights;
use crate::random::Random;

/// The chance of each of the best edges to be in the first choice.
const CHANCE: f64 = 0.6;

/// Takes what it can of a random choice of the best `edges`, then of all, and links the paths that are left.
/// `None` if the clock stops first.
pub(super) fn rough_tour(
    terminals: &Terminals,
    edges: &[[u32; 2]],
    weights: &Weights<impl Lengths>,
    random: &mut Random,
    clock: &mut Clock,
) -> Option<Vec<u32>> {
    let mates = terminals.all().zip(&terminals.mates).filter(|&(_, &mate)| mate != NONE);
    let chosen = edges.iter().take(2 * terminals.len()).filter(|_| random.random_bool(CHANCE));
    let mut paths = Paths::new(terminals.len());
    mates.for_each(|(terminal, &mate)| paths.try_join([terminal, mate]));
    chosen.chain(edges).for_each(|&edge| paths.try_join(edge));
    clock.spend(2 * edges.len() as u64);
    paths.into_tour(
        |a, b| if terminals.may_join(a, b) { weights.between(a, b) } else { i64::MAX },
        random,
        clock,
    )
}

/// Paths that cover the nodes.
struct Paths {
    /// Each node's neighbours so far; the first place fills first.
    links: Vec<[u32; 2]>,
    /// For an end of a path, its other end.
    far_ends: Vec<u32>,
}

impl Paths {
    fn new(nodes: usize) -> Self {
        Self { links: vec![[NONE; 2]; nodes], far_ends: (0..nodes as u32).collect() }
    }

    fn is_end(&self, node: u32) -> bool {
        self.links[node as usize][1] == NONE
    }

    #[inline(always)]
    fn try_join(&mut self, [a, b]: [u32; 2]) {
        if self.is_end(a) & self.is_end(b) & (self.far_ends[a as usize] != b) {
            let [far_a, far_b] = [a, b].map(|end| self.far_ends[end as usize]);
            (self.far_ends[far_a as usize], self.far_ends[far_b as usize]) = (far_b, far_a);
            for (from, to) in [(a, b), (b, a)] {
                let links = &mut self.links[from as usize];
                links[usize::from(links[0] != NONE)] = to;
            }
        }
    }

    /// Goes from each path to the nearest end of another.
    fn into_tour(
        self,
        weight: impl Fn(u32, u32) -> i64,
        random: &mut Random,
        clock: &mut Clock,
    ) -> Option<Vec<u32>> {
        /// The paths that are looked at on either side in the list. In a plane, the nearest are among them.
        const LOOKS: usize = 300;
        let mut paths: Vec<_> = (0..self.links.len() as u32)
            .filter(|&node| self.is_end(node) && node <= self.far_ends[node as usize])
            .map(|node| [node, self.far_ends[node as usize]])
            .collect();
        let mut tour = Vec::with_capacity(self.links.len());
        let mut nearest = Some(2 * random.random_range(0..paths.len() as u32) as usize);
        while let Some(place) = nearest {
            let (mut before, mut here) = (NONE, paths.remove(place / 2)[place % 2]);
            while here != NONE {
                tour.push(here);
                let [a, b] = self.links[here as usize];
                (before, here) = (here, a ^ b ^ before);
            }
            let ends = paths.as_flattened();
            let places = place.saturating_sub(2 * LOOKS)..ends.len().min(place + 2 * LOOKS);
            clock.spend(places.len() as u64 / 2).then_some(())?;
            nearest = places.min_by_key(|&place| weight(before, ends[place]));
        }
        Some(tour)
    }
}
