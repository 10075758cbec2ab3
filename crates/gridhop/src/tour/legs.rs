//! The last step: the walks, teleports and stays that follow an order.

use std::time::Duration;

use web_time::Instant;

use super::answer::Tour;
use super::ends::Ends;
use super::rules::TourRules;
use crate::error::Error;
use crate::geometry::Point;
use crate::order::Solution;
use crate::route::{Legs, Planner, Worker};
use crate::world::{Teleport, World};

/// Writes a tour down, step by step. Each place must be within reach of the one before.
pub(super) struct Follower<'a> {
    world: &'a World,
    worker: Worker<'a>,
    /// If the planner's world has only some of the teleports, their real numbers.
    pub numbers: Option<&'a [u32]>,
    rules: &'a TourRules,
    ends: Ends,
    /// Where the tour began, and where it is.
    first: Option<Point>,
    here: Option<Point>,
    /// Those that the solver knows nothing of.
    pub stays: f64,
    /// Whether the solver's cost may be more than that of the legs.
    pub is_overstated: bool,
    pub legs: Legs,
    order: Vec<usize>,
    arrivals: Vec<usize>,
}

impl<'a> Follower<'a> {
    pub fn new(planner: &'a Planner, rules: &'a TourRules, ends: Ends) -> Self {
        let (legs, order, arrivals) = Default::default();
        let (first, here) = (ends.start, ends.start);
        Self {
            world: planner.world(),
            worker: planner.worker().uncounted(),
            numbers: None,
            rules,
            ends,
            first,
            here,
            stays: rules.total_stay(),
            is_overstated: false,
            legs,
            order,
            arrivals,
        }
    }

    /// Goes to the nearest of `goals`.
    pub fn go_to(&mut self, goals: &[Point]) {
        let Some(from) = self.here else {
            return (self.first, self.here) = (Some(goals[0]), Some(goals[0]));
        };
        if !goals.contains(&from) {
            let done = self.legs.len();
            let goal =
                self.worker.add_legs(from, goals, &mut self.legs).expect("the order has a finite cost");
            self.numbers.inspect(|numbers| self.legs.renumber(done, numbers));
            self.here = Some(goals[goal]);
        }
    }

    pub fn here(&self) -> Point {
        self.here.expect("the tour has begun")
    }

    /// Takes a waypoint, or rides to a station.
    pub fn ride(&mut self, number: usize, teleport: Teleport) {
        if self.here() != teleport.exit() {
            self.legs.add_teleport([self.here(), teleport.exit()], teleport.cost(), number);
            self.here = Some(teleport.exit());
        }
    }

    /// Goes to `entry`, and does the visit.
    pub fn visit(&mut self, target: usize, [entry, exit]: [Point; 2]) {
        self.go_to(&[entry]);
        self.order.push(target);
        self.arrivals.push(self.legs.len());
        let stay = self.rules.stay_at(target);
        if stay > 0.0 || exit != entry {
            self.legs.add_stay([entry, exit], stay, target);
            self.here = Some(exit);
        }
    }

    /// Goes on to the end.
    pub fn finish<T>(mut self, solution: &Solution<T>) -> Result<Tour, Error> {
        if let Some(end) = if self.ends.closed { self.first } else { self.ends.end } {
            self.go_to(&[end]);
        }
        let (cost, stays) = (self.legs.cost(), self.stays);
        let is_whole =
            || self.rules.stays.is_empty() && self.numbers.is_none() && self.world.has_whole_costs();
        let excess = cost - stays - solution.cost;
        debug_assert!(
            if self.is_overstated { excess } else { excess.abs() }
                <= if is_whole() { 0.0 } else { 1e-9 * cost },
            "legs that cost {cost} do not suit {}",
            solution.cost
        );
        let mut tour = Tour::new(self.order, cost, stays, solution)?;
        (tour.legs, tour.arrivals) = (self.legs, self.arrivals);
        Ok(tour)
    }
}

/// About how long it will take to follow an order of `sites`, judging by a few queries.
pub(super) fn time_to_follow(planner: &Planner, sites: &[Point]) -> Duration {
    const SAMPLES: usize = 8;
    if sites.len() < 100 {
        return Duration::ZERO;
    }
    let (mut worker, mut spent) = (planner.worker().uncounted(), Vec::new());
    // The first query also makes the searches' memory.
    worker.length(sites[0], sites[1]);
    for &from in sites.iter().step_by(sites.len() / SAMPLES).take(SAMPLES) {
        let distance = |to: &&Point| {
            (
                to.key() == from.key(),
                to.layer() != from.layer(),
                ((to.x() - from.x()).abs() + (to.y() - from.y()).abs()).to_bits(),
            )
        };
        let (nearest, began) = (*sites.iter().min_by_key(distance).expect("there are sites"), Instant::now());
        worker.length(from, nearest);
        spent.push(began.elapsed());
    }
    // A tour's legs are longer than those to the nearest site. The median is safe from a coarse clock's tick.
    spent.sort_unstable();
    spent[SAMPLES / 2] * 3 * sites.len() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Moves;
    use crate::world::World;

    #[test]
    fn a_stop_where_the_walker_stands_takes_no_leg() {
        let planner = Planner::new(World::builder(Moves::default()).build().unwrap());
        let stops = [(0, 0), (3, 0), (3, 0), (3, 4)].map(Point::from);
        let rules = TourRules::new();
        let mut follower = Follower::new(&planner, &rules, Ends::free().returning());
        stops.into_iter().enumerate().for_each(|(target, stop)| follower.visit(target, [stop; 2]));
        let tour = follower.finish(&Solution::<usize>::exact(Vec::new(), 14.0)).unwrap();
        assert_eq!(tour.legs.iter().map(|leg| leg.cost()).collect::<Vec<_>>(), [3.0, 4.0, 7.0]);
        assert_eq!(tour.arrivals, [0, 1, 1, 2]);
    }
}
