//! How costs appear in the programme, which has only about eight digits to spare for them.
//!
//! That is enough for most proofs, but not where a walk of 10¹² stands beside steps of 1. Duals can be
//! taken out of the costs without changing which solution is best, though. What is left of the costs that
//! matter is then as small as the gap that is still open, and can be magnified. This is iterative
//! refinement. A lens can weaken a bound, but never make it wrong.

use crate::order::model::{FixedPoint, to_float};

/// Ties are broken by raising each cost at random, by up to a share of the unit within this range. The
/// simplex would not notice less.
const PERTURBATION: [f64; 2] = [1e-8, 1e-5];

/// A gap below this share of the span begins to drown in the perturbation.
const FINEST_GAP: f64 = 100.0 * PERTURBATION[0];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    /// The cost that a tour of edges which are each 1 in the programme would have.
    span: f64,
    /// The cost that is 1 in the programme.
    pub unit: f64,
    pub perturbation: f64,
    terminals: f64,
    /// A proof must tell costs apart that differ by this much.
    resolution: f64,
}

impl Lens {
    pub fn new(span: f64, terminals: usize, room: i64) -> Self {
        let resolution = (room + 1) as f64;
        Self { span, unit: 0.0, perturbation: 0.0, terminals: terminals as f64, resolution }.with_span(span)
    }

    fn with_span(self, span: f64) -> Self {
        let perturbation = self.harmless_perturbation(span).clamp(PERTURBATION[0], PERTURBATION[1]);
        Self { span, unit: span / self.terminals, perturbation, ..self }
    }

    fn harmless_perturbation(&self, span: f64) -> f64 {
        0.2 * self.resolution / span
    }

    /// Whether a gap is too small to be closed through this lens.
    pub fn is_too_coarse_for(&self, gap: f64) -> bool {
        self.harmless_perturbation(self.span) < self.perturbation && gap < FINEST_GAP * self.span
    }

    /// Whether a gap is so large that [`cost`](Self::cost) cuts off costs that matter.
    pub fn is_too_fine_for(&self, gap: f64) -> bool {
        gap > self.span
    }

    /// A lens in which `gap` looks as it does in a usual problem: about 1% of a tour.
    pub fn focused_on(self, gap: f64) -> Self {
        self.with_span((100.0 * gap).max(1e4 * self.resolution))
    }

    /// A cost in the programme. One far beyond the span is as good as infinite, and is cut off so that it
    /// cannot swamp the others.
    pub fn cost(&self, reduced: FixedPoint) -> f64 {
        (to_float(reduced) / self.unit).clamp(-10.0 * self.terminals, 10.0 * self.terminals)
    }
}
