//! Shares the time between the local search, the bound and the proof.
//!
//! Every choice here depends on work done, never on the time, so that one thread is repeatable.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::bound::{Ascent, opened};
use super::clock::Clock;
use super::greedy::greedy_tour;
use super::incumbent::Incumbent;
use super::instance::{Edge, Instance};
use super::neighbours::Neighbours;
use super::proof::Prover;
use super::search::{Guide, Searcher};
use crate::{Error, Progress, TourOptions};

/// Past this many terminals no proof is tried: listing their edges alone would take too much memory.
const MOST_TERMINALS_TO_PROVE: usize = 6010;

pub(super) struct Outcome {
    pub tour: Vec<u32>,
    pub bound: i64,
    pub overran: bool,
}

/// `unit` is what a cost of 1 is in reports of progress.
pub(super) fn solve(
    instance: &Instance,
    stages: &[usize],
    deadline: Option<Instant>,
    options: &mut TourOptions,
    unit: f64,
) -> Result<Outcome, Error> {
    let mut neighbours = Neighbours::new(instance);
    let mut edges = nearest_edges(instance, &mut neighbours);
    let tour = greedy_tour(instance, &mut neighbours, stages, edges.iter().copied());
    instance.check_total(&tour)?;
    let overran = deadline.is_some_and(|deadline| Instant::now() > deadline);
    let guide = Mutex::new(Arc::new(Guide::new(instance, edges.iter().copied(), vec![0.0; instance.len()])));
    edges.extend(instance.edges_of(&tour));
    let (best, visits) = (Incumbent::new(instance, tour), Mutex::new(vec![0; instance.len()]));

    let (work_limit, seed, threads) = (options.work_limit, options.seed, options.batch.thread_count());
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
            options
                .batch
                .reporter
                .wants_stop(|| Progress::tour(best.cost() as f64 * unit, best.bound() as f64 * unit))
        };
        let mut clock = Clock::new(work_limit, deadline, &best.stop);
        clock.poll = Some(&mut poll);
        let mut leader = Leader {
            instance,
            best: &best,
            guide: &guide,
            searcher: searcher(0),
            clock,
            searched: 0,
            alone: threads == 1,
        };
        let mut complete =
            |edges: Vec<Edge>| greedy_tour(instance, &mut neighbours, stages, edges.into_iter());
        if let Some(promising) = leader.raise_bound(edges, &mut complete) {
            leader.prove(promising, complete, seed);
        }
        leader.search_until(u64::MAX);
    });
    let tour = best.ring().order().to_vec();
    Ok(Outcome { tour, bound: best.bound(), overran })
}

/// Each terminal's cheapest edges, in the order in which a greedy tour should take them.
fn nearest_edges(instance: &Instance, neighbours: &mut Neighbours) -> Vec<Edge> {
    let mut edges = Vec::new();
    (0..instance.len() as u32)
        .for_each(|terminal| neighbours.add_nearest(terminal, crate::knob("NEAR", 6.0) as usize, &mut edges));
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
    searcher: Searcher<'a>,
    clock: Clock<'c>,
    /// The part of the clock's work that went into local search.
    searched: u64,
    alone: bool,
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
    fn raise_bound(
        &mut self,
        edges: Vec<Edge>,
        complete: &mut impl FnMut(Vec<Edge>) -> Vec<u32>,
    ) -> Option<Vec<Edge>> {
        let open = opened(self.instance);
        let mut ascent = Ascent::new(&open, &edges);
        drop(edges);
        self.best.raise_bound(ascent.price(&mut self.clock)?);
        let k = crate::knob;
        let is_small = self.instance.len() <= 1000;
        let rounds = [
            (k("A1", 40.0) as usize, [k("S1", 0.3), k("E1", 0.03)]),
            (k("A2", 150.0) as usize, [k("S2", 0.2), k("E2", 0.01)]),
            (k("A3", 500.0) as usize, [k("S3", 0.1), k("E3", 0.003)]),
        ];
        let mut promising = Vec::new();
        for (round, (steps, sizes)) in rounds.into_iter().enumerate().take(if is_small { 1 } else { 3 }) {
            if self.alone && round > 0 {
                self.search_until((k("SHARE", 3.0) * (steps * 10 * self.instance.len()) as f64) as u64);
            }
            ascent.climb(steps, sizes, &mut self.clock);
            self.best.raise_bound(ascent.price(&mut self.clock)?);
            if round == 0 && k("WIDEN", 5.0) > 0.0 {
                ascent.widen(k("WIDEN", 5.0) as usize, &mut self.clock);
            }
            if k("LOG", 0.0) > 0.0 {
                eprintln!(
                    "round {round} bound {} cost {} work {}",
                    self.best.bound(),
                    self.best.cost(),
                    self.clock.work
                );
            }
            let penalties;
            (promising, penalties) = self.clock.is_running().then(|| ascent.advice())?;
            *self.guide.lock().expect("no thread panics") =
                Arc::new(Guide::new(self.instance, promising.iter().copied(), penalties));
            if k("NARROW", 0.0) > 0.0 {
                ascent.narrow(k("NARROW", 0.0) as usize);
            }
            if k("FRESH", 0.0) as usize >> round & 1 == 1 {
                let tour = complete(promising[..promising.len().min(2 * self.instance.len())].to_vec());
                self.searcher.polish(&tour, &latest(self.guide), 0, &mut self.clock);
            }
        }
        Some(promising)
    }

    fn prove(&mut self, promising: Vec<Edge>, mut complete: impl FnMut(Vec<Edge>) -> Vec<u32>, seed: u64) {
        let terminals = self.instance.len();
        if terminals > MOST_TERMINALS_TO_PROVE {
            return;
        }
        while self.clock.is_running() && self.search_a_region() < crate::knob("PRE", 3.0) as u32 {}
        // Where a proof is unlikely, the local search gets a head start that grows with the odds against it.
        if !self.instance.directed && terminals > 1000 {
            self.search_until((terminals as u64).pow(3) / 20);
        }
        if !self.clock.is_running() {
            return;
        }
        let first_edges = promising.into_iter().take(crate::knob("CORE", 2.5) as usize * terminals);
        let mut prover = Prover::new(self.instance, self.best, first_edges, seed);
        let (started, searched_before) = (self.clock.work, self.searched);
        let mut steps = 0;
        while self.clock.is_running() && !prover.is_done() {
            if let Some(edges) = prover.advance(&mut self.clock) {
                let tour = complete(edges);
                self.best.offer(&tour);
                self.searcher.polish(&tour, &latest(self.guide), 0, &mut self.clock);
            }
            steps += 1;
            if crate::knob("LOG", 0.0) > 1.0 {
                eprintln!(
                    "step {steps} bound {} cost {} work {} {}",
                    self.best.bound(),
                    self.best.cost(),
                    self.clock.work,
                    prover.debug()
                );
            }
            if self.alone {
                self.search_until(
                    searched_before + (self.clock.work - started) / crate::knob("RATIO", 4.0) as u64,
                );
            }
        }
        if crate::knob("LOG", 0.0) > 0.0 {
            eprintln!("steps {steps} work {} searched {} {}", self.clock.work, self.searched, prover.debug());
        }
    }
}
