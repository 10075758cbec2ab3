//! What searches count in.

use super::moves::Moves;
use super::norm::{NormKind, PacedTaxicab};

/// Searches add up *lengths*, in a unit that keeps whole numbers whole. Mostly that is distance, and a
/// teleport's cost is multiplied by the speed. But a speed of 0.1 would make that inexact. So where every
/// step costs a whole number, lengths are costs, and the walks are multiplied instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Units {
    /// The length of a walk of distance 1.
    pub pace: f64,
    /// The length that costs 1.
    pub per_cost: f64,
}

impl Default for Units {
    fn default() -> Self {
        Self { pace: 1.0, per_cost: 1.0 }
    }
}

impl Units {
    pub fn new(moves: Moves, speed: f64) -> Self {
        let pace = speed.recip().round();
        if moves.norm() == NormKind::Taxicab && pace.recip() == speed {
            Self { pace, per_cost: 1.0 }
        } else {
            Self { pace: 1.0, per_cost: speed }
        }
    }

    /// The norm that gives lengths between [projected](Moves::project) points.
    #[inline]
    pub fn norm(self, moves: Moves) -> NormKind {
        if self.pace == 1.0 { moves.norm() } else { NormKind::PacedTaxicab(PacedTaxicab(self.pace)) }
    }

    #[inline]
    pub fn cost_of_walking(self, distance: f64) -> f64 {
        distance * self.pace / self.per_cost
    }
}
