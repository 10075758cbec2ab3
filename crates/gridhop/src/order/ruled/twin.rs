//! What the solver of plain tours can do for a course.

use super::course::{Course, Passage};
use crate::drafts::Drafts;
use crate::limits::{self, room};
use crate::order::held_karp::MOST_TARGETS;
use crate::order::model::{CostSource, Problem, Table};
use crate::order::schedule::{Effort, Purpose, effort_for_head_start};
use crate::order::solve::{Solution, solve, solve_large};
use crate::progress::{Progress, Reporter};

/// The answer for a course that is a plain tour in disguise: its steps do not depend on the order, and all have a way.
pub(super) fn solve_as_plain(
    course: &Course,
    effort: Effort,
    reporter: &mut Reporter,
    drafts: &mut Drafts<Solution<Passage>>,
) -> Option<Solution<Passage>> {
    let is_plain = course.travel.stops.is_empty()
        && course.choice.is_none()
        && course.precedence.is_empty()
        && course.visits.iter().all(|visit| !visit.is_reversible);
    if !is_plain || !(MOST_TARGETS + 1..=limits::TARGETS).contains(&course.required) {
        return None;
    }
    let size = if course.is_loop { course.required } else { course.visits.len() };
    let (mut lengths, mut row) = (room::for_items(size * size)?, Vec::new());
    for (from, visit) in course.visits[..size].iter().enumerate() {
        course.travel.ways_from(visit.exit, &mut row);
        let is_unused = |to: usize| to == from || to == course.start() || from == course.end();
        lengths.extend(
            (0..size).map(|to| if is_unused(to) { 0.0 } else { row[course.visits[to].entry as usize] }),
        );
        let is_stopped = size > 1000 && reporter.wants_stop(|| Progress::rows(from, size));
        if is_stopped || lengths[from * size..].iter().any(|length| length.is_infinite()) {
            return None;
        }
    }
    let is_given = |visit: usize| course.visits[visit].entry != course.travel.nowhere;
    if !course.is_loop {
        // The ends' unused entries mirror the used ones, so that a table with no directions stays one.
        for other in 0..size {
            lengths[other * size + course.start()] = lengths[course.start() * size + other];
            lengths[course.end() * size + other] = lengths[other * size + course.end()];
        }
    }
    let table = Table::new(size, lengths, course.per_cost);
    let looped = course.is_loop.then_some(size - 1);
    let [start, end] = [course.start(), course.end()].map(|end| looped.or(is_given(end).then_some(end)));
    let in_passages = |solution: Solution| {
        let inner = looped.into_iter().chain(solution.order.iter().copied());
        let visits = [course.start()].into_iter().chain(inner).chain([course.end()]);
        Some(solution.with_order(visits.map(Passage::through).collect()))
    };
    let problem = Problem::new(&table, looped.unwrap_or(course.required), start, end);
    in_passages(solve(&problem, effort, reporter, drafts.made_from(in_passages)).ok()?)
}

/// What the tour of the same points without rules tells of a course.
#[derive(Default)]
pub(crate) struct Hint {
    /// Every required visit, or nothing.
    pub(super) wish: Vec<Passage>,
    pub(super) bound: f64,
    pub(super) overran: Option<bool>,
}

impl Hint {
    /// `source` holds the course's ways, which obey the triangle inequality. The required visits must
    /// begin at its first sites.
    pub fn new<C: CostSource>(source: &C, course: &Course, effort: Effort, reporter: &mut Reporter) -> Self {
        const FEWEST_SITES: usize = 200;
        let required = &course.visits[..course.required];
        let sites = required.iter().map(|visit| visit.entry as usize + 1).max().unwrap_or(0);
        if sites < FEWEST_SITES || course.precedence.gates.len() + 1 >= course.required {
            return Self::default();
        }
        let looped = course.is_loop.then_some(sites - 1);
        let [start, end] = [course.start(), course.end()].map(|end| {
            looped.or(Some(course.visits[end].entry)
                .filter(|&site| site != course.travel.nowhere)
                .map(|site| site as usize))
        });
        let problem = Problem::new(source, looped.unwrap_or(sites), start, end);
        let is_relaxation =
            course.travel.stops.is_empty() && course.visits.iter().all(|visit| visit.entry == visit.exit);
        let mut effort = effort_for_head_start(effort, sites);
        // Rides and other ends change too much for a polished order to be worth more than a fair one.
        effort.work_limit /= if is_relaxation { 1 } else { 50 };
        let solution = problem
            .obstacle()
            .is_none()
            .then(|| solve_large(&problem, effort, Purpose::HeadStart, reporter, Drafts::default()));
        let order =
            solution.as_ref().map_or_else(|| problem.rough_order(), |solution| solution.order.clone());
        let mut places = vec![0; sites];
        (1..).zip(order).for_each(|(place, site)| places[site] = place);
        let mut wish: Vec<_> = (0..course.required).map(Passage::through).collect();
        wish.sort_by_key(|passage| places[required[passage.visit()].entry as usize]);
        // Taking it to costs and back may round it up.
        let bound_of =
            |solution: &Solution| solution.lower_bound * course.per_cost * (1.0 - 4.0 * f64::EPSILON);
        let bound = solution.as_ref().filter(|_| is_relaxation).map_or(0.0, bound_of);
        Self { wish, bound, overran: solution.map(|solution| solution.overran) }
    }
}
