//! From a problem to its solution, by the method that suits its size.

use super::clock::Clock;
use super::held_karp;
use super::incumbent::Incumbent;
use super::model::{CostSource, Instance, MOST_SITES_KEPT_AS_GIVEN, NoWay, Problem, ROUNDING, Table};
use super::schedule::{Effort, Purpose, Start, effort_for_head_start, run, with_directions};
use super::sketch::Sketch;
use crate::drafts::Drafts;
use crate::progress::Reporter;

#[derive(Debug)]
pub(crate) struct Solution<T = usize> {
    pub order: Vec<T>,
    pub cost: f64,
    pub lower_bound: f64,
    /// Under a budget, in points. The lower bound then means nothing.
    pub score_bound: Option<i64>,
    pub optimal: bool,
    /// Whether it is optimal with no tolerance, so that its cost is its bound.
    pub exact: bool,
    /// Whether the deadline passed before there was a first order.
    pub overran: bool,
}

impl<T> Solution<T> {
    /// An order that is known to be the best, with no tolerance.
    pub fn exact(order: Vec<T>, cost: f64) -> Self {
        Self { order, cost, lower_bound: cost, score_bound: None, optimal: true, exact: true, overran: false }
    }

    /// The best order so far.
    pub(super) fn draft(order: Vec<T>, cost: f64, lower_bound: f64) -> Self {
        Self { lower_bound, optimal: false, exact: false, ..Self::exact(order, cost) }
    }

    /// The same figures, with the order in other terms.
    pub fn with_order<U>(&self, order: Vec<U>) -> Solution<U> {
        let Self { cost, lower_bound, score_bound, optimal, exact, overran, .. } = *self;
        Solution { order, cost, lower_bound, score_bound, optimal, exact, overran }
    }
}

pub(crate) fn solve<C: CostSource>(
    problem: &Problem<C>,
    effort: Effort,
    reporter: &mut Reporter,
    drafts: Drafts<Solution>,
) -> Result<Solution, NoWay> {
    if let Some(no_way) = problem.obstacle() {
        return Err(no_way);
    }
    if problem.targets > held_karp::MOST_TARGETS {
        return Ok(solve_large(problem, effort, Purpose::Answer, reporter, drafts));
    }
    const { assert!(held_karp::MOST_TARGETS + 2 <= MOST_SITES_KEPT_AS_GIVEN) };
    let order = held_karp::best_order(problem);
    let cost = problem.length_of(&order) / problem.source.per_cost();
    Ok(Solution::exact(order, cost))
}

/// Needs at least three targets, and no [`obstacle`](Problem::obstacle).
pub(super) fn solve_large<C: CostSource>(
    problem: &Problem<C>,
    effort: Effort,
    purpose: Purpose,
    reporter: &mut Reporter,
    drafts: Drafts<Solution>,
) -> Solution {
    improve(problem, problem.rough_order(), effort, purpose, reporter, drafts)
}

/// Each round works on a scale that suits the best order so far; nearly always, one is enough.
fn improve<C: CostSource>(
    problem: &Problem<C>,
    mut order: Vec<usize>,
    mut effort: Effort,
    purpose: Purpose,
    reporter: &mut Reporter,
    mut drafts: Drafts<Solution>,
) -> Solution {
    let (mut least_length, mut overran) = (0.0_f64, None);
    loop {
        let instance = Instance::new(problem, &order);
        let (terminals, scale) = (&instance.terminals, &instance.scale);
        let mut start = Start::new(&instance, &order);
        let overran = *overran.get_or_insert_with(|| effort.is_overdue());
        let mut sketch = Sketch::begin(problem, &mut start, solve_sketch, effort, reporter);
        // A head start would mend the small turns, and lose the large ones.
        let is_in_shape = purpose == Purpose::Sketch && start.is_as_known
            || sketch.as_ref().is_some_and(|sketch| sketch.length() > 0.7 * scale.length(start.best.cost()));
        if start.mostly_two_way
            && !is_in_shape
            && !effort.is_overdue()
            && let Some(order) = head_start(problem, effort, reporter)
        {
            start.adopt(terminals.tour_through(&order));
        }
        let mut aside = |best: &Incumbent<C>, clock: &mut Clock| {
            if let Some(sketch) = sketch.take() {
                sketch.raise_bound((best, scale), solve_sketch, effort, clock);
            }
        };
        let drafts = drafts.made_from(|(tour, bound): (Vec<u32>, f64)| {
            let order = terminals.targets_along(&tour);
            let cost = problem.length_of(&order) / problem.source.per_cost();
            Some(Solution::draft(order, cost, bound))
        });
        let outcome = run(start, effort, purpose, least_length, &mut aside, reporter, drafts);
        order = terminals.targets_along(&outcome.tour);
        let length = problem.length_of(&order);

        // No rounding excuses a bound above the cost, as both are exact; one from an earlier round is held
        // against the length. Tests fail on such a bound, and users get none.
        let is_sound = outcome.bound <= outcome.cost
            && least_length <= length * (1.0 + ROUNDING * problem.targets as f64);
        debug_assert!(
            is_sound,
            "the bound {} or {least_length} passes the cost {}",
            outcome.bound, outcome.cost
        );
        let bound = if is_sound { outcome.bound } else { 0 };
        least_length = if is_sound { least_length.max(scale.length(bound)) } else { 0.0 };

        effort.work_limit = effort.work_limit.saturating_sub(outcome.work);
        let may_go_on = effort.work_limit > 0 && !effort.is_overdue() && !reporter.has_stopped();
        if !(may_go_on && scale.is_too_coarse_for(length)) {
            let [cost, lower_bound] = [length, least_length].map(|length| length / problem.source.per_cost());
            let optimal = scale.proves(bound, outcome.cost, length);
            return Solution {
                order,
                cost,
                lower_bound,
                score_bound: None,
                optimal,
                exact: optimal && scale.room == 0,
                overran,
            };
        }
    }
}

/// An order from the problem without its directions.
fn head_start<C: CostSource>(
    problem: &Problem<C>,
    effort: Effort,
    reporter: &mut Reporter,
) -> Option<Vec<usize>> {
    let source = problem.source.without_directions()?;
    let twin = Problem::new(&source, problem.targets, problem.start, problem.end);
    let effort = effort_for_head_start(effort, problem.targets);
    let solution = solve_large(&twin, effort, Purpose::HeadStart, reporter, Drafts::default());
    Some(with_directions(problem, solution.order))
}

fn solve_sketch(problem: &Problem<Table>, effort: Effort, reporter: &mut Reporter) -> (Vec<usize>, f64) {
    let known = (0..problem.targets).collect();
    let solution = improve(problem, known, effort, Purpose::Sketch, reporter, Drafts::default());
    (solution.order, solution.lower_bound)
}
