//! How a leaf that opens finds the best source for each of its ports.

use super::labels::START;
use super::state::RingSearch;
use crate::geometry::{Detour, Leaf, Rect, Tree, Walk};
use crate::lanes::LANES;
use crate::route::index::Network;

/// A saving is the difference of two far greater lengths, and carries their rounding. So each plain walk
/// that goes into one is moved to the safe side by this share of it.
#[inline(always)]
pub(super) fn margin<N: Detour>(_: N) -> f64 {
    2.0 * N::ROUNDING
}

/// The plain walks from the start to the ports of a leaf.
struct Sights<'a> {
    start: [f64; 2],
    points: &'a Leaf,
    walks: [f64; LANES],
    headings: [[f64; LANES]; 2],
}

impl<'a> Sights<'a> {
    #[inline(always)]
    fn new(norm: impl Detour, start: [f64; 2], points: &'a Leaf) -> Self {
        let (mut walks, mut headings) = ([0.0; LANES], [[0.0; LANES]; 2]);
        for lane in 0..LANES {
            let [dx, dy] = [points.x[lane] - start[0], points.y[lane] - start[1]];
            let walk = norm.length(dx, dy);
            let scale = if walk > 0.0 { walk.recip() } else { 0.0 };
            (headings[0][lane], headings[1][lane]) = (dx * scale, dy * scale);
            walks[lane] = walk * (1.0 - margin(norm));
        }
        Self { start, points, walks, headings }
    }

    /// Whether a source in `bounds` with this `saving` may improve any of `lengths`.
    #[inline(always)]
    fn may_improve(&self, norm: impl Detour, lengths: &[f64; LANES], bounds: &Rect, saving: f64) -> bool {
        let (Self { start, points, walks, headings }, mut may_improve) = (self, false);
        for lane in 0..LANES {
            let (to, heading) = ([points.x[lane], points.y[lane]], [headings[0][lane], headings[1][lane]]);
            may_improve |= norm.may_pass(
                Walk { from: *start, to, heading },
                bounds,
                lengths[lane] - walks[lane] + saving,
            );
        }
        may_improve
    }
}

impl RingSearch {
    /// The nearest sources are mostly the best. So it goes from near to far until every port has one, and then
    /// sifts the rest of the tree with those lengths.
    #[inline(always)]
    pub(super) fn look_back(&mut self, norm: impl Detour, network: &Network, own: u32, place: usize) {
        /// With fewer, the lengths are often still so poor that much of the tree passes.
        const NEAR_LEAVES: usize = 16;
        let Self { tree, marks, labels: all, places, sifter, steps, .. } = self;
        let (forest, mut labels) = (&network.forest, all[place]);
        let sights = Sights::new(norm, self.start, &forest.leaves[labels.leaf as usize]);
        let centre = forest.nodes[own as usize].bounds.centre();
        let gap = |node: u32| forest.nodes[node as usize].bounds.gaps(centre).iter().sum::<f64>();
        let labels_of = |node: u32| tree.leaf(node).map(|leaf| &all[places[leaf] as usize]);
        sifter.surround(own);
        let mut near_leaves = 0;
        while let Some(node) = sifter.nodes.pop() {
            let (bounds, saving) = (&forest.nodes[node as usize].bounds, marks[node as usize].saving);
            *steps += 1;
            if !sights.may_improve(norm, &labels.lengths, bounds, saving) {
                continue;
            }
            if let Some(other) = labels_of(node) {
                *steps += labels.flood_from(norm, forest, other, other.sources);
                near_leaves += 1;
                if near_leaves >= NEAR_LEAVES && !labels.before.contains(&START) {
                    break;
                }
            } else {
                let nearer = 2 * node + u32::from(gap(2 * node + 1) < gap(2 * node));
                sifter.nodes.extend([nearer ^ 1, nearer]);
            }
        }
        let (tests, leaves) = sifter.sift(
            *tree,
            #[inline(always)]
            |node| {
                sights.may_improve(
                    norm,
                    &labels.lengths,
                    &forest.nodes[node as usize].bounds,
                    marks[node as usize].saving,
                )
            },
        );
        *steps += tests;
        for other in leaves.iter().filter_map(|&node| labels_of(node)) {
            *steps += labels.flood_from(norm, forest, other, other.sources);
        }
        labels.note_walks(&all[place].lengths);
        all[place] = labels;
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
