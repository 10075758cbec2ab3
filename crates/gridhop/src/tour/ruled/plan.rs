//! Picks the least machinery that some rules need.

use super::locks::Locks;
use super::{in_order, search};
use crate::error::Error;
use crate::geometry::Point;
use crate::limits;
use crate::route::Planner;
use crate::tour::answer::Tour;
use crate::tour::costs::Costs;
use crate::tour::ends::Ends;
use crate::tour::no_tour::NoTour;
use crate::tour::options::TourOptions;
use crate::tour::rules::{TourRules, check_order};

impl Planner {
    /// A [`tour`](Self::tour) that obeys `rules`. Its bound and its proof speak of the problem with them, and
    /// whenever the search stops, its answer can be played. A loop without a start begins with whichever target is best.
    ///
    /// # Errors
    /// Also if the rules name a target or a teleport that does not exist, or run in a [circle](TourRules::circle);
    /// past [`limits::RULED_TARGETS`] or
    /// [`limits::NETWORKS_TO_UNLOCK`]; and if a limit of `options` comes
    /// before a tour and before the proof that there is none, which can happen only where some steps have no way.
    ///
    /// ```
    /// use gridhop::{Ends, Moves, Planner, Point, TourOptions, TourRules, World};
    ///
    /// let mut builder = World::builder(Moves::Orthogonal);
    /// builder.waypoint((100, 1), 5.0)?;
    /// let planner = Planner::new(builder.build()?);
    /// let targets = [Point::new(100, 80), Point::new(180, 0)];
    /// let (ends, mut rules) = (Ends::free().starting_at((0, 0)), TourRules::new());
    /// rules.unlock_on_visit([]).stay(1, 30.0);
    /// let tour = planner.tour_with_rules(&targets, ends, &rules, TourOptions::new())??;
    /// // It walks by way of the waypoint to one target, and travels back to the waypoint for the other.
    /// assert_eq!((tour.cost(), tour.unlocks().len()), (101.0 + 79.0 + 5.0 + 81.0 + 30.0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tour_with_rules(
        &self,
        targets: &[Point],
        ends: Ends,
        rules: &TourRules,
        mut options: TourOptions<'_>,
    ) -> Result<Result<Tour, NoTour>, Error> {
        if !rules.in_order || targets.len() > limits::OPEN_TARGETS {
            Costs::check_count(self.world(), targets.len())?;
        }
        self.check_all(targets.iter().chain(&ends.start).chain(&ends.end))?;
        rules.check(targets.len(), Some(self.world()))?;
        let precedence = rules.precedence(targets.len());
        check_order(&precedence)?;
        options.batch.reporter.stays = rules.total_stay();

        let locks = Locks::new(self.world(), rules);
        let is_all_open = locks.is_all_open_from(ends.start);
        let ends_elsewhere = rules.other_ends.iter().any(|(&target, &end)| end != targets[target]);
        let mut detours = Vec::new();
        let mut answer = if is_all_open && rules.in_order {
            in_order::follow(self, targets, ends, rules, &mut options.batch.reporter)?
        } else if is_all_open && precedence.is_empty() && !ends_elsewhere {
            self.tour_with_stays(targets, ends, rules, options)?.map_err(NoTour::Unreachable)
        } else {
            let locks = (!is_all_open).then_some(&locks);
            search::Question { targets, ends, rules, precedence: &precedence, locks }.answer(
                self,
                options,
                &mut detours,
            )?
        };
        if let Ok(tour) = &mut answer {
            let first = ends.start.or(tour.order().first().map(|&target| targets[target]));
            locks.note_unlocks(tour, &detours, first);
        }
        Ok(answer)
    }
}
