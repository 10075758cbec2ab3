//! Finds a first tour, and sets the threads to work on it: one [`Leader`], and others that only search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::clock::Clock;
use super::greedy::greedy_tour;
use super::incumbent::Incumbent;
use super::instance::{Edge, Instance};
use super::leader::{Leader, NEAREST, latest};
use super::neighbours::Neighbours;
use super::search::{Guide, Searcher};
use super::two_way::is_mostly_two_way;
use crate::{Error, Progress, TourOptions};

pub(super) struct Outcome {
    pub tour: Vec<u32>,
    pub bound: i64,
    pub overran: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub deadline: Option<Instant>,
    pub work_limit: u64,
    /// What a cost of 1 is in reports of progress. `None` for an instance that only stands in for the
    /// real one, so that its figures are not worth reporting, nor its tour worth proving.
    pub unit: Option<f64>,
}

/// `head_start` is asked for a tour if directions seldom matter.
pub(super) fn solve(
    instance: &Instance,
    stages: &[usize],
    Job { deadline, work_limit, unit }: Job,
    options: &mut TourOptions,
    head_start: impl FnOnce(&mut TourOptions) -> Option<Vec<u32>>,
) -> Result<Outcome, Error> {
    let mut neighbours = Neighbours::new(instance);
    let mut edges = nearest_edges(instance, &mut neighbours);
    let first = greedy_tour(instance, &mut neighbours, stages, edges.iter().copied());
    instance.check_total(&first)?;
    let overran = deadline.is_some_and(|deadline| Instant::now() > deadline);
    let guide = Mutex::new(Arc::new(Guide::new(instance, edges.iter().copied(), vec![0.0; instance.len()])));
    edges.extend(instance.edges_of(&first));
    let (best, visits) = (Incumbent::new(instance, first.clone()), Mutex::new(vec![0; instance.len()]));

    let mostly_two_way = is_mostly_two_way(instance, &first);
    if mostly_two_way && let Some(tour) = head_start(options) {
        best.offer(&tour);
    }

    let (seed, threads) = (options.seed, options.batch.thread_count());
    let searcher = |thread: usize| {
        Searcher::new(instance, &best, &visits, seed.wrapping_mul(1000).wrapping_add(thread as u64))
    };
    std::thread::scope(|scope| {
        for thread in 1..threads {
            let (mut searcher, guide, stop) = (searcher(thread), &guide, &best.stop);
            scope.spawn(move || {
                let mut clock = Clock::new(work_limit, deadline, stop);
                while clock.is_running() {
                    searcher.search_a_region(&latest(guide), &mut clock);
                }
            });
        }
        let _stop_helpers = StopOnDrop(&best);
        let mut poll = || {
            options.batch.reporter.wants_stop(|| {
                unit.map_or(Progress::rows(0, 0), |unit| {
                    Progress::tour(best.cost() as f64 * unit, best.bound() as f64 * unit)
                })
            })
        };
        let mut clock = Clock::new(work_limit, deadline, &best.stop);
        clock.poll = Some(&mut poll);
        let mut leader = Leader {
            instance,
            best: &best,
            guide: &guide,
            neighbours,
            stages,
            searcher: searcher(0),
            clock,
            searched: 0,
            alone: threads == 1,
            mostly_two_way,
        };
        if let Some(promising) = leader.raise_bound(edges).filter(|_| unit.is_some()) {
            leader.prove(&promising, seed);
        }
        leader.search_until(u64::MAX);
    });
    let tour = best.ring().order().to_vec();
    Ok(Outcome { tour, bound: best.bound(), overran })
}

/// Each terminal's cheapest edges, in the order in which a greedy tour should take them.
fn nearest_edges(instance: &Instance, neighbours: &mut Neighbours) -> Vec<Edge> {
    let mut edges = neighbours.lightest(NEAREST, true, |_| true);
    // A free end is next to everything, and should get what is left over.
    let is_free = |edge: &Edge| edge.ends.iter().any(|&end| instance.sites[end as usize] == super::NONE);
    edges.sort_unstable_by_key(|edge| (is_free(edge), edge.cost, edge.ends));
    edges.dedup();
    edges
}

/// Ends the other threads even if the caller's callback panics.
struct StopOnDrop<'a>(&'a Incumbent<'a>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}
