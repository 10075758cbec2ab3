//! Sixteen searches of one stored graph at once, each in a lane of the vector instructions.
//!
//! No order of the nodes suits all lanes. So a node is *dirty* once a label of it has fallen, until it has passed
//! that on. Searches from points that lie near each other agree so well that a few passes clean all nodes.

use multiversion::multiversion;

use crate::lanes::{LANES, lesser, reduce};
use crate::queue::Queue;
use crate::route::index::{Graph, Hop};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Labels([f64; LANES]);

const UNREACHED: Labels = Labels([f64::INFINITY; LANES]);

impl Labels {
    /// Says whether any fell.
    #[inline(always)]
    fn lower(&mut self, from: &Self, length: f64) -> bool {
        let (mut lowered, mut fell) = (self.0, 0_u64);
        for (label, from) in lowered.iter_mut().zip(&from.0) {
            let least = lesser(from + length, *label);
            fell |= least.to_bits() ^ label.to_bits();
            *label = least;
        }
        self.0 = lowered;
        fell != 0
    }
}

/// Every label is the length of some way, whenever the search stops.
pub(in crate::route) struct LaneSearch {
    labels: Vec<Labels>,
    /// Each node's place in the queue: at first, about the least of its labels.
    keys: Vec<f64>,
    is_dirty: Vec<bool>,
    touched: Vec<u32>,
    /// The nodes that it has spread over, nearest first.
    order: Vec<u32>,
    queue: Queue,
}

impl LaneSearch {
    pub fn new(nodes: usize) -> Self {
        let (touched, order, queue) = Default::default();
        let (labels, keys, is_dirty) =
            (vec![UNREACHED; nodes], vec![f64::INFINITY; nodes], vec![false; nodes]);
        Self { labels, keys, is_dirty, touched, order, queue }
    }

    /// Takes time in proportion to the last search.
    pub fn reset(&mut self) {
        for node in self.touched.drain(..) {
            (self.labels[node as usize], self.keys[node as usize]) = (UNREACHED, f64::INFINITY);
        }
        self.order.clear();
        self.queue.clear();
    }

    #[inline(always)]
    pub fn labels(&self, node: u32) -> &[f64; LANES] {
        &self.labels[node as usize].0
    }

    #[inline(always)]
    pub fn seed(&mut self, node: u32, lengths: [f64; LANES]) {
        let least = reduce(lengths, lesser);
        self.labels[node as usize].lower(&Labels(lengths), 0.0);
        self.enqueue(node, least);
    }

    pub fn seed_lane(&mut self, node: u32, lane: usize, length: f64) {
        let label = &mut self.labels[node as usize].0[lane];
        *label = lesser(length, *label);
        self.enqueue(node, length);
    }

    /// No way passes this node. Call it before any seed.
    pub fn avoid(&mut self, node: u32) {
        self.keys[node as usize] = f64::NEG_INFINITY;
        self.touched.push(node);
    }

    #[inline(always)]
    fn enqueue(&mut self, node: u32, key: f64) {
        let known = &mut self.keys[node as usize];
        if key < *known {
            if std::mem::replace(known, key) == f64::INFINITY {
                self.touched.push(node);
            }
            self.queue.push(key, node.into());
        }
    }

    /// Spreads over at most `nodes` nodes that some lane reaches within `radius`, and then makes at most `passes`
    /// over them. Without a radius, it can go on later. Says whether all are clean. O(passes × their hops).
    pub fn explore<'g>(
        &mut self,
        hops: impl Fn(u32) -> &'g [Hop],
        nodes: usize,
        radius: f64,
        passes: usize,
    ) -> bool {
        spread(self, &hops, nodes, radius);
        (0..passes).any(|_| !pass(self, &hops))
    }

    /// How many nodes it has spread over, and the least label of any other.
    pub fn extent(&mut self) -> (usize, f64) {
        (self.order.len(), self.queue.least())
    }

    /// Makes every label final. Each node is looked at no more often than [`PASSES`] and one time for each lane.
    pub fn settle_all(&mut self, graph: &Graph) {
        if !self.explore(|node| graph.from(node), usize::MAX, f64::INFINITY, PASSES) {
            finish(self, graph);
        }
    }
}

const PASSES: usize = 12;

