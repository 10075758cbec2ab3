//! Picks the least machinery that some rules need.

use web_time::Instant;

use super::locks::Locks;
use super::{in_order, search, shortlist};
use crate::error::Error;
use crate::geometry::Point;
use crate::limits;
use crate::route::Planner;
use crate::tour::answer::Tour;
use crate::tour::costs::Costs;
use crate::tour::ends::Ends;
use crate::tour::excess::explained;
use crate::tour::no_tour::NoTour;
use crate::tour::options::TourOptions;
use crate::tour::rules::{TourRules, check_order, check_ruled_count};
use crate::tour::selection::{Part, Selection, clash_error};

impl Planner {
    /// A [`tour`](Self::tour) that obeys `rules`. Its bound and its proof speak of the problem with them, and
    /// whenever the search stops, its answer can be played. A loop without a start begins with whichever target is best.
    ///
    /// # Errors
    /// Also if the rules name a target or a teleport that does not exist, run in a [circle](TourRules::circle),
    /// or [clash](TourRules::clash); past [`limits::RULED_TARGETS`] or
    /// [`limits::NETWORKS_TO_UNLOCK`]; and if a limit of `options` comes
    /// before a tour and before the proof that there is none, which can happen only where some steps have no way,
    /// or a choice is hard to meet, as with a budget that is barely enough.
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
        let (began, count) = (Instant::now(), targets.len());
        if !rules.in_order || count > limits::OPEN_TARGETS {
            Costs::check_count(self.world(), count)?;
        }
        self.check_all(targets.iter().chain(&ends.start).chain(&ends.end))?;
        rules.check(count, Some(self.world()))?;
        let precedence = rules.precedence(count);
        check_order(&precedence)?;

        let locks = Locks::new(self.world(), rules);
        let is_all_open = locks.is_all_open_from(ends.start);
        let ends_elsewhere = rules.other_ends.iter().any(|(&target, &end)| end != targets[target]);
        let with_unlocks = |(mut tour, detours): (Tour, Vec<usize>)| {
            let first = ends.start.or(tour.order().first().map(|&target| targets[target]));
            locks.note_unlocks(&mut tour, &detours, first);
            tour
        };
        let (mut detours, mut drafts) = (Vec::new(), std::mem::take(&mut options.drafts));
        let drafts = drafts.made_from(|draft| Some(with_unlocks(draft)));
        let answer = explained(rules, drafts, |rules, mut drafts| {
            let mut selection = Selection::new(rules, &precedence, []).map_err(clash_error)?;
            let is_simple = is_all_open && selection.takes_all();
            options.batch.reporter.stays = rules.total_stay();
            if is_simple && rules.in_order {
                return in_order::follow(self, targets, ends, rules, &mut options.batch.reporter);
            } else if is_simple && precedence.is_empty() && !ends_elsewhere {
                let drafts = drafts.made_from(|tour| Some((tour, Vec::new())));
                return Ok(self
                    .tour_with_stays(targets, ends, rules, began, &mut options, drafts)?
                    .map_err(NoTour::Unreachable));
            }
            check_ruled_count(count)?;
            if !ends_elsewhere && selection.parts.contains(&Part::Optional) {
                shortlist::narrow(self, targets, ends, is_all_open, &mut selection, &mut options.batch)?;
            }
            if let Some(member) = selection.lost_group() {
                return Ok(Err(NoTour::NoMember { member }));
            }
            let (precedence, selection, locks) = (&precedence, &selection, (!is_all_open).then_some(&locks));
            let question = search::Question { targets, ends, rules, precedence, selection, locks };
            question.answer(self, began, &mut options, &mut detours, drafts)
        })?;
        Ok(answer.map(|tour| with_unlocks((tour, detours))))
    }
}
