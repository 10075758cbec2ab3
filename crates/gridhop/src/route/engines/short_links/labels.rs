//! What the search knows of the ports of one leaf.

use crate::geometry::{Forest, Leaf, Norm};
use crate::lanes::{LANES, lesser};

/// Stands for the start where a port would.
pub(super) const START: u32 = u32::MAX;

/// A set of lanes, as bits.
pub(super) type Lanes = u32;

#[inline(always)]
pub(super) fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[derive(Clone, Copy)]
pub(super) struct Labels {
    /// Of the best ways so far. Unused lanes hold negative infinity.
    pub lengths: [f64; LANES],
    /// The port before each, or [`START`].
    pub before: [u32; LANES],
    /// The ports that were reached by teleport.
    pub sources: Lanes,
    /// The ports that have yet to pass their lengths on.
    pub changed: Lanes,
    pub leaf: u32,
    pub is_open: bool,
    pub is_queued: bool,
}

impl Labels {
    /// With the plain walks from `start`.
    #[inline(always)]
    pub fn new(norm: impl Norm, start: [f64; 2], leaf: u32, points: &Leaf) -> Self {
        let (mut lengths, mut changed) = ([0.0; LANES], 0);
        for (lane, length) in lengths.iter_mut().enumerate() {
            let walk = norm.between(start, [points.x[lane], points.y[lane]]);
            *length = if walk.is_nan() { f64::NEG_INFINITY } else { walk };
            changed |= Lanes::from(!walk.is_nan()) << lane;
        }
        Self { lengths, before: [START; LANES], sources: 0, changed, leaf, is_open: false, is_queued: false }
    }

    /// Offers each port the walks from some `sources` of a leaf, and returns how many those are.
    #[inline(always)]
    pub fn flood_from(&mut self, norm: impl Norm, forest: &Forest, other: &Self, sources: Lanes) -> usize {
        let [points, origins] = [self.leaf, other.leaf].map(|leaf| &forest.leaves[leaf as usize]);
        let (mut lengths, mut before) = (self.lengths, self.before);
        for source in each(sources) {
            let (at, port) =
                ([origins.x[source], origins.y[source]], other.leaf * LANES as u32 + source as u32);
            for lane in 0..LANES {
                let offer = other.lengths[source] + norm.between([points.x[lane], points.y[lane]], at);
                before[lane] = if offer < lengths[lane] { port } else { before[lane] };
                lengths[lane] = lesser(offer, lengths[lane]);
            }
        }
        (self.lengths, self.before) = (lengths, before);
        sources.count_ones() as usize
    }

    /// Must follow floods, with the lengths before them.
    #[inline(always)]
    pub fn note_walks(&mut self, earlier: &[f64; LANES]) {
        let walked =
            (0..LANES).fold(0, |lanes, lane| lanes | Lanes::from(self.lengths[lane] < earlier[lane]) << lane);
        (self.sources, self.changed) = (self.sources & !walked, self.changed | walked);
    }
}