/// Cleans a node. The loop has no branch, so that the misses in the cache overlap.
#[inline(always)]
fn pass_on(labels: &mut [Labels], is_dirty: &mut [bool], node: u32, hops: &[Hop]) {
    let (from, is_dirty) = (labels[node as usize], &mut is_dirty[..labels.len()]);
    is_dirty[node as usize] = false;
    for hop in hops {
        let fell = labels[hop.head as usize].lower(&from, hop.length);
        is_dirty[hop.head as usize] |= fell;
    }
}

/// Dijkstra's algorithm for the nearest lane, which takes the others along.
#[multiversion(targets("x86_64+avx512f+avx512vl+bmi2+lzcnt", "x86_64+avx2+bmi2+lzcnt"))]
fn spread<'g>(this: &mut LaneSearch, hops: &impl Fn(u32) -> &'g [Hop], nodes: usize, radius: f64) {
    while this.order.len() < nodes
        && let Some((key, node)) = this.queue.pop()
        && key <= radius
    {
        if key == this.keys[node as usize] {
            this.order.push(node as u32);
            let hops = hops(node as u32);
            pass_on(&mut this.labels, &mut this.is_dirty, node as u32, hops);
            for hop in hops {
                // The order need not be exact, so a small gain is not worth another entry.
                if key + 1.5 * hop.length < this.keys[hop.head as usize] {
                    this.enqueue(hop.head, key + hop.length);
                }
            }
            if this.order.len() == this.touched.len() {
                // All that is left is stale.
                this.queue.clear();
            }
        }
    }
}

/// Says whether any node was dirty.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn pass<'g>(this: &mut LaneSearch, hops: &impl Fn(u32) -> &'g [Hop]) -> bool {
    let mut found = false;
    for &node in &this.order {
        if this.is_dirty[node as usize] {
            found = true;
            pass_on(&mut this.labels, &mut this.is_dirty, node, hops(node));
        }
    }
    found
}

/// Takes dirty nodes by the least label that fell. That one is final then, however ill the lanes agree.
#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn finish(this: &mut LaneSearch, graph: &Graph) {
    this.queue.clear();
    for &node in &this.order {
        this.keys[node as usize] = f64::INFINITY;
        if this.is_dirty[node as usize] {
            this.keys[node as usize] = 0.0;
            this.queue.push(0.0, node.into());
        }
    }
    while let Some((key, node)) = this.queue.pop() {
        if key != this.keys[node as usize] {
            continue;
        }
        this.keys[node as usize] = f64::INFINITY;
        let from = this.labels[node as usize];
        for hop in graph.from(node as u32) {
            let labels = &mut this.labels[hop.head as usize];
            let mut fallen = labels.0;
            if labels.lower(&from, hop.length) {
                for (old, &new) in fallen.iter_mut().zip(&labels.0) {
                    *old = if new < *old { new } else { f64::INFINITY };
                }
                let key = reduce(fallen, lesser);
                if key < this.keys[hop.head as usize] {
                    this.keys[hop.head as usize] = key;
                    this.queue.push(key, hop.head.into());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Lanes that begin all along a path disagree so much that passes alone would not do.
    #[test]
    fn every_lane_gets_what_bellman_and_ford_do() {
        let random = &mut crate::random::seeded(1);
        for (nodes, shortcuts) in [(2_u32, 0), (30, 60), (300, 0), (300, 10), (300, 900)].repeat(4) {
            let mut pairs: Vec<_> =
                (1..nodes).flat_map(|node| [[node - 1, node], [node, node - 1]]).collect();
            pairs.extend((0..shortcuts).map(|_| [0; 2].map(|_| random.random_range(0..nodes))));
            let hop = |[tail, head]: [u32; 2]| {
                (tail, Hop { length: random.random_range(0..9).into(), head, teleport: 0 })
            };
            let hops: Vec<_> = pairs.into_iter().map(hop).collect();
            let origins = [0; LANES].map(|_| random.random_range(0..nodes));
            let mut search = LaneSearch::new(nodes as usize);
            (0..LANES).for_each(|lane| search.seed_lane(origins[lane], lane, 0.0));
            search.settle_all(&Graph::new(nodes as usize, hops.iter().copied()));
            for (lane, origin) in origins.into_iter().enumerate() {
                let mut lengths = vec![f64::INFINITY; nodes as usize];
                lengths[origin as usize] = 0.0;
                for &(tail, hop) in hops.iter().cycle().take(hops.len() * nodes as usize) {
                    lengths[hop.head as usize] =
                        lengths[hop.head as usize].min(lengths[tail as usize] + hop.length);
                }
                assert!((0..nodes).map(|node| search.labels(node)[lane]).eq(lengths));
            }
        }
    }
}
