//! Shares one thread's time between the local search, the bound and the proof.
//!
//! Every choice here depends on work done, never on the time, so that one thread is repeatable.

use std::sync::{Arc, Mutex};

use rand::RngExt;

use super::bound::{Ascent, opened};
use super::clock::Clock;
use super::greedy::greedy_tour;
use super::incumbent::Incumbent;
use super::instance::{Edge, Instance};
use super::neighbours::Neighbours;
use super::proof::Prover;
use super::search::{Guide, Searcher};
use crate::random::Random;

/// Past this many terminals no proof is tried: listing their edges alone would take too much memory.
const MOST_TERMINALS_TO_PROVE: usize = 6010;

/// Past this many, a second tour takes too long to polish.
const MOST_TERMINALS_TO_BREED: usize = 15_000;

/// The edges at each terminal that the sparse graph starts with, and gains once there are penalties.
pub(super) const NEAREST: usize = 6;

/// The rounds of the ascent: how many steps, and their first and last size.
const ASCENT: [(usize, [f64; 2]); 3] = [(40, [0.3, 0.03]), (150, [0.2, 0.01]), (500, [0.2, 0.003])];

/// Up to this many targets, the proof starts after one round.
const SMALL: usize = 1000;

pub(super) fn latest(guide: &Mutex<Arc<Guide>>) -> Arc<Guide> {
    guide.lock().expect("no thread panics").clone()
}

/// The calling thread, which does all that is not local search.
pub(super) struct Leader<'a, 'c> {
    pub instance: &'a Instance<'a>,
    pub best: &'a Incumbent<'a>,
    pub guide: &'a Mutex<Arc<Guide>>,
    pub neighbours: Neighbours<'a>,
    pub stages: &'a [usize],
    pub searcher: Searcher<'a>,
    pub clock: Clock<'c>,
    /// The part of the clock's work that went into local search.
    pub searched: u64,
    pub alone: bool,
    pub mostly_two_way: bool,
}

impl Leader<'_, '_> {
    fn search_a_region(&mut self) -> u32 {
        let before = self.clock.work;
        let visits = self.searcher.search_a_region(&latest(self.guide), &mut self.clock);
        self.searched += self.clock.work - before;
        visits
    }

    pub fn search_until(&mut self, work: u64) {
        while self.searched < work && self.clock.is_running() {
            self.search_a_region();
        }
    }

    /// Returns the most promising edges, unless the clock stops first.
    pub fn raise_bound(&mut self, edges: Vec<Edge>) -> Option<Vec<Edge>> {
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

    pub fn prove(&mut self, promising: &[Edge], seed: u64) {
        let (terminals, directed) = (self.instance.len(), self.instance.directed);
        let first_edges = &promising[..promising.len().min(2 * terminals)];
        let is_provable = terminals <= MOST_TERMINALS_TO_PROVE;
        if !directed && terminals > SMALL && terminals <= MOST_TERMINALS_TO_BREED {
            // Where a proof is unlikely, the tour comes first, for a time that grows with the odds against it.
            let head_start = if is_provable { (terminals as u64).pow(3) / 15 } else { u64::MAX };
            let mut random = crate::random::seeded(seed);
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
