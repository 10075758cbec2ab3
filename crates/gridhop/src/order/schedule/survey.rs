use std::sync::atomic::AtomicBool;

use super::effort::Effort;
use super::start::Start;
use crate::order::bound::{Ascent, ROUNDS};
use crate::order::clock::Clock;
use crate::order::model::{CostSource, Instance, Problem};
use crate::progress::{Progress, Reporter};

/// Asks the source of costs for the edges of a first tour and a first bound, and keeps nothing. A source that is not
/// [exact](crate::order::Lengths::is_exact) learns from that which ways matter.
pub(crate) fn survey<C: CostSource>(problem: &Problem<C>, effort: Effort, reporter: &mut Reporter) {
    let order = problem.rough_order();
    let instance = Instance::new(problem, &order);
    let Start { best, edges, mostly_two_way, .. } = Start::new(&instance, &order);
    let (stop, mut poll) = (AtomicBool::new(false), || reporter.wants_stop(|| Progress::rows(0, 0)));
    let mut clock = Clock::new(effort.work_limit, effort.deadline, &stop);
    clock.poll = Some(&mut poll);
    let (open, tour) = (instance.opened(), instance.edges_of(best.ring().order()).collect::<Vec<_>>());
    let mut ascent = Ascent::new(&open, edges, &tour, mostly_two_way);
    if ascent.price(&mut clock).is_some() {
        ascent.climb(ROUNDS[0].0, ROUNDS[0].1, &mut clock);
        ascent.price(&mut clock);
    }
}
