//! From a course to its solution, by the methods that suit it.

use std::sync::atomic::AtomicBool;

use web_time::Instant;

use super::best::Best;
use super::construct::{as_wished, downhill, nearest_first, unlocking_first};
use super::course::{Closure, Course, Passage, Walks};
use super::gathering::gathered;
use super::obstacle::{self, Obstacle};
use super::sequence::without_idle_detours;
use super::twin::{Hint, solve_as_plain};
use super::{schedule, subsets};
use crate::drafts::Drafts;
use crate::order::clock::Clock;
use crate::order::schedule::Effort;
use crate::order::solve::Solution;
use crate::progress::Reporter;

/// Up to this many visits, the best order is found whatever the limits, unless many hubs or stops make steps slow.
const MOST_VISITS_TO_SETTLE: usize = 12;
const MOST_WORK_PER_STEP_TO_SETTLE: u64 = 16;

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
    mut drafts: Drafts<Solution<Passage>>,
) -> Result<Solution<Passage>, Failure> {
    match solve_as_plain(course, effort, reporter, &mut drafts) {
        Some(solution) => Ok(solution),
        None => search(course, &hint(reporter), effort, reporter, drafts),
    }
}

fn search(
    course: &Course,
    hint: &Hint,
    effort: Effort,
    reporter: &mut Reporter,
    mut drafts: Drafts<Solution<Passage>>,
) -> Result<Solution<Passage>, Failure> {
    let (best, never) = (Best::new(course), AtomicBool::new(false));
    let is_small = course.start() <= MOST_VISITS_TO_SETTLE
        && course.travel.work_per_step() <= MOST_WORK_PER_STEP_TO_SETTLE;
    let most_score =
        course.choice.as_ref().map_or(Some(0), |choice| obstacle::most_score_within_reach(course, choice));
    if let Some(most) = most_score.filter(|_| course.has_budget()) {
        best.lower_score_bound(most);
    }
    if let Some(choice) = course.choice.as_ref().filter(|_| most_score.is_some()) {
        best.offer(&gathered(course, choice, false, &mut Clock::new(u64::MAX, None, &never)));
    }
    // Chains between rides have no order, so a hub would hide gates that order everything.
    let wants_hub =
        course.choice.is_some() && course.precedence.gates.len() + 1 < course.targets && !is_small;
    let walks = (wants_hub && most_score.is_some())
        .then(|| with_clock(&best, effort.deadline, reporter, |clock| Walks::of(course, clock)))
        .flatten();
    let with_hub = walks.as_ref().map(|walks| walks.course(course));
    let closure = Closure::new(with_hub.as_ref().unwrap_or(course));
    let check = |order: &[Passage]| {
        let find = || obstacle::find(course, order, |a, b| closure.precedes(a, b));
        (!best.is_playable()).then(find).flatten().map(Failure::Impossible).map_or(Ok(()), Err)
    };
    if most_score.is_none() {
        return check(&[]).and(Err(Failure::Impossible(Obstacle::NoOrder)));
    }
    if !hint.wish.is_empty() {
        best.offer(&as_wished(course, &hint.wish));
        best.offer(&as_wished(course, &hint.wish.iter().rev().copied().collect::<Vec<_>>()));
        // What cannot be reached at all is found sooner than another order.
        check(&[])?;
    }
    // The time limit counts only once there is a playable order.
    let deadline = effort.deadline.filter(|_| best.is_playable());
    with_clock(&best, deadline, reporter, |clock| offer_first_orders(course, &best, clock));
    let overran = hint.overran.unwrap_or_else(|| effort.is_overdue());
    check(&best.order())?;
    best.raise_bound(hint.bound);
    if is_small {
        subsets::search(
            course,
            &best,
            &vec![0.0; course.visits.len()],
            usize::MAX,
            &mut Clock::new(u64::MAX, None, &never),
        );
    } else {
        let drafts = drafts.made_from(|()| Some(draft_of(course, &best)));
        schedule::run(course, &best, &closure, effort, reporter, drafts);
    }
    check(&best.order())?;
    if !best.is_playable() {
        return Err(if best.is_proven() {
            Failure::Impossible(Obstacle::NoOrder)
        } else {
            Failure::Undecided
        });
    }
    let (optimal, exact) = (best.is_proven(), best.bound() >= best.length());
    Ok(Solution { optimal, exact, overran, ..draft_of(course, &best) })
}

/// The best order must be playable.
fn draft_of(course: &Course, best: &Best) -> Solution<Passage> {
    let order = without_idle_detours(course, best.order());
    let [cost, lower_bound] = [course.length_of(&order), best.bound()].map(|length| length / course.per_cost);
    let score_bound = course.has_budget().then(|| best.score_bound());
    Solution { score_bound, ..Solution::draft(order, cost, lower_bound) }
}

/// Gives `job` a clock that reports progress, and that the caller can stop.
fn with_clock<T>(
    best: &Best,
    deadline: Option<Instant>,
    reporter: &mut Reporter,
    job: impl FnOnce(&mut Clock) -> T,
) -> T {
    let (stop, mut poll) = (AtomicBool::new(false), || reporter.wants_stop(|| best.progress()));
    let mut clock = Clock::new(u64::MAX, deadline, &stop);
    clock.poll = Some(&mut poll);
    job(&mut clock)
}

fn offer_first_orders(course: &Course, best: &Best, clock: &mut Clock) {
    /// Up to this many visits, an order by nearest neighbours takes no time to speak of.
    const FEW: usize = 2000;
    if let Some(choice) = &course.choice {
        best.offer(&gathered(course, choice, true, clock));
    }
    if !best.is_playable() || course.required <= FEW {
        best.offer(&nearest_first(course, |_| 0, clock));
    }
    if !best.is_playable() {
        best.offer(&downhill(course, clock));
    }
    if course.start() > course.targets && course.required > 0 && !course.precedence.is_empty() {
        best.offer(&unlocking_first(course, best.order(), FEW));
    }
}
