//! Shares the time between the local search, the bound and the proof.
//!
//! Every choice here depends on work done, never on the time, so that one thread is repeatable.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rand::RngExt;

use super::bound::{Ascent, opened};
use super::clock::Clock;
use super::greedy::greedy_tour;
use super::incumbent::Incumbent;
use super::instance::{Edge, Instance};
use super::neighbours::Neighbours;
use super::proof::Prover;
use super::search::{Guide, Searcher};
use super::two_way::is_mostly_two_way;
use crate::{Error, Progress, Random, TourOptions};

/// Past this many terminals no proof is tried: listing their edges alone would take too much memory.
const MOST_TERMINALS_TO_PROVE: usize = 6010;

/// Past this many, a second tour takes too long to polish.
const MOST_TERMINALS_TO_BREED: usize = 15_000;

/// The edges at each terminal that the sparse graph starts with, and gains once there are penalties.
const NEAREST: usize = 6;

/// The rounds of the ascent: how many steps, and their first and last size.
const ASCENT: [(usize, [f64; 2]); 3] = [(40, [0.3, 0.03]), (150, [0.2, 0.01]), (500, [0.2, 0.003])];

/// Up to this many targets, the proof starts after one round.
const SMALL: usize = 1000;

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

fn latest(guide: &Mutex<Arc<Guide>>) -> Arc<Guide> {
    guide.lock().expect("no thread panics").clone()
}

/// Ends the other threads even if the caller's callback panics.
struct StopOnDrop<'a>(&'a Incumbent<'a>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

/// The calling thread, which does all that is not local search.
struct Leader<'a, 'c> {
    instance: &'a Instance<'a>,
    best: &'a Incumbent<'a>,
    guide: &'a Mutex<Arc<Guide>>,
    neighbours: Neighbours<'a>,
    stages: &'a [usize],
    searcher: Searcher<'a>,
    clock: Clock<'c>,
    /// The part of the clock's work that went into local search.
    searched: u64,
    alone: bool,
    mostly_two_way: bool,
}

impl Leader<'_, '_> {
    fn search_a_region(&mut self) -> u32 {
        let before = self.clock.work;
        let visits = self.searcher.search_a_region(&latest(self.guide), &mut self.clock);
        self.searched += self.clock.work - before;
        visits
    }

    fn search_until(&mut self, work: u64) {
        while self.searched < work && self.clock.is_running() {
            self.search_a_region();
        }
    }

    /// Returns the most promising edges, unless the clock stops first.
    fn raise_bound(&mut self, edges: Vec<Edge>) -> Option<Vec<Edge>> {
        if self.alone && self.instance.len() > MOST_TERMINALS_TO_PROVE {
            // A first bound takes a while here, and the greedy tour is far too long to wait with.
            self.search_until(150 * self.instance.len() as u64);
        }
        let open = opened(self.instance);
        let mut ascent = Ascent::new(&open, &edges, self.mostly_two_way);
        drop(edges);
        self.best.raise_bound(ascent.price(&mut self.clock)?);
        let terminals = self.instance.len();
        let is_small = terminals <= SMALL << u32::from(self.instance.directed) && !self.mostly_two_way;
        let mut promising = Vec::new();
        for (round, (steps, sizes)) in
            ASCENT.into_iter().enumerate().take(if is_small { 1 } else { ASCENT.len() })
        {
            if self.alone && round > 0 {
                self.search_until((7 * steps * terminals) as u64);
            }
            ascent.climb(steps, sizes, &mut self.clock);
            self.best.raise_bound(ascent.price(&mut self.clock)?);
            if round == 0 {
                ascent.widen(NEAREST - 1, &mut self.clock);
            }
            let penalties;
            (promising, penalties) = self.clock.is_running().then(|| ascent.advice())?;
            *self.guide.lock().expect("no thread panics") =
                Arc::new(Guide::new(self.instance, promising.iter().copied(), penalties));
        }
        Some(promising)
    }

    /// Makes a tour of some edges, best first, and lets the best tour take what it can from that.
    fn follow(&mut self, edges: &[Edge]) {
        let tour = greedy_tour(self.instance, &mut self.neighbours, self.stages, edges.iter().copied());
        self.best.offer(&tour);
        self.searcher.polish(&tour, &latest(self.guide), &mut self.clock);
    }

    /// Follows a random choice of the promising edges, and then searches for a while with that to borrow from.
    fn breed(&mut self, promising: &[Edge], random: &mut Random) {
        let before = self.clock.work;
        self.follow(&promising.iter().copied().filter(|_| random.random_bool(0.6)).collect::<Vec<_>>());
        let share = (if self.alone { 2 } else { 1 }) * self.instance.len().div_ceil(5000) as u64;
        self.search_until(self.searched + share * (self.clock.work - before));
    }

    fn prove(&mut self, promising: &[Edge], seed: u64) {
        let (terminals, directed) = (self.instance.len(), self.instance.directed);
        let first_edges = &promising[..promising.len().min(2 * terminals)];
        let is_provable = terminals <= MOST_TERMINALS_TO_PROVE;
        if !directed && terminals > SMALL && terminals <= MOST_TERMINALS_TO_BREED {
            // Where a proof is unlikely, the tour comes first, for a time that grows with the odds against it.
            let head_start = if is_provable { (terminals as u64).pow(3) / 15 } else { u64::MAX };
            let mut random = crate::seeded(seed);
            loop {
                self.breed(first_edges, &mut random);
                let needs_a_bound =
                    is_provable && (self.best.bound() as f64) < 0.975 * self.best.cost() as f64;
                if needs_a_bound || self.clock.work > head_start || !self.clock.is_running() {
                    break;
                }
            }
        }
        while self.clock.is_running() && self.search_a_region() < if directed { 1 } else { 2 } {}
        if !is_provable || !self.clock.is_running() {
            return;
        }
        let mut prover = Prover::new(self.instance, self.best, first_edges, seed);
        let (started, searched_before) = (self.clock.work, self.searched);
        while self.clock.is_running() && !prover.is_done() {
            if let Some(edges) = prover.advance(&mut self.clock) {
                self.follow(&edges);
            }
            if self.alone {
                // The longer a proof takes to come, the more the tour itself matters.
                let spent = self.clock.work - started;
                self.search_until(searched_before + spent / 10 + spent.saturating_sub(100_000_000) / 4);
            }
        }
    }
}
