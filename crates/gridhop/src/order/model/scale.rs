//! From lengths to the whole costs that the solver works with.
//!
//! Whole lengths are costs as they are, and their proof is exact. Others are multiplied by a power of two
//! and rounded down, so that a bound on costs is one on lengths. The power is chosen for the length of
//! a known tour, never for a length that no good tour has. If a far shorter tour turns up, the search
//! begins again on a finer scale.

use crate::limits::TOTAL;

/// The cost of an edge that does not exist, or that is longer than a whole known tour. A hundred of them
/// still add up within `i64`.
pub(in crate::order) const FORBIDDEN: i64 = 1 << 56;

/// A known tour of decimal lengths costs about 2 to this power, which leaves penalties room in an `f64`.
const BITS: i32 = 52;

/// Only a tour that costs this much has enough digits for a proof.
const FINE_ENOUGH: i64 = 1 << 47;

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    factor: f64,
    /// No edge costs more, unless it is [`FORBIDDEN`]. At most 2⁵³.
    pub ceiling: i64,
    /// How far below a tour's cost a bound may lie, and still prove it. Rounding down parts tours of equal
    /// length by up to 1 for each edge, and a proof should not have to tell those apart.
    ///
    /// With that rounding, a proven tour of `n` edges is within `3n + 64` parts in [`FINE_ENOUGH`] of the
    /// best. From 13 targets on, that is less than the one part in 10¹³ for each that the docs promise.
    pub room: i64,
    /// A tour shorter than this calls for another scale.
    finer_below: f64,
    edges: i64,
}

impl Scale {
    /// For tours of so many `edges`, of which one has the finite length `known`.
    pub fn new(lengths_are_whole: bool, edges: usize, known: f64) -> Self {
        let edges = edges as i64;
        if lengths_are_whole && known < TOTAL {
            return Self { factor: 1.0, ceiling: known as i64, room: 0, finer_below: 0.0, edges };
        }
        let power = BITS.saturating_sub(known.log2().ceil() as i32);
        let factor = 2_f64.powi(power.min(f64::MAX_EXP - 1));
        let too_few_digits = if power < f64::MAX_EXP { FINE_ENOUGH as f64 / factor } else { 0.0 };
        let finer_below = if lengths_are_whole { too_few_digits.max(TOTAL) } else { too_few_digits };
        Self { factor, ceiling: (known * factor) as i64, room: 2 * edges + 64, finer_below, edges }
    }

    /// It never falls as the length grows.
    #[inline(always)]
    pub fn cost(&self, length: f64) -> i64 {
        let cost = (length * self.factor) as i64;
        if cost > self.ceiling { FORBIDDEN } else { cost }
    }

    /// No more than the [`cost`](Self::cost), and quicker to get as a float.
    #[inline(always)]
    pub fn cost_at_least(&self, length: f64) -> f64 {
        length * self.factor - 1.0
    }

    /// No edge or tour of this cost is shorter.
    pub fn length(&self, cost: i64) -> f64 {
        cost as f64 / self.factor
    }

    /// No tour of at least this length costs less.
    pub fn least_tour_cost(&self, length: f64) -> i64 {
        ((length * self.factor) as i64 - self.room).max(0)
    }

    /// Whether a tour of this cost is sure to [need a finer scale](Self::is_too_coarse_for).
    pub fn is_outgrown_by(&self, cost: i64) -> bool {
        self.is_too_coarse_for(self.length(cost + 2 * self.edges))
    }

    pub fn is_too_coarse_for(&self, length: f64) -> bool {
        length < self.finer_below
    }

    /// Whether `bound` proves best a tour of this `cost` and `length`.
    pub fn proves(&self, bound: i64, cost: i64, length: f64) -> bool {
        let has_digits = self.room == 0 || length * self.factor >= FINE_ENOUGH as f64;
        length == 0.0 || has_digits && !self.is_too_coarse_for(length) && bound >= cost - self.room
    }
}
