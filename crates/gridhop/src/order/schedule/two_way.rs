//! A head start for problems that are directed only here and there.
//!
//! The local search of a directed instance may not turn any stretch round, which makes it far weaker.
//! Where a few one-way links or waypoints are all that forbids it, the order of a problem without
//! directions is nearly right, and comes much sooner.

use super::effort::Effort;
use crate::order::model::{Instance, Lengths, Problem};

/// Whether an instance is directed, but its first tour suggests that directions seldom matter.
pub(super) fn is_mostly_two_way(instance: &Instance<impl Lengths>, first: &[u32]) -> bool {
    const ONE_WAY_SHARE: f64 = 0.08;
    let is_one_way = |pair: &&[usize]| {
        let (there, back) =
            (instance.source.length(pair[0], pair[1]), instance.source.length(pair[1], pair[0]));
        (there - back).abs() > 1e-9 * there
    };
    instance.terminals.directed && {
        let order = instance.terminals.targets_along(first);
        order.len() >= 100
            && (order.windows(2).filter(is_one_way).count() as f64) < ONE_WAY_SHARE * order.len() as f64
    }
}

/// The share of `effort` that the problem without directions gets.
pub(in crate::order) fn effort_for_head_start(effort: Effort, targets: usize) -> Effort {
    const WORK_FOR_EACH_TARGET: u64 = 15_000;
    let half = effort.share(0.5);
    Effort { work_limit: half.work_limit.min(WORK_FOR_EACH_TARGET * targets as u64), ..half }
}

/// Makes an order that ignores directions possible, and takes it the better way round.
pub(in crate::order) fn with_directions(problem: &Problem<impl Lengths>, order: Vec<usize>) -> Vec<usize> {
    let mut orders = [order.iter().rev().copied().collect(), order];
    orders.iter_mut().for_each(|order| problem.sort_by_stage(order));
    let [backward, forward] = orders;
    if problem.length_of(&backward) <= problem.length_of(&forward) { backward } else { forward }
}
