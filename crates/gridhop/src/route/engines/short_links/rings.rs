//! The order in which leaves are visited, and when the search ends.

use std::hint::black_box;

use multiversion::multiversion;

use super::gain::GainBound;
use super::labels::START;
use super::look_back::margin;
use super::state::RingSearch;
use crate::geometry::{Detour, Leaf, Norm, Point, Rect, Tree, with_norm};
use crate::lanes::{LANES, lesser};
use crate::route::index::{Index, Network};

/// So many steps count as one more visit to a leaf.
const STEPS_IN_A_VISIT: usize = 400;

impl RingSearch {
    /// The length of the shortest route, unless that takes more than `patience` visits for each leaf that opens.
    pub fn run(
        &mut self,
        Index { world, network, .. }: &Index,
        (gain, patience): (GainBound, usize),
        start: Point,
        goals: &[Point],
    ) -> Option<f64> {
        self.reset();
        self.start = world.moves().project(start);
        self.goals.extend(goals.iter().map(|&goal| world.moves().project(goal)));
        with_norm!(world.norm(), norm => widen(norm, self, network, gain, patience))
    }

    /// The distance is rounded down to a multiple of a power of two near the node's size. The leaves of a ring
    /// then tie, and come in the order of the tree, so that each finds its neighbours in the cache.
    #[inline(always)]
    fn enqueue(&mut self, norm: impl Norm, network: &Network, node: u32) {
        let bounds = &network.forest.nodes[node as usize].bounds;
        let (radius, [dx, dy]) = (norm.to_rect(self.start, bounds), bounds.size());
        let width = f64::from_bits((2.0 * norm.length(dx, dy)).to_bits() >> 52 << 52);
        self.queue.push(lesser((radius / width).floor() * width, radius), node.into());
    }

    /// Whether a better route may pass through a box.
    #[inline(always)]
    fn may_cross(&self, norm: impl Norm, gain: GainBound, bounds: &Rect) -> bool {
        let before = norm.to_rect(self.start, bounds);
        self.goals
            .iter()
            .any(|&goal| gain.least_length(before + norm.to_rect(goal, bounds)) < self.best.length)
    }

    /// Whether a better route may use a port of a leaf. For a thin corridor, that is far stricter than its box.
    #[inline(always)]
    fn may_stop_in(&self, norm: impl Norm, gain: GainBound, points: &Leaf) -> bool {
        let mut may_stop = false;
        for &goal in &self.goals {
            for lane in 0..LANES {
                let at = [points.x[lane], points.y[lane]];
                may_stop |= gain.least_length(norm.between(self.start, at) + norm.between(at, goal))
                    < self.best.length;
            }
        }
        may_stop
    }

    /// Queues a leaf again if it is open and has changed.
    #[inline(always)]
    pub(super) fn revisit(&mut self, norm: impl Norm, network: &Network, place: usize) {
        let labels = &mut self.labels[place];
        if labels.is_open && !labels.is_queued && labels.changed != 0 {
            labels.is_queued = true;
            let node = self.tree.node_of_leaf(labels.leaf as usize);
            self.enqueue(norm, network, node);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+bmi2+lzcnt", "x86_64+avx2+bmi2+lzcnt"))]
fn widen(
    norm: impl Detour,
    search: &mut RingSearch,
    network: &Network,
    gain: GainBound,
    patience: usize,
) -> Option<f64> {
    search.walk_to_goals(norm, START, search.start, 0.0);
    search.enqueue(norm, network, Tree::ROOT);
    let (mut opened, mut revisits) = (0, 0);
    while let Some((radius, node)) = search.queue.pop() {
        // A better route would first have to get to some port in the queue, with the savings known so far.
        if radius * (1.0 - margin(norm)) - search.most_saved >= search.best.length {
            break;
        }
        let node = node as u32;
        let Some(leaf) = search.tree.leaf(node) else {
            for child in [2 * node, 2 * node + 1] {
                if search.may_cross(norm, gain, &network.forest.nodes[child as usize].bounds) {
                    search.enqueue(norm, network, child);
                }
            }
            continue;
        };
        if !search.may_stop_in(norm, gain, &network.forest.leaves[leaf]) {
            continue;
        }
        let place = search.touch(norm, network, leaf);
        if search.labels[place].is_open {
            revisits += 1;
        } else {
            opened += 1;
            // These misses in the cache overlap with the look back.
            black_box([0, 4, 8, 12, 15].map(|lane| network.ports[leaf * LANES + lane].teleport()));
            search.look_back(norm, network, node, place);
        }
        if (search.steps / STEPS_IN_A_VISIT + revisits) / patience > opened + 16 {
            return None;
        }
        (search.labels[place].is_open, search.labels[place].is_queued) = (true, true);
        search.spread(norm, network, node, place);
        search.labels[place].is_queued = false;
    }
    Some(search.best.length)
}
