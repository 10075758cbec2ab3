//! Sets the threads to work: one [`Leader`], and others that [`help`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::effort::Effort;
use super::helper::help;
use super::leader::{Aside, Leader};
use super::proving::Handover;
use super::start::Start;
use crate::drafts::Drafts;
use crate::limits;
use crate::order::clock::Clock;
use crate::order::model::CostSource;
use crate::order::search::Search;
use crate::progress::{Progress, Reporter};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::order) enum Purpose {
    Answer,
    /// The problem only stands in for the real one, so its figures are not worth reporting, nor its tour
    /// worth proving.
    HeadStart,
    /// The same, except that its bound is of use.
    Sketch,
}

pub(in crate::order) struct Outcome {
    pub tour: Vec<u32>,
    pub cost: i64,
    pub bound: i64,
    /// Of the calling thread.
    pub work: u64,
}

/// `least_length` is a bound from an earlier run, below which no report falls. A draft is a tour, and a bound in costs.
pub(in crate::order) fn run<C: CostSource>(
    Start { instance, best, mostly_two_way, finder, advice, edges, .. }: Start<C>,
    effort @ Effort { deadline, work_limit, threads, seed }: Effort,
    purpose: Purpose,
    least_length: f64,
    aside: Aside<C>,
    reporter: &mut Reporter,
    mut drafts: Drafts<(Vec<u32>, f64)>,
) -> Outcome {
    let (advice, search) = (Mutex::new(Arc::new(advice)), Search::new(instance, &best, mostly_two_way));
    let searcher = |thread: usize| search.searcher(seed.wrapping_mul(1000).wrapping_add(thread as u64));
    let handover = Handover::default();
    let work = std::thread::scope(|scope| {
        for thread in 1..threads {
            let (searcher, best, advice, handover) = (searcher(thread), &best, &advice, &handover);
            scope.spawn(move || help(instance, best, advice, searcher, handover, effort));
        }
        let _stop_helpers = StopOnDrop(&best.stop);
        let mut poll = || {
            let [length, bound] = [best.cost(), best.bound()].map(|cost| instance.scale.length(cost));
            let [cost, bound] =
                [length, bound.max(least_length)].map(|length| length / instance.source.per_cost());
            drafts.offer(|| Progress::tour(cost, bound), || (best.ring().order().to_vec(), bound));
            match purpose {
                // Every tour would be refused, so there is no point in a better one.
                Purpose::Answer => {
                    bound >= limits::TOTAL || reporter.wants_stop(|| Progress::tour(cost, bound))
                }
                Purpose::HeadStart | Purpose::Sketch => reporter.wants_stop(|| Progress::rows(0, 0)),
            }
        };
        let mut clock = Clock::new(work_limit, deadline, &best.stop);
        clock.poll = Some(&mut poll);
        let mut leader = Leader {
            instance,
            best: &best,
            advice: &advice,
            finder,
            searcher: searcher(0),
            clock,
            searched: 0,
            alone: threads == 1,
            mostly_two_way,
        };
        if let Some(promising) = leader.raise_bound(edges, aside).filter(|_| purpose != Purpose::HeadStart) {
            aside(&best, &mut leader.clock);
            leader.breed_for_a_proof();
            leader.prove(&promising, &handover, seed);
        }
        leader.search_until(u64::MAX);
        leader.clock.work
    });
    let tour = best.ring().order().to_vec();
    Outcome { tour, cost: best.cost(), bound: best.bound(), work }
}

/// Ends the other threads even if the caller's callback panics.
pub(in crate::order) struct StopOnDrop<'a>(pub &'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
