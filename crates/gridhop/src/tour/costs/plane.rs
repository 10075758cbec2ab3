//! Lengths that follow from coordinates, so that no table is needed.

use multiversion::multiversion;

use super::measure::{CityMetric, Measure};
use crate::geometry::{Forest, Item, Moves, Norm, Point, Units, Zone, with_norm};
use crate::order::{Lengths, MOST_TERMINALS_TO_PROVE, are_whole};

#[derive(Clone)]
pub(in crate::tour) struct Plane {
    pub(super) points: Vec<[f64; 2]>,
    pub(super) zones: Vec<Zone>,
    pub(super) measure: Measure,
    /// For each point, the length of getting there from anywhere, which may be infinite.
    by_waypoint: Option<Vec<f64>>,
    per_cost: f64,
    whole: bool,
}

impl Plane {
    pub fn of_cities(points: Vec<[f64; 2]>, metric: CityMetric) -> Self {
        let (zones, measure) = (vec![0; points.len()], Measure::City(metric));
        Self { points, zones, measure, by_waypoint: None, per_cost: 1.0, whole: true }
    }

    pub fn on_open_ground(
        moves: Moves,
        units: Units,
        sites: &[Point],
        by_waypoint: Option<Vec<f64>>,
    ) -> Self {
        let points: Vec<_> = sites.iter().map(|&site| moves.project(site)).collect();
        let (zones, measure) =
            (sites.iter().map(|&site| moves.zone(site)).collect(), Measure::Walk(units.norm(moves)));
        // Points on one line may be whole distances apart under any rule. That matters only to a proof.
        let is_whole_from =
            |from: usize| points[..from].iter().all(|&to| measure.between(points[from], to).fract() == 0.0);
        let walks_are_whole = measure.is_whole()
            || points.len() <= MOST_TERMINALS_TO_PROVE && (0..points.len()).all(is_whole_from);
        let whole = walks_are_whole && by_waypoint.as_deref().is_none_or(are_whole);
        Self { points, zones, measure, by_waypoint, per_cost: units.per_cost, whole }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn walks_from(norm: impl Norm, plane: &Plane, from: usize, row: &mut [f64]) {
    let (origin, own_zone) = (plane.points[from], plane.zones[from]);
    for ((length, &point), &zone) in row.iter_mut().zip(&plane.points).zip(&plane.zones) {
        let walk = norm.between(origin, point);
        *length = if zone == own_zone { walk } else { f64::INFINITY };
    }
}

impl Lengths for Plane {
    type Spot = [f64; 2];

    #[inline(always)]
    fn length(&self, from: usize, to: usize) -> f64 {
        let walk = self.measure.between(self.points[from], self.points[to]);
        let walk = if self.zones[from] == self.zones[to] { walk } else { f64::INFINITY };
        self.by_waypoint.as_ref().map_or(walk, |lengths| lengths[to].min(walk))
    }

    fn fill_row(&self, from: usize, row: &mut [f64]) {
        let (Measure::Walk(kind), None) = (self.measure, &self.by_waypoint) else {
            return row.iter_mut().enumerate().for_each(|(to, length)| *length = self.length(from, to));
        };
        with_norm!(kind, norm => walks_from(norm, self, from, row));
    }

    fn spot(&self, site: usize) -> [f64; 2] {
        self.points[site]
    }

    /// Without waypoints, the sites of any tour share a zone.
    #[inline(always)]
    fn between_spots(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.measure.between(a, b)
    }

    fn per_cost(&self) -> f64 {
        self.per_cost
    }

    fn is_whole(&self) -> bool {
        self.whole
    }

    /// Rounding to the nearest can cost a way 1; rounding up cannot.
    fn loss_by_skipping(&self) -> Option<f64> {
        use CityMetric::{Manhattan, Maximum, Rounded};
        Some(f64::from(matches!(self.measure, Measure::City(Rounded | Manhattan | Maximum))))
    }

    fn is_directed(&self) -> bool {
        self.by_waypoint.is_some()
    }

    /// Those that no waypoint leads to come first.
    fn stages(&self, targets: usize) -> Vec<usize> {
        let stage =
            |target: usize| self.by_waypoint.as_ref().is_some_and(|lengths| lengths[target].is_finite());
        (0..targets).map(|target| usize::from(stage(target))).collect()
    }

    /// The order of a k-d tree's leaves.
    fn layout(&self, targets: usize) -> Vec<u32> {
        let items = (0..targets as u32).map(|id| Item { at: self.points[id as usize], id }).collect();
        let mut order = Forest::new(items, |id| self.zones[id as usize]).1;
        order.retain(|&id| id != Forest::UNUSED);
        order
    }

    /// The layout is short already.
    fn shorten(&self, _before: Option<usize>, _stage: &mut [usize]) {}

    fn dearest_arrivals(&self, _origins: impl Iterator<Item = usize>) -> Vec<f64> {
        self.by_waypoint.clone().expect("only waypoints make a plane directed")
    }

    /// Walking alone.
    fn without_directions(&self) -> Option<Self> {
        let is_one_zone = self.zones.iter().all(|&zone| zone == self.zones[0]);
        is_one_zone.then(|| Self { by_waypoint: None, ..self.clone() })
    }
}
