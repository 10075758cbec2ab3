//! Lengths that follow from coordinates, so that no table is needed.

use super::measure::{CityMetric, Measure};
use crate::geometry::{Forest, Item, Moves, Point, Zone};
use crate::order::{Grain, Lengths};

#[derive(Clone)]
pub(in crate::tour) struct Plane {
    pub(super) points: Vec<[f64; 2]>,
    pub(super) zones: Vec<Zone>,
    measure: Measure,
    /// The length of a walk of distance 1. It is 1 unless there are waypoints, and lengths count in costs.
    pace: f64,
    /// For each point, the length of getting there from anywhere, which may be infinite.
    by_waypoint: Option<Vec<f64>>,
    speed: f64,
    whole: bool,
}

impl Plane {
    pub fn of_cities(points: Vec<[f64; 2]>, metric: CityMetric) -> Self {
        let (zones, measure) = (vec![0; points.len()], Measure::City(metric));
        Self { points, zones, measure, pace: 1.0, by_waypoint: None, speed: 1.0, whole: true }
    }

    pub fn on_open_ground(moves: Moves, speed: f64, sites: &[Point], by_waypoint: Option<Vec<f64>>) -> Self {
        /// Past this many points no proof is tried, and looking at all pairs would take too long.
        const MOST_TO_COMPARE: usize = 6010;
        let points: Vec<_> = sites.iter().map(|&site| moves.project(site)).collect();
        let (zones, measure) =
            (sites.iter().map(|&site| moves.zone(site)).collect(), Measure::Walk(moves.norm()));
        // Points on one line may be whole distances apart under any rule.
        let is_whole_from =
            |from: usize| points[..from].iter().all(|&to| measure.between(points[from], to).fract() == 0.0);
        let whole =
            measure.is_whole() || points.len() <= MOST_TO_COMPARE && (0..points.len()).all(is_whole_from);
        let mut plane = Self { points, zones, measure, pace: 1.0, by_waypoint, speed, whole };
        if let Some(lengths) = plane.by_waypoint.as_mut().filter(|_| whole) {
            let grain = Grain::of(std::iter::once(plane.pace).chain(lengths.iter().copied()), speed);
            grain.make_whole(std::slice::from_mut(&mut plane.pace), speed);
            (plane.speed, plane.whole) = (grain.make_whole(lengths, speed), grain != Grain::Decimal);
        }
        plane
    }

    /// The length of a walk. It never shrinks as `dx` or `dy` grows in size.
    #[inline(always)]
    pub(super) fn walk(&self, [dx, dy]: [f64; 2]) -> f64 {
        self.measure.length(dx, dy) * self.pace
    }
}

impl Lengths for Plane {
    type Spot = [f64; 2];

    #[inline(always)]
    fn length(&self, from: usize, to: usize) -> f64 {
        let (a, b) = (self.points[from], self.points[to]);
        let walk = self.walk([a[0] - b[0], a[1] - b[1]]);
        let walk = if self.zones[from] == self.zones[to] { walk } else { f64::INFINITY };
        self.by_waypoint.as_ref().map_or(walk, |lengths| lengths[to].min(walk))
    }

    fn spot(&self, site: usize) -> [f64; 2] {
        self.points[site]
    }

    /// Without waypoints, the sites of any tour share a zone.
    #[inline(always)]
    fn between_spots(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        self.measure.between(a, b)
    }

    fn speed(&self) -> f64 {
        self.speed
    }

    fn is_whole(&self) -> bool {
        self.whole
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

    fn rough_order(&self, _start: Option<usize>, stages: &[usize]) -> Vec<usize> {
        let mut order: Vec<_> = self.layout(stages.len()).into_iter().map(|target| target as usize).collect();
        order.sort_by_key(|&target| stages[target]);
        order
    }

    fn dearest_arrivals(&self, _origins: impl Iterator<Item = usize>) -> Vec<f64> {
        self.by_waypoint.clone().expect("only waypoints make a plane directed")
    }

    /// Walking alone.
    fn without_directions(&self) -> Option<Self> {
        let is_one_zone = self.zones.iter().all(|&zone| zone == self.zones[0]);
        is_one_zone.then(|| Self { by_waypoint: None, pace: 1.0, ..self.clone() })
    }
}
