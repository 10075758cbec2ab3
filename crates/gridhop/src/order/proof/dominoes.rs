//! Finds light dominoes, as neighbouring clusters while a graph is merged in random orders.
//!
//! A domino's *weight* is by how much the solution passes between its parts more than three times.

use std::collections::HashMap;

use rand::RngExt;

use super::support::Support;
use crate::queue::Queue;
use crate::random::Random;

/// A heavier domino is seldom part of a violated cut, nor is a cluster whose border is crossed more often.
const HEAVIEST: f64 = 0.6;
const WIDEST: f64 = 3.3;

pub(super) struct Domino {
    pub weight: f64,
    /// How many edges join its parts, which is about what it adds to a row.
    pub size: u32,
    pub clusters: [u32; 2],
    /// Where the edges between the two clusters are in the list of all those.
    between: [u32; 2],
}

pub(super) struct Dominoes<'a> {
    graph: &'a Support,
    /// For each edge. They cancel over any border, and hardly ever otherwise.
    signatures: &'a [u64],
    /// Dominoes whose edges differ by a border do the same in a cut, so only the lightest is kept.
    by_signature: HashMap<u64, usize>,
    pub found: Vec<Domino>,
    between: Vec<u32>,
    /// The first clusters are the nodes. Each later one is a pair of earlier ones.
    pairs: Vec<[u32; 2]>,
    pub work: u64,
}

/// A cluster while the graph is merged.
#[derive(Clone)]
struct Cluster {
    number: u32,
    nodes: u32,
    border: f64,
    /// Each edge of the border, and its far end.
    edges: Vec<(u32, u32)>,
}

impl<'a> Dominoes<'a> {
    pub fn new(graph: &'a Support, signatures: &'a [u64]) -> Self {
        let (by_signature, found, between, pairs) = Default::default();
        Self { graph, signatures, by_signature, found, between, pairs, work: 0 }
    }

    pub fn edges_within(&self, domino: &Domino) -> &[u32] {
        &self.between[domino.between[0] as usize..domino.between[1] as usize]
    }

    pub fn for_each_node(&self, cluster: u32, mut visit: impl FnMut(u32)) {
        let mut open = vec![cluster];
        while let Some(cluster) = open.pop() {
            match cluster.checked_sub(self.graph.hub() + 1) {
                Some(pair) => open.extend(self.pairs[pair as usize]),
                None => visit(cluster),
            }
        }
    }

    /// Merges the pair with the least border, give or take `noise`, for as long as that is small.
    pub fn merge(&mut self, noise: f64, random: &mut Random) {
        let (graph, hub) = (self.graph, self.graph.hub());
        let single = |node| {
            let edges = Vec::with_capacity(8);
            Cluster { number: node, nodes: 1, border: graph.border(node), edges }
        };
        let mut clusters: Vec<_> = (0..=hub).map(single).collect();
        for (edge, &([a, b], _)) in (0..).zip(&graph.edges) {
            clusters[a as usize].edges.push((edge, b));
            clusters[b as usize].edges.push((edge, a));
        }
        let (mut sets, mut queue, mut offers) = (graph.no_merges(), Queue::default(), Vec::new());
        let mut singles = 0..hub;
        loop {
            let (here, is_single) = match singles.next() {
                Some(node) => (node, true),
                None => {
                    let Some((_, offer)) = queue.pop() else { return };
                    let ([a, b], numbers, border): ([u32; 2], [u32; 2], f64) = offers[offer as usize];
                    if [a, b].map(|end| clusters[end as usize].number) != numbers {
                        continue;
                    }
                    sets.join(a, b);
                    let [kept, gone] = clusters
                        .get_disjoint_mut([a.min(b) as usize, a.max(b) as usize])
                        .expect("they differ");
                    kept.edges.append(&mut gone.edges);
                    (kept.number, gone.number) = (hub + 1 + self.pairs.len() as u32, u32::MAX);
                    (kept.nodes, kept.border) = (kept.nodes + gone.nodes, border);
                    self.pairs.push(numbers);
                    (a.min(b), false)
                }
            };
            let edges = &mut clusters[here as usize].edges;
            edges.retain_mut(|(_, far)| {
                *far = sets.find(*far);
                *far != here
            });
            edges.sort_unstable_by_key(|&(_, far)| far);
            let own = &clusters[here as usize];
            self.work += 10 + 2 * own.edges.len() as u64;
            for shared in own.edges.chunk_by(|a, b| a.1 == b.1) {
                let (there, other) = (shared[0].1, &clusters[shared[0].1 as usize]);
                if there == hub || own.nodes + other.nodes == hub || is_single && there < here {
                    continue;
                }
                let value: f64 = shared.iter().map(|&(edge, _)| graph.edges[edge as usize].1).sum();
                let (weight, border) =
                    (own.border + other.border - value - 3.0, own.border + other.border - 2.0 * value);
                let numbers = [own.number, other.number];
                if weight < HEAVIEST {
                    let size = (own.edges.len() + other.edges.len() - shared.len()) as u32;
                    self.keep(weight.max(0.0), size, numbers, shared);
                }
                if border < WIDEST {
                    queue.push(border.max(0.0) + noise * random.random::<f64>(), offers.len() as u64);
                    offers.push(([here, there], numbers, border));
                }
            }
        }
    }

    fn keep(&mut self, weight: f64, size: u32, clusters: [u32; 2], shared: &[(u32, u32)]) {
        let signature = shared.iter().fold(0, |sum, &(edge, _)| sum ^ self.signatures[edge as usize]);
        let place = *self.by_signature.entry(signature).or_insert(self.found.len());
        let is_better =
            |old: &Domino| weight + 1e-3 * f64::from(size) < old.weight + 1e-3 * f64::from(old.size) - 1e-6;
        if self.found.get(place).is_none_or(is_better) {
            let first = self.between.len() as u32;
            self.between.extend(shared.iter().map(|&(edge, _)| edge));
            self.found.push(Domino { weight, size, clusters, between: [first, self.between.len() as u32] });
            if place + 1 < self.found.len() {
                self.found.swap_remove(place);
            }
        }
    }
}
