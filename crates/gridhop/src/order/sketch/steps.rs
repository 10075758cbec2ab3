//! When a sketch is solved, and what the whole problem gets of it.

use std::ops::ControlFlow;

use super::fill::filled_in;
use super::sample::Sketch;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{CostSource, Lengths, Problem, Scale, Table};
use crate::order::schedule::{Effort, Start};
use crate::progress::Reporter;

/// A sketch is solved with this much work, takes in so many more targets, and is solved again.
const WORK: u64 = 12_000_000;
const GROWTH: usize = 55;

/// Improves on the order in which a problem's targets are numbered. Returns that, and a bound on its length.
pub(in crate::order) type Solver = fn(&Problem<Table>, Effort, &mut Reporter) -> (Vec<usize>, f64);

impl<'a, C: CostSource> Sketch<'a, C> {
    /// Where the targets are uneven, gives `start` a tour and a bound from a sketch of them.
    pub fn begin(
        whole: &'a Problem<'a, C>,
        start: &mut Start<C>,
        solver: Solver,
        whole_effort: Effort,
        reporter: &mut Reporter,
    ) -> Option<Self> {
        let (instance, effort) = (start.instance, whole_effort.share(0.35));
        let order = instance.terminals.targets_along(start.best.ring().order());
        let wide = Self::if_uneven(whole, &order, &mut effort.watch(reporter))?.targets;
        // Several targets in one town slow a proof down. With half as many it finds the best order of the towns.
        let mut sketch = Self::spread_out(whole, wide.len() / 2, &mut effort.watch(reporter))?;
        let with_work = |work: u64| Effort { work_limit: work.min(effort.work_limit / 4), ..effort };
        sketch.grow_and_solve(0, solver, with_work(6 * WORK), reporter);
        sketch.take_in(wide.len(), wide.into_iter(), &mut effort.watch(reporter));
        for growth in [0, GROWTH, GROWTH].into_iter().take_while(|_| !effort.is_overdue()) {
            let bound = sketch.grow_and_solve(growth, solver, with_work(WORK), reporter);
            start.best.raise_bound(instance.scale.least_tour_cost(bound));
        }
        let tour =
            filled_in(instance, &sketch.targets, &mut *start.finder, &mut whole_effort.watch(reporter));
        start.adopt(tour?);
        Some(sketch)
    }
}

impl<C: Lengths> Sketch<'_, C> {
    /// Works on its own proof, if the whole's bound is weak and its length gives hope of a better one.
    pub fn raise_bound(
        mut self,
        (best, scale): (&Incumbent<C>, &Scale),
        solver: Solver,
        effort: Effort,
        clock: &mut Clock,
    ) {
        /// Of the first of two rounds, as it only has to show where the sketch is thin.
        const SHARE: f64 = 0.05;
        let [cost, bound] = [best.cost(), best.bound()].map(|cost| scale.length(cost));
        // The other threads are at work on the whole.
        let effort = Effort { work_limit: clock.work_left(), threads: 1, ..effort }.share(0.6);
        for share in [SHARE, 1.0 - SHARE] {
            // It may yet grow longer by about a hundredth.
            let is_promising = bound < 0.99 * cost && self.bound_on_whole(self.length()) > 0.985 * bound;
            if is_promising && !effort.is_overdue() && clock.is_running() {
                let work_limit = (share * (WORK as f64 / SHARE).min(effort.work_limit as f64)) as u64;
                let flow = |_| if clock.look() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
                let bound = self.grow_and_solve(
                    GROWTH,
                    solver,
                    Effort { work_limit, ..effort },
                    &mut Reporter::new(flow),
                );
                best.raise_bound(scale.least_tour_cost(bound));
                clock.spend(work_limit);
            }
        }
    }

    /// Returns a bound on the length of the whole tour.
    fn grow_and_solve(
        &mut self,
        growth: usize,
        solver: Solver,
        effort: Effort,
        reporter: &mut Reporter,
    ) -> f64 {
        if growth > 0 {
            self.refine(growth, &mut effort.watch(reporter));
        }
        let (order, bound) = solver(&self.problem(&self.table()), effort, reporter);
        self.put_in_order(&order);
        self.bound_on_whole(bound)
    }
}
