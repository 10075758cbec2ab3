//! How much longer a walk gets if it must pass through a box.

use std::f64::consts::SQRT_2;

use super::norm::{Euclidean, Norm, Octile, PacedTaxicab, Rect, Taxicab};
use crate::lanes::{greater, lesser};

/// A walk that ends at `to`.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub from: [f64; 2],
    pub to: [f64; 2],
    /// Its vector over its length, or zero if it has no length.
    pub heading: [f64; 2],
}

pub(crate) trait Detour: Norm {
    /// False only if every way round through `rect` is longer than `walk` by at least `spare`.
    fn may_pass(self, walk: Walk, rect: &Rect, spare: f64) -> bool;
}

/// The way from the stretch between `a` and `b` to `low..=high`, and back.
#[inline(always)]
fn detour_on_line(a: f64, b: f64, low: f64, high: f64) -> f64 {
    2.0 * greater(greater(low - greater(a, b), lesser(a, b) - high), 0.0)
}

#[inline(always)]
fn taxicab_detour(Walk { from, to, .. }: Walk, Rect { low, high }: &Rect) -> f64 {
    detour_on_line(from[0], to[0], low[0], high[0]) + detour_on_line(from[1], to[1], low[1], high[1])
}

impl Detour for Taxicab {
    #[inline(always)]
    fn may_pass(self, walk: Walk, rect: &Rect, spare: f64) -> bool {
        taxicab_detour(walk, rect) < spare
    }
}

impl Detour for PacedTaxicab {
    #[inline(always)]
    fn may_pass(self, walk: Walk, rect: &Rect, spare: f64) -> bool {
        taxicab_detour(walk, rect) * self.0 < spare
    }
}

impl Detour for Octile {
    /// The norm is a weighted sum of the taxicab norm and of the same turned by 45°.
    #[inline(always)]
    fn may_pass(self, walk: Walk, rect: &Rect, spare: f64) -> bool {
        let (Walk { from: a, to: b, .. }, Rect { low, high }) = (walk, rect);
        let turned = detour_on_line(a[0] + a[1], b[0] + b[1], low[0] + low[1], high[0] + high[1])
            + detour_on_line(a[0] - a[1], b[0] - b[1], low[0] - high[1], high[0] - low[1]);
        (SQRT_2 - 1.0) * taxicab_detour(walk, rect) + (1.0 - SQRT_2 / 2.0) * turned < spare
    }
}

impl Detour for Euclidean {
    /// A point that is `behind` the end and `aside` from the line costs `√(behind² + aside²) - behind` on the way
    /// from it. On the way to it, it costs at least `aside²` over twice its distance from the start.
    #[inline(always)]
    fn may_pass(self, Walk { from, to, heading: [x, y] }: Walk, rect: &Rect, spare: f64) -> bool {
        let [left, right] = [to[0] - rect.low[0], to[0] - rect.high[0]];
        let [bottom, top] = [to[1] - rect.low[1], to[1] - rect.high[1]];
        let behind = greater(x * left, x * right) + greater(y * bottom, y * top);
        let leftmost = lesser(y * left, y * right) - greater(x * bottom, x * top);
        let rightmost = greater(y * left, y * right) - lesser(x * bottom, x * top);
        let aside = greater(greater(leftmost, -rightmost), 0.0);
        let [dx, dy] = rect.spans(from);
        let spare = spare - aside * lesser(aside * (0.5 / self.length(dx, dy)), 0.5);
        (spare > 0.0) & (aside * aside < spare * (spare + 2.0 * behind))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::geometry::{NormKind, with_norm};

    #[test]
    fn no_point_of_a_box_that_is_ruled_out_is_on_the_way() {
        let random = &mut crate::random::seeded(1);
        let paced = NormKind::PacedTaxicab(PacedTaxicab(3.0));
        for kind in [NormKind::Taxicab, paced, NormKind::Octile, NormKind::Euclidean].repeat(2000) {
            let mut point = || [0, 1].map(|_| f64::from(random.random_range(-6..=6)));
            let (from, to, rect) = (point(), point(), Rect::around([point(), point()].into_iter()));
            let cells = (rect.low[0] as i32..=rect.high[0] as i32)
                .flat_map(|x| (rect.low[1] as i32..=rect.high[1] as i32).map(move |y| [x, y].map(f64::from)));
            with_norm!(kind, norm => {
                let length = norm.between(from, to);
                let heading = [0, 1].map(|axis| (to[axis] - from[axis]) / length.max(1.0));
                let least = cells.map(|p| norm.between(from, p) + norm.between(p, to)).fold(f64::MAX, f64::min);
                let walk = Walk { from, to, heading };
                assert!(norm.may_pass(walk, &rect, least - length + 1e-9), "{kind:?} {from:?} {to:?} {rect:?}");
                assert!(kind != NormKind::Taxicab || !norm.may_pass(walk, &rect, least - length));
            });
        }
    }
}
