use std::f64::consts::SQRT_2;

use crate::lanes::{greater, lesser};

/// A closed box with sides parallel to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Rect {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };
    pub const PLANE: Self = Self { low: Self::EMPTY.high, high: Self::EMPTY.low };

    pub fn around(points: impl Iterator<Item = [f64; 2]>) -> Self {
        points.fold(Self::EMPTY, |Self { low, high }, [x, y]| Self {
            low: [lesser(low[0], x), lesser(low[1], y)],
            high: [greater(high[0], x), greater(high[1], y)],
        })
    }

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: [lesser(self.low[0], other.low[0]), lesser(self.low[1], other.low[1])],
            high: [greater(self.high[0], other.high[0]), greater(self.high[1], other.high[1])],
        }
    }

    #[inline(always)]
    pub fn centre(&self) -> [f64; 2] {
        [(self.low[0] + self.high[0]) * 0.5, (self.low[1] + self.high[1]) * 0.5]
    }

    #[inline(always)]
    pub fn size(&self) -> [f64; 2] {
        [self.high[0] - self.low[0], self.high[1] - self.low[1]]
    }

    #[inline(always)]
    pub fn longer_axis(&self) -> usize {
        let [width, height] = self.size();
        usize::from(height > width)
    }

    /// How far `point` lies outside, along each axis.
    #[inline(always)]
    pub fn gaps(&self, point: [f64; 2]) -> [f64; 2] {
        let gap =
            |axis: usize| greater(greater(self.low[axis] - point[axis], point[axis] - self.high[axis]), 0.0);
        [gap(0), gap(1)]
    }

    /// How far two boxes lie apart, along each axis.
    #[inline(always)]
    pub fn gaps_to(&self, other: &Self) -> [f64; 2] {
        let gap = |axis: usize| {
            greater(greater(self.low[axis] - other.high[axis], other.low[axis] - self.high[axis]), 0.0)
        };
        [gap(0), gap(1)]
    }

    /// How far the farthest corner lies from `point`, along each axis.
    #[inline(always)]
    pub fn spans(&self, point: [f64; 2]) -> [f64; 2] {
        let span = |axis: usize| greater(point[axis] - self.low[axis], self.high[axis] - point[axis]);
        [span(0), span(1)]
    }

    /// The distance from a point inside to the outside, which is along an axis under every norm.
    #[inline(always)]
    pub fn clearance(&self, [x, y]: [f64; 2]) -> f64 {
        lesser(lesser(x - self.low[0], self.high[0] - x), lesser(y - self.low[1], self.high[1] - y))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NormKind {
    Taxicab,
    PacedTaxicab(PacedTaxicab),
    Octile,
    Euclidean,
}

/// Evaluates `$body` with `$norm` bound to the [`Norm`] of a [`NormKind`], so that inner loops hold no match.
macro_rules! with_norm {
    ($kind:expr, $norm:ident => $body:expr) => {
        match $kind {
            $crate::geometry::NormKind::Taxicab => {
                let $norm = $crate::geometry::Taxicab;
                $body
            }
            $crate::geometry::NormKind::PacedTaxicab($norm) => $body,
            $crate::geometry::NormKind::Octile => {
                let $norm = $crate::geometry::Octile;
                $body
            }
            $crate::geometry::NormKind::Euclidean => {
                let $norm = $crate::geometry::Euclidean;
                $body
            }
        }
    };
}
pub(crate) use with_norm;

pub(crate) trait Norm: Copy {
    /// The relative error within which two costs count as tied. Without it, rounding would
    /// keep thousands of equally good waves alive.
    const ROUNDING: f64;

    fn rounding(self) -> f64 {
        Self::ROUNDING
    }

    /// The length of a vector; NaN if its parts are NaN.
    fn length(self, dx: f64, dy: f64) -> f64;

    /// The same for a vector along an axis, with its sign.
    #[inline(always)]
    fn along_axis(self, distance: f64) -> f64 {
        distance
    }

    /// At least the greatest value of `between(a, p) - between(b, p)` for `p` in `rect`.
    fn excess(self, a: [f64; 2], b: [f64; 2], rect: &Rect) -> f64;

    /// Whether a walk from `a` is at least as good as one from `b` everywhere in `rect`. Each start comes
    /// with the length so far.
    #[inline(always)]
    fn dominates(self, a: ([f64; 2], f64), b: ([f64; 2], f64), rect: &Rect) -> bool {
        a.1 + self.excess(a.0, b.0, rect) <= b.1 * (1.0 + Self::ROUNDING)
    }

    #[inline(always)]
    fn between(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.length(a[0] - b[0], a[1] - b[1])
    }

    #[inline(always)]
    fn to_rect(self, point: [f64; 2], rect: &Rect) -> f64 {
        let [dx, dy] = rect.gaps(point);
        self.length(dx, dy)
    }
}

/// The greatest `|p - a| - |p - b|` for `p` in `low..=high`. It is monotonic in `p`, so an end has it.
#[inline(always)]
fn excess_on_line(a: f64, b: f64, low: f64, high: f64) -> f64 {
    let p = if a < b { high } else { low };
    (p - a).abs() - (p - b).abs()
}

#[derive(Clone, Copy)]
pub(crate) struct Taxicab;

impl Norm for Taxicab {
    const ROUNDING: f64 = 0.0;

    #[inline(always)]
    fn length(self, dx: f64, dy: f64) -> f64 {
        dx.abs() + dy.abs()
    }

    /// Exact, because the axes are independent.
    #[inline(always)]
    fn excess(self, a: [f64; 2], b: [f64; 2], rect: &Rect) -> f64 {
        excess_on_line(a[0], b[0], rect.low[0], rect.high[0])
            + excess_on_line(a[1], b[1], rect.low[1], rect.high[1])
    }
}

/// [`Taxicab`] where one step has this whole length. Differences are multiplied, not coordinates, whose
/// product could round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PacedTaxicab(pub f64);

impl Norm for PacedTaxicab {
    const ROUNDING: f64 = 0.0;

    #[inline(always)]
    fn length(self, dx: f64, dy: f64) -> f64 {
        Taxicab.length(dx, dy) * self.0
    }

    #[inline(always)]
    fn along_axis(self, distance: f64) -> f64 {
        distance * self.0
    }

    #[inline(always)]
    fn excess(self, a: [f64; 2], b: [f64; 2], rect: &Rect) -> f64 {
        Taxicab.excess(a, b, rect) * self.0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Octile;

impl Norm for Octile {
    const ROUNDING: f64 = 4.0 * f64::EPSILON;

    #[inline(always)]
    fn length(self, dx: f64, dy: f64) -> f64 {
        let (dx, dy) = (dx.abs(), dy.abs());
        greater(dx, dy) + (SQRT_2 - 1.0) * lesser(dx, dy)
    }

    /// The norm is a weighted sum of the taxicab norm and of the same turned by 45°.
    #[inline(always)]
    fn excess(self, a: [f64; 2], b: [f64; 2], rect: &Rect) -> f64 {
        let Rect { low, high } = rect;
        let turned = excess_on_line(a[0] + a[1], b[0] + b[1], low[0] + low[1], high[0] + high[1])
            + excess_on_line(a[0] - a[1], b[0] - b[1], low[0] - high[1], high[0] - low[1]);
        (SQRT_2 - 1.0) * Taxicab.excess(a, b, rect) + (1.0 - SQRT_2 / 2.0) * turned
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Euclidean;

impl Norm for Euclidean {
    const ROUNDING: f64 = 4.0 * f64::EPSILON;

    #[inline(always)]
    fn length(self, dx: f64, dy: f64) -> f64 {
        (dx * dx + dy * dy).sqrt()
    }

    /// The difference of the distances is the difference of their squares, which is linear in `p`,
    /// over their sum. On a line through `a` and `b` that is loose, and their distance is exact.
    #[inline(always)]
    fn excess(self, a: [f64; 2], b: [f64; 2], rect: &Rect) -> f64 {
        let squares = |axis: usize| {
            let p = if a[axis] < b[axis] { rect.high[axis] } else { rect.low[axis] };
            (b[axis] - a[axis]) * ((p - a[axis]) + (p - b[axis]))
        };
        let squares = squares(0) + squares(1);
        let (to_a, to_b) =
            if squares > 0.0 { (rect.gaps(a), rect.gaps(b)) } else { (rect.spans(a), rect.spans(b)) };
        let sum = self.length(to_a[0], to_a[1]) + self.length(to_b[0], to_b[1]);
        lesser(squares / sum, self.between(a, b))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::seeded;

    #[test]
    fn excess_bounds_every_point_of_the_box() {
        let mut rng = seeded(1);
        let paced = NormKind::PacedTaxicab(PacedTaxicab(3.0));
        for kind in [NormKind::Taxicab, paced, NormKind::Octile, NormKind::Euclidean].repeat(2000) {
            let mut point = || [0, 1].map(|_| f64::from(rng.random_range(-6..=6)));
            let (a, b, rect) = (point(), point(), Rect::around([point(), point()].into_iter()));
            let cells = (rect.low[0] as i32..=rect.high[0] as i32)
                .flat_map(|x| (rect.low[1] as i32..=rect.high[1] as i32).map(move |y| [x, y].map(f64::from)));
            with_norm!(kind, norm => {
                let greatest = cells.map(|p| norm.between(a, p) - norm.between(b, p)).fold(f64::MIN, f64::max);
                assert!(norm.excess(a, b, &rect) >= greatest - 1e-12, "{kind:?} {a:?} {b:?} {rect:?}");
                assert!(kind != NormKind::Taxicab || norm.excess(a, b, &rect) == greatest);
            });
        }
    }
}
