//! Shares one thread's time between the local search, the bound and the proof.
//!
//! Every choice here depends on work done, never on the time, so that one thread is repeatable.

use std::sync::{Arc, Mutex};

use super::start::NEAREST;
use crate::order::bound::{Ascent, ROUNDS};
use crate::order::clock::Clock;
use crate::order::greedy::greedy_tour;
use crate::order::incumbent::Incumbent;
use crate::order::model::{CostSource, Edge, EdgeFinder, Instance};
use crate::order::search::{Advice, Searcher};

/// Past this many terminals no proof is tried: each look at all their edges would take too long.
pub(crate) const MOST_TERMINALS_TO_PROVE: usize = 6010;

/// Up to this many targets, the proof starts after one round.
const SMALL: usize = 1000;

/// Past this many terminals, a round of the ascent takes seconds, and a population far longer.
const LONG: usize = 20_000;

/// What the caller wants done once the bound is fair. It may be asked more than once.
pub(in crate::order) type Aside<'a, C> = &'a mut dyn FnMut(&Incumbent<C>, &mut Clock);

pub(super) fn latest(advice: &Mutex<Arc<Advice>>) -> Arc<Advice> {
    advice.lock().expect("no thread panics").clone()
}

/// The calling thread, which does all that is not local search.
pub(super) struct Leader<'a, 'c, C: CostSource> {
    pub instance: &'a Instance<'a, C>,
    pub best: &'a Incumbent<'a, C>,
    pub advice: &'a Mutex<Arc<Advice>>,
    pub finder: Box<dyn EdgeFinder + 'a>,
    pub searcher: Searcher<'a, C>,
    pub clock: Clock<'c>,
    /// The part of the clock's work that went into local search.
    pub searched: u64,
    pub alone: bool,
    pub mostly_two_way: bool,
}

impl<C: CostSource> Leader<'_, '_, C> {
    pub fn search_a_region(&mut self) -> u32 {
        let before = self.clock.work;
        let passes = self.searcher.search_a_region(&latest(self.advice), &mut self.clock);
        self.searched += self.clock.work - before;
        passes
    }

    pub fn advance(&mut self) {
        let before = self.clock.work;
        self.searcher.advance(&latest(self.advice), &mut self.clock);
        self.searched += self.clock.work - before;
    }

    pub fn search_until(&mut self, work: u64) {
        while self.searched < work && self.clock.is_running() {
            self.advance();
        }
    }

    /// Returns the most promising edges, unless the clock stops first.
    pub fn raise_bound(&mut self, edges: Vec<Edge>, aside: Aside<C>) -> Option<Vec<Edge>> {
        let is_slow =
            self.instance.terminals.len() > MOST_TERMINALS_TO_PROVE || !self.instance.source.is_exact();
        if self.alone && is_slow {
            // A first bound takes a while here, and the greedy tour is far too long to wait with.
            self.search_until(150 * self.instance.terminals.len() as u64);
        }
        let open = self.instance.opened();
        let tour: Vec<_> = self.instance.edges_of(self.best.ring().order()).collect();
        let mut ascent = Ascent::new(&open, edges, &tour, self.mostly_two_way);
        drop(tour);
        self.best.raise_bound(ascent.price(&mut self.clock)?);
        let terminals = self.instance.terminals.len();
        let is_small =
            terminals <= SMALL << u32::from(self.instance.terminals.directed) && !self.mostly_two_way;
        let mut promising = Vec::new();
        for (round, (steps, sizes)) in ROUNDS.into_iter().enumerate() {
            // Among evenly spread targets, the first round's advice is good enough for a first population.
            // And once the bound of a long list has settled, it has far less to gain than the tour.
            let is_long = terminals > LONG;
            let may_wait =
                if is_long { !ascent.is_moving() } else { !ascent.has_ramps() && !self.mostly_two_way };
            if is_long && round > 0 && (may_wait || round == 2) {
                aside(self.best, &mut self.clock);
            }
            if round > 0 && !self.proves_at_once() && !(may_wait && self.breed_until(1)) && self.alone {
                let ahead = if is_long && may_wait { 3 * (self.clock.work - self.searched) } else { 0 };
                self.search_until(ahead.max((7 * steps * terminals) as u64));
            }
            drop(promising);
            ascent.climb(steps, sizes, &mut self.clock);
            self.best.raise_bound(ascent.price(&mut self.clock)?);
            if round == 0 {
                ascent.widen(NEAREST - 1, &mut self.clock);
            }
            let penalties;
            (promising, penalties) = self.clock.is_running().then(|| ascent.advice())?;
            *self.advice.lock().expect("no thread panics") =
                Arc::new(Advice::new(&self.instance.terminals, promising.iter().copied(), penalties));
            if is_small && !ascent.has_ramps() {
                break;
            }
        }
        // A finder's costs may be rounded otherwise.
        let promising = promising.into_iter().map(|Edge { ends: [a, b], .. }| self.instance.edge(a, b));
        Some(promising.filter(|&edge| self.instance.terminals.is_useful(edge)).collect())
    }

    /// Makes a tour of some edges, best first, and lets the best tour take what it can from that.
    pub fn follow(&mut self, edges: &[Edge]) {
        // Counted as work even if no tour comes of it, so that every loop around this ends.
        self.clock.spend(edges.len() as u64);
        if let Some(tour) = greedy_tour(self.instance, &mut *self.finder, edges.iter().copied()) {
            self.best.offer(&tour);
            self.searcher.polish(&tour, &latest(self.advice), &mut self.clock);
        }
    }
}
