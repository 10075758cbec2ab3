use crate::geometry::{Euclidean, Norm, NormKind, with_norm};
use crate::lanes::greater;

/// TSPLIB's ways to make a whole cost of two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CityMetric {
    /// `EUC_2D`: the straight distance, rounded to the nearest.
    Rounded,
    /// `CEIL_2D`: the straight distance, rounded up.
    RoundedUp,
    /// `ATT`: the straight distance over √10, rounded up.
    PseudoEuclidean,
    /// `MAN_2D`: `dx + dy`, rounded to the nearest.
    Manhattan,
    /// `MAX_2D`: `max(dx, dy)`, rounded to the nearest.
    Maximum,
}

/// The length between two points of a plane.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Walk(NormKind),
    City(CityMetric),
}

impl Measure {
    /// It never shrinks as `dx` or `dy` grows in size, so the gaps to a box give a lower bound.
    #[inline(always)]
    pub fn length(self, dx: f64, dy: f64) -> f64 {
        // By casts, since `round` and `ceil` are calls on the oldest x86-64.
        let nearest = |length: f64| (length + 0.5) as i64 as f64;
        let up = |length: f64| (length as i64 + i64::from((length as i64 as f64) < length)) as f64;
        match self {
            Self::Walk(kind) => with_norm!(kind, norm => norm.length(dx, dy)),
            Self::City(CityMetric::Rounded) => nearest(Euclidean.length(dx, dy)),
            Self::City(CityMetric::RoundedUp) => up(Euclidean.length(dx, dy)),
            Self::City(CityMetric::PseudoEuclidean) => up(((dx * dx + dy * dy) / 10.0).sqrt()),
            Self::City(CityMetric::Manhattan) => nearest(dx.abs() + dy.abs()),
            Self::City(CityMetric::Maximum) => nearest(greater(dx.abs(), dy.abs())),
        }
    }

    #[inline(always)]
    pub fn between(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.length(a[0] - b[0], a[1] - b[1])
    }

    /// Whether it is whole between any two points of a zone.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::City(_) | Self::Walk(NormKind::Taxicab | NormKind::PacedTaxicab(_)))
    }
}
