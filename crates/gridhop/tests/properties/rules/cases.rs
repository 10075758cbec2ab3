//! Random questions for a tour with rules.

use gridhop::{Ends, Error, NoTour, Planner, Point, Teleport, Tour, TourOptions, TourRules, World, textbook};
use rand::RngExt;

use super::order::OrderRules;
use crate::tours::ends_of;
use crate::worlds::Sample;

pub struct Case {
    pub seed: u64,
    pub world: World,
    /// Where each visit begins and ends.
    pub visits: Vec<[Point; 2]>,
    pub either_way: bool,
    pub order_rules: OrderRules,
    /// With unlocking, the teleports that are open from the start.
    pub open: Option<Vec<usize>>,
    pub start: Option<Point>,
    /// Never that of a closed tour.
    pub end: Option<Point>,
    pub closed: bool,
}

impl Case {
    /// So many targets, with any rules and any ends.
    pub fn new(seed: u64, mut sample: Sample, targets: usize) -> Self {
        let order_rules = OrderRules::random(targets, &mut sample.rng);
        let [elsewhere, open_share] = [0; 2].map(|_| if sample.rng.random_bool(0.35) { 0.3 } else { 0.0 });
        let mut visit = || {
            let entry = sample.point();
            [entry, if sample.rng.random_bool(elsewhere) { sample.point() } else { entry }]
        };
        let visits = (0..targets).map(|_| visit()).collect();
        let closed = sample.rng.random_bool(0.3);
        let [start, end] = [0.6, if closed { 0.0 } else { 0.4 }]
            .map(|chance| sample.rng.random_bool(chance).then(|| sample.point()));
        let Sample { world, mut rng, .. } = sample;
        let open = rng
            .random_bool(0.7)
            .then(|| (0..world.teleports().len()).filter(|_| rng.random_bool(open_share)).collect());
        Self { seed, world, visits, either_way: rng.random(), order_rules, open, start, end, closed }
    }

    fn question(&self) -> (Vec<Point>, Ends, TourRules) {
        let mut rules = self.order_rules.to_rules();
        // Some visits that end where they begin say so.
        for (target, &[entry, exit]) in self.visits.iter().enumerate() {
            if exit != entry || target % 3 == 0 {
                rules.ends_at(target, exit);
            }
        }
        if self.either_way {
            rules.either_way();
        }
        if let Some(open) = &self.open {
            rules.unlock_on_visit(open.clone());
        }
        let targets = self.visits.iter().map(|&[entry, _]| entry).collect();
        (targets, ends_of([self.start, self.end], self.closed), rules)
    }

    pub fn plan(&self, options: TourOptions) -> Result<Result<Tour, NoTour>, Error> {
        let (targets, ends, rules) = self.question();
        Planner::new(self.world.clone()).tour_with_rules(&targets, ends, &rules, options)
    }

    pub fn least_cost(&self) -> Option<f64> {
        let (targets, ends, rules) = self.question();
        textbook::tour_search(&self.world, &targets, ends, &rules).unwrap()
    }

    pub fn best_score(&self) -> Option<f64> {
        let (targets, ends, rules) = self.question();
        textbook::score_search(&self.world, &targets, ends, &rules).unwrap()
    }

    /// The least cost from one point to another, while these teleports are locked.
    pub fn least_cost_between(&self, from: Point, to: Point, locked: &[usize]) -> Option<f64> {
        let mut rules = TourRules::new();
        rules.unlock_on_visit((0..self.world.teleports().len()).filter(|number| !locked.contains(number)));
        textbook::tour_search(&self.world, &[], Ends::free().starting_at(from).ending_at(to), &rules).unwrap()
    }

    /// The ways in which a visit may be done.
    pub fn passages(&self, target: usize) -> Vec<[Point; 2]> {
        let [entry, exit] = self.visits[target];
        [[entry, exit], [exit, entry]][..=usize::from(self.either_way)].to_vec()
    }

    /// The teleports that are locked before the tour begins.
    pub fn locked(&self) -> Vec<usize> {
        let Some(open) = &self.open else { return Vec::new() };
        let is_locked =
            |(number, teleport): &(usize, Teleport)| teleport.entrance().is_none() && !open.contains(number);
        self.world.teleports().enumerate().filter(is_locked).map(|(number, _)| number).collect()
    }
}

/// Options under which a search always does the same.
pub fn limited_to<'a>(work: u64) -> TourOptions<'a> {
    TourOptions::new().no_time_limit().work_limit(work).threads(1)
}
