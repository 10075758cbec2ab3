//! A bound on what links can save on any route, which confines the search to a corridor.

use crate::geometry::{Norm, Tree};
use crate::lanes::{greater, lesser};
use crate::route::index::Index;

/// A link's *gain* is the walk between its ends less its length. A route that would be `walk` long with
/// all its links walked gains at most `rate * walk + burst`.
#[derive(Clone, Copy)]
pub(super) struct GainBound {
    rate: f64,
    burst: f64,
    /// The gain of the best link.
    pub greatest: f64,
}

impl GainBound {
    /// Adds up the gains in the squares of a grid, by the links' midpoints. A piece of a route that is as long as
    /// a square is wide stays within a block of 2 × 2, and a best route takes no link twice. Links that are off
    /// count too. O(links).
    pub fn new(norm: impl Norm, Index { world, network, .. }: &Index) -> Self {
        let (bounds, links) = (network.forest.nodes[Tree::ROOT as usize].bounds, world.teleport_list());
        let ([width, height], count) = (bounds.size(), links.len() as f64);
        // Smaller squares would give hardly a better rate.
        let side = 2.0 * greater((width * height / count).sqrt(), greater(width, height) / count);
        if !side.is_normal() {
            return Self { rate: 1.0, burst: 0.0, greatest: f64::INFINITY };
        }
        let [columns, rows] = [width, height].map(|size| (size / side) as usize + 2);
        let (mut squares, mut greatest) = (vec![0.0; columns * rows], 0.0);
        for link in links {
            let [a, b] = [0, 1].map(|side| world.moves().project(link.end(side)));
            let [column, row] = [0, 1].map(|axis| {
                (((a[axis] - bounds.low[axis]) + (b[axis] - bounds.low[axis])) * 0.5 / side) as usize
            });
            let gain = greater(norm.between(a, b) - world.length_of(link), 0.0);
            squares[row * columns + column] += gain;
            greatest = greater(gain, greatest);
        }
        let blocks = squares.windows(2).zip(squares[columns..].windows(2));
        let burst = blocks.map(|(low, high)| low[0] + low[1] + high[0] + high[1]).fold(0.0, greater);
        // A hundredth to spare covers the rounding of the squares and of their sums.
        Self { rate: lesser(1.01 * burst / norm.along_axis(side), 1.0), burst: 1.01 * burst, greatest }
    }

    /// No route whose stops are `walk` apart in all is shorter than this.
    #[inline(always)]
    pub(super) fn least_length(&self, walk: f64) -> f64 {
        /// Covers the rounding of the walk, and of gains that are next to nothing.
        const NEARLY_ALL: f64 = 1.0 - 16.0 * f64::EPSILON;
        walk * (NEARLY_ALL - self.rate) - self.burst
    }
}
