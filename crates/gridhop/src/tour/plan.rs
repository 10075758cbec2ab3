//! The four steps of a tour in a world.

use std::time::Duration;

use web_time::Instant;

use super::answer::Tour;
use super::costs::{Costs, order_without_a_table};
use super::ends::Ends;
use super::legs::{self, Follower};
use super::options::TourOptions;
use super::rules::TourRules;
use super::visits::Visits;
use crate::drafts::Drafts;
use crate::error::Error;
use crate::geometry::Point;
use crate::order::{NoWay, Solution};
use crate::route::{Answer, Planner, Unreachable};

impl Planner {
    /// The best order in which to visit every target that can be found within the limits of
    /// `options`, with a proven lower bound. It returns as soon as it has a proof.
    ///
    /// Passing a point again is allowed. Where there are links, stations or maps, or waypoints and a
    /// layer without fast travel, it first computes the [`matrix`](Self::matrix) of the targets, at 8
    /// bytes an entry, unless the time limit leaves no room for that. Otherwise memory grows in step with their number.
    ///
    /// # Errors
    /// Also if there are more targets than [`limits::TARGETS`](crate::limits::TARGETS); or, where it needs no
    /// matrix, than [`limits::OPEN_TARGETS`](crate::limits::OPEN_TARGETS). Or if memory has no room for a matrix
    /// that it cannot do without.
    ///
    /// ```
    /// use gridhop::{Ends, Moves, Planner, Point, TourOptions, World};
    ///
    /// let planner = Planner::new(World::builder(Moves::Diagonal).build()?);
    /// let targets = [Point::new(2, 3), Point::new(3, 2)];
    /// let tour = planner.tour(&targets, Ends::free().starting_at((1, 0)), TourOptions::new())??;
    /// assert_eq!((tour.cost(), tour.order(), tour.is_optimal()), (3.0, &[1, 0][..], true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tour(
        &self,
        targets: &[Point],
        ends: Ends,
        mut options: TourOptions<'_>,
    ) -> Result<Answer<Tour>, Error> {
        let drafts = std::mem::take(&mut options.drafts);
        self.tour_with_stays(targets, ends, &TourRules::new(), Instant::now(), &mut options, drafts)
    }

    /// Of the `rules`, it heeds only the stays, which cost the same in any order.
    pub(super) fn tour_with_stays(
        &self,
        targets: &[Point],
        ends: Ends,
        rules: &TourRules,
        began: Instant,
        options: &mut TourOptions<'_>,
        mut drafts: Drafts<Tour>,
    ) -> Result<Answer<Tour>, Error> {
        Costs::check_count(self.world(), targets.len())?;
        self.check_all(targets.iter().chain(&ends.start).chain(&ends.end))?;

        let visits = Visits::new(targets, ends);
        let (sites, batch) = (&visits.sites[..], options.effort(began, Duration::ZERO));
        let costs = Costs::in_time(self, sites, batch, &mut options.batch)?;
        let effort = options.effort(began, legs::time_to_follow(self, sites));
        let is_overstated = costs.is_none();
        let follow = |solution: Solution| {
            let mut follower = Follower::new(self, rules, ends);
            follower.is_overstated = is_overstated;
            for target in visits.targets_along(&solution.order) {
                follower.visit(target, [targets[target]; 2]);
            }
            follower.finish(&solution)
        };
        let mut drafts = drafts.made_from(|solution| follow(solution).ok());
        let costs = match costs {
            Some(costs) => costs,
            None => {
                let question = (sites, visits.to_order, visits.outer_sites);
                match order_without_a_table(
                    self,
                    question,
                    effort,
                    &mut options.batch,
                    drafts.made_from(Some),
                )? {
                    Some(solution) => return follow(solution).map(Ok),
                    None => Costs::between(self, sites, &mut options.batch)?,
                }
            }
        };
        let solution = match costs.order(
            visits.to_order,
            visits.outer_sites,
            effort,
            &mut options.batch.reporter,
            drafts,
        ) {
            Ok(solution) => solution,
            Err(NoWay { from, to, mutual }) => {
                return Ok(Err(Unreachable::new(self.world(), sites[from], sites[to], mutual)));
            }
        };
        drop(costs);
        follow(solution).map(Ok)
    }
}
