//! How a leaf that opens finds the best source for each of its ports.

use super::labels::each;
use super::state::RingSearch;
use crate::geometry::{Detour, Tree, Walk};
use crate::lanes::LANES;
use crate::route::index::Network;

/// A saving is the difference of two far greater lengths, and carries their rounding. So each plain walk
/// that goes into one is moved to the safe side by this share of it.
#[inline(always)]
pub(super) fn margin<N: Detour>(_: N) -> f64 {
    2.0 * N::ROUNDING
}

impl RingSearch {
    /// Goes through the rest of the tree from near to far, since the nearest sources are mostly the best.
    #[inline(always)]
    pub(super) fn look_back(&mut self, norm: impl Detour, network: &Network, own: u32, place: usize) {
        let (forest, mut labels) = (&network.forest, self.labels[place]);
        let points = &forest.leaves[labels.leaf as usize];
        let (mut walks, mut headings) = ([0.0; LANES], [[0.0; LANES]; 2]);
        for lane in 0..LANES {
            let [dx, dy] = [points.x[lane] - self.start[0], points.y[lane] - self.start[1]];
            let walk = norm.length(dx, dy);
            let scale = if walk > 0.0 { walk.recip() } else { 0.0 };
            (headings[0][lane], headings[1][lane]) = (dx * scale, dy * scale);
            walks[lane] = walk * (1.0 - margin(norm));
        }
        let centre = forest.nodes[own as usize].bounds.centre();
        self.stack.extend((0..own.ilog2()).rev().map(|level| own >> level ^ 1));
        while let Some(node) = self.stack.pop() {
            let saving = self.marks[node as usize].saving;
            if saving == f64::NEG_INFINITY {
                continue;
            }
            self.steps += 1;
            let (bounds, mut may_improve) = (&forest.nodes[node as usize].bounds, false);
            for lane in 0..LANES {
                let (to, heading) =
                    ([points.x[lane], points.y[lane]], [headings[0][lane], headings[1][lane]]);
                let spare = labels.lengths[lane] - walks[lane] + saving;
                may_improve |= norm.may_pass(Walk { from: self.start, to, heading }, bounds, spare);
            }
            if !may_improve {
                continue;
            }
            if let Some(leaf) = self.tree.leaf(node) {
                let other = &self.labels[self.places[leaf] as usize];
                for lane in each(other.sources) {
                    let source = leaf * LANES + lane;
                    labels.flood(norm, points, source as u32, forest.point(source), other.lengths[lane]);
                    self.steps += 1;
                }
            } else {
                let gap = |child: u32| {
                    let [dx, dy] = forest.nodes[child as usize].bounds.gaps(centre);
                    dx + dy
                };
                let nearer = 2 * node + u32::from(gap(2 * node + 1) < gap(2 * node));
                self.stack.extend([nearer ^ 1, nearer]);
            }
        }
        labels.note_walks(&self.labels[place].lengths);
        self.labels[place] = labels;
    }

    /// Lets later leaves find a source in the leaf `node`.
    #[inline(always)]
    pub(super) fn post_saving(&mut self, mut node: u32, saving: f64) {
        while node >= Tree::ROOT && self.marks[node as usize].saving < saving {
            self.marks[node as usize].saving = saving;
            node /= 2;
        }
    }
}
