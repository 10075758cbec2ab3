//! Shares the threads, and the first thread's time, between the searches, the bounds and the proofs.

use super::best::Best;
use super::course::{Closure, Course};
use super::neighbours::Neighbours;
use super::sequence::Annealer;
use super::subsets;
use crate::order::clock::Clock;
use crate::order::schedule::{Effort, StopOnDrop};
use crate::progress::{Progress, Reporter};

pub(super) fn run(course: &Course, best: &Best, closure: &Closure, effort: Effort, reporter: &mut Reporter) {
    let neighbours = Neighbours::new(course, closure);
    let annealer = |thread: usize| {
        Annealer::new(
            course,
            best,
            (closure, &neighbours),
            effort.seed.wrapping_mul(1000).wrapping_add(thread as u64),
        )
    };
    std::thread::scope(|scope| {
        for mut annealer in (1..effort.threads).map(annealer) {
            scope.spawn(move || {
                let mut clock = Clock::new(effort.work_limit, effort.deadline, &best.stop);
                while clock.is_running() {
                    annealer.search(1_000_000, &mut clock);
                }
            });
        }
        let _stop_helpers = StopOnDrop(&best.stop);
        let mut poll = || {
            reporter.wants_stop(|| match best.is_playable() {
                true => Progress::tour(best.length() / course.per_cost, best.bound() / course.per_cost),
                false => Progress::rows(0, 0),
            })
        };
        let mut clock = Clock::new(effort.work_limit, effort.deadline, &best.stop);
        clock.poll = Some(&mut poll);
        let mut annealer = annealer(0);
        for states in [50_000, 1_000_000, 8_000_000] {
            annealer.search(10 * states as u64, &mut clock);
            subsets::search(course, best, &neighbours.least_step_in, states, &mut clock);
        }
        annealer.search(u64::MAX, &mut clock);
    });
}
