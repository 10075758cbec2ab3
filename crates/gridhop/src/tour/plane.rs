//! Costs that follow from coordinates, so that no table is needed.

use crate::CityMetric;
use crate::geometry::Zone;
use crate::geometry::{Euclidean, Norm, NormKind, with_norm};
use crate::lanes::greater;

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
            Self::Walk(kind) => with_norm!(kind, N => N::length(dx, dy)),
            Self::City(CityMetric::Rounded) => nearest(Euclidean::length(dx, dy)),
            Self::City(CityMetric::RoundedUp) => up(Euclidean::length(dx, dy)),
            Self::City(CityMetric::PseudoEuclidean) => up(((dx * dx + dy * dy) / 10.0).sqrt()),
            Self::City(CityMetric::Manhattan) => nearest(dx.abs() + dy.abs()),
            Self::City(CityMetric::Maximum) => nearest(greater(dx.abs(), dy.abs())),
        }
    }

    #[inline(always)]
    pub fn between(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.length(a[0] - b[0], a[1] - b[1])
    }
}

#[derive(Clone)]
pub(super) struct Plane {
    pub points: Vec<[f64; 2]>,
    pub zones: Vec<Zone>,
    pub measure: Measure,
    /// For each point, the length of getting there from anywhere, which may be infinite.
    pub waypoints: Option<Vec<f64>>,
}

impl Plane {
    #[inline(always)]
    pub fn length(&self, from: usize, to: usize) -> f64 {
        let walk = self.measure.between(self.points[from], self.points[to]);
        let walk = if self.zones[from] == self.zones[to] { walk } else { f64::INFINITY };
        self.waypoints.as_ref().map_or(walk, |lengths| lengths[to].min(walk))
    }

    pub fn has_whole_lengths(&self) -> bool {
        let mut by_waypoint = self.waypoints.iter().flatten();
        matches!(self.measure, Measure::City(_) | Measure::Walk(NormKind::Taxicab))
            && by_waypoint.all(|length| length.is_infinite() || length.fract() == 0.0)
    }
}
