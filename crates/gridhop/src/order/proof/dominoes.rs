//! Finds light dominoes, as neighbouring clusters while a graph is merged in random orders.
//!
//! A domino's *weight* is by how much the solution passes between its parts more than three times.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use rand::RngExt;

use super::support::Support;
use crate::order::lp::Lists;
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
    between: Range<usize>,
}

#[derive(Clone, Copy)]
struct Cluster {
    nodes: u32,
    border: f64,
    /// Where its border is in the list of all borders.
    edges: [usize; 2],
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
    clusters: Vec<Cluster>,
    pairs: Vec<[u32; 2]>,
    /// Each edge of a border, after the cluster at its far end when the border was made.
    borders: Vec<[u32; 2]>,
    /// Pairs of clusters that may be merged, with their border.
    offers: Vec<([u32; 2], f64)>,
    pub work: u64,
}

impl<'a> Dominoes<'a> {
    /// Finds the dominoes of single nodes. `graph` must have no parallel edges.
    pub fn new(graph: &'a Support, signatures: &'a [u64]) -> Self {
        let ends = (0..).zip(&graph.edges).flat_map(|(edge, &([a, b], _))| [(a, [b, edge]), (b, [a, edge])]);
        let (incident, mut end) = (Lists::new(graph.hub() as usize + 1, ends), 0);
        let single = |node: u32| {
            let first = end;
            end += incident[node as usize].len();
            Cluster { nodes: 1, border: graph.border(node), edges: [first, end] }
        };
        let (clusters, borders) = ((0..=graph.hub()).map(single).collect(), incident.all().to_vec());
        let (found, between, pairs, offers) = Default::default();
        let by_signature = HashMap::with_capacity(4 * graph.edges.len());
        let mut dominoes = Self {
            graph,
            signatures,
            by_signature,
            found,
            between,
            clusters,
            pairs,
            borders,
            offers,
            work: 0,
        };
        (0..graph.hub()).for_each(|node| dominoes.look_around(node));
        dominoes
    }

    pub fn edges_within(&self, domino: &Domino) -> &[u32] {
        &self.between[domino.between.clone()]
    }

    pub fn for_each_node(&self, cluster: u32, mut visit: impl FnMut(u32)) {
        let (mut next, mut open) = (Some(cluster), Vec::new());
        while let Some(cluster) = next.take().or_else(|| open.pop()) {
            match cluster.checked_sub(self.graph.hub() + 1).map(|pair| self.pairs[pair as usize]) {
                Some([first, second]) => {
                    next = Some(first);
                    open.push(second);
                }
                None => visit(cluster),
            }
        }
    }

    /// Merges the pair with the least border, give or take `noise`, for as long as that is small.
    pub fn merge(&mut self, noise: f64, random: &mut Random) {
        let (first_offers, first_borders) = (self.offers.len(), self.borders.len());
        let (mut parents, mut queue, mut queued) =
            (Vec::from_iter(0..self.clusters.len() as u32), BinaryHeap::new(), 0);
        loop {
            queue.extend((queued..self.offers.len()).map(|offer| {
                let key = self.offers[offer].1.max(0.0) + noise * random.random::<f64>();
                Reverse(u64::from((key as f32).to_bits()) << 32 | offer as u64)
            }));
            queued = self.offers.len();
            let mut offers = std::iter::from_fn(|| queue.pop()).map(|key| self.offers[key.0 as u32 as usize]);
            let Some((pair, border)) =
                offers.find(|(pair, _)| pair.iter().all(|&half| parents[half as usize] == half))
            else {
                break;
            };
            let (number, first) = (self.clusters.len() as u32, self.borders.len());
            parents.push(number);
            pair.into_iter().for_each(|half| parents[half as usize] = number);
            let halves = pair.map(|half| self.clusters[half as usize]);
            for place in halves.iter().flat_map(|half| half.edges[0]..half.edges[1]) {
                let [mut far, edge] = self.borders[place];
                while parents[far as usize] != far {
                    parents[far as usize] = parents[parents[far as usize] as usize];
                    far = parents[far as usize];
                }
                self.borders.extend((far != number).then_some([far, edge]));
            }
            self.borders[first..].sort_unstable_by_key(|&[far, _]| far);
            let (nodes, edges) = (halves[0].nodes + halves[1].nodes, [first, self.borders.len()]);
            self.clusters.push(Cluster { nodes, border, edges });
            self.pairs.push(pair);
            self.look_around(number);
        }
        self.offers.truncate(first_offers);
        self.borders.truncate(first_borders);
    }

    /// Pairs a cluster with each earlier one that it touches.
    fn look_around(&mut self, here: u32) {
        let (own, hub) = (self.clusters[here as usize], self.graph.hub());
        let edges = &self.borders[own.edges[0]..own.edges[1]];
        self.work += 15 + 3 * edges.len() as u64;
        for shared in edges.chunk_by(|a, b| a[0] == b[0]) {
            let (there, other) = (shared[0][0], &self.clusters[shared[0][0] as usize]);
            if there == hub || there > here || own.nodes + other.nodes == hub {
                continue;
            }
            let shared_edges = shared.iter().map(|&[_, edge]| edge);
            let value: f64 = shared_edges.clone().map(|edge| self.graph.edges[edge as usize].1).sum();
            let border = own.border + other.border - 2.0 * value;
            self.offers.extend((border < WIDEST).then_some(([here, there], border)));
            let weight = (border + value - 3.0).max(0.0);
            if weight >= HEAVIEST {
                continue;
            }
            let size = (edges.len() + other.edges[1] - other.edges[0] - shared.len()) as u32;
            let signature = shared_edges.clone().fold(0, |sum, edge| sum ^ self.signatures[edge as usize]);
            let place = *self.by_signature.entry(signature).or_insert(self.found.len());
            let is_worse =
                |old: &Domino| old.weight - weight + 1e-3 * (f64::from(old.size) - f64::from(size)) > 1e-6;
            if self.found.get(place).is_none_or(is_worse) {
                let between = self.between.len()..self.between.len() + shared.len();
                self.between.extend(shared_edges);
                self.found.push(Domino { weight, size, clusters: [here, there], between });
                if place + 1 < self.found.len() {
                    self.found.swap_remove(place);
                }
            }
        }
    }
}
