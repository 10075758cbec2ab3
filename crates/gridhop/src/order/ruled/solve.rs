//! From a course to its solution, by the methods that suit it.

use std::sync::atomic::AtomicBool;

use super::best::Best;
use super::construct::{as_wished, downhill, nearest_first, unlocking_first};
use super::course::{Closure, Course, Passage};
use super::obstacle::{self, Obstacle};
use super::sequence::without_idle_detours;
use super::twin::{Hint, solve_as_plain};
use super::{schedule, subsets};
use crate::order::clock::Clock;
use crate::order::schedule::Effort;
use crate::order::solve::Solution;
use crate::progress::Reporter;

/// Up to this many visits, the best order is found whatever the limits.
const MOST_VISITS_TO_SETTLE: usize = 12;

pub(crate) enum Failure {
    Impossible(Obstacle),
    /// A limit came before a playable order, and before the proof that there is none.
    Undecided,
}

pub(crate) fn solve(
    course: &Course,
    hint: impl FnOnce(&mut Reporter) -> Hint,
    effort: Effort,
    reporter: &mut Reporter,
) -> Result<Solution<Passage>, Failure> {
    match solve_as_plain(course, effort, reporter) {
        Some(solution) => Ok(solution),
        None => search(course, &hint(reporter), effort, reporter),
    }
}

fn search(
    course: &Course,
    hint: &Hint,
    effort: Effort,
    reporter: &mut Reporter,
) -> Result<Solution<Passage>, Failure> {
    let (best, closure) = (Best::new(course), Closure::new(course));
    offer_first_orders(course, hint, &best);
    let overran = hint.overran.unwrap_or_else(|| effort.is_overdue());
    let obstacle = || obstacle::find(course, &best.order(), |first, second| closure.precedes(first, second));
    if let Some(obstacle) = (!best.is_playable()).then(obstacle).flatten() {
        return Err(Failure::Impossible(obstacle));
    }
    best.raise_bound(hint.bound);
    if course.start() <= MOST_VISITS_TO_SETTLE {
        let never = AtomicBool::new(false);
        subsets::search(
            course,
            &best,
            &vec![0.0; course.visits.len()],
            usize::MAX,
            &mut Clock::new(u64::MAX, None, &never),
        );
    } else if !best.is_proven() {
        schedule::run(course, &best, &closure, effort, reporter);
    }
    if !best.is_playable() {
        let obstacle = obstacle().or(best.is_proven().then_some(Obstacle::NoOrder));
        return Err(obstacle.map_or(Failure::Undecided, Failure::Impossible));
    }
    let order = without_idle_detours(course, best.order());
    let [cost, lower_bound] = [course.length_of(&order), best.bound()].map(|length| length / course.per_cost);
    Ok(Solution {
        order,
        cost,
        lower_bound,
        optimal: best.is_proven(),
        exact: best.bound() >= best.length(),
        overran,
    })
}

fn offer_first_orders(course: &Course, hint: &Hint, best: &Best) {
    /// Up to this many visits, an order by nearest neighbours takes no time to speak of.
    const FEW: usize = 2000;
    if !hint.wish.is_empty() {
        best.offer(&as_wished(course, &hint.wish));
        best.offer(&as_wished(course, &hint.wish.iter().rev().copied().collect::<Vec<_>>()));
    }
    if !best.is_playable() || course.required <= FEW {
        best.offer(&nearest_first(course, |_| 0));
    }
    if !best.is_playable() {
        best.offer(&downhill(course));
    }
    if course.start() > course.required && course.required > 0 && !course.precedence.is_empty() {
        best.offer(&unlocking_first(course, best.order(), FEW));
    }
}
