//! The leader's work on a proof.

use std::sync::Mutex;

use super::leader::{Leader, MOST_TERMINALS_TO_PROVE};
use crate::order::model::{CostSource, Edge};
use crate::order::proof::{Errands, Prover};

/// Up to this many terminals, a proof may well come within seconds.
const LIKELY: usize = 2600;

/// What the leader leaves to the other threads.
#[derive(Default)]
pub(super) struct Handover {
    pub errands: Errands,
    /// The prover's latest [hint](Prover::hint).
    hint: Mutex<Option<Vec<Edge>>>,
}

impl Handover {
    pub fn take_hint(&self) -> Option<Vec<Edge>> {
        self.hint.lock().expect("no thread panics").take()
    }
}

impl<C: CostSource> Leader<'_, '_, C> {
    /// The cuts need no more than a fair tour, so they can begin while others breed a good one.
    pub fn proves_at_once(&self) -> bool {
        !self.alone && self.instance.terminals.len() <= LIKELY
    }

    /// The prover's hints improve a good tour sooner than larger populations do, so a likely proof waits for
    /// one population at most.
    pub fn breed_for_a_proof(&mut self) {
        if self.instance.terminals.len() > LIKELY {
            self.breed();
        } else if !self.proves_at_once() {
            self.breed_until(1);
        }
    }

    pub fn prove(&mut self, promising: &[Edge], handover: &Handover, seed: u64) {
        let (terminals, directed) = (self.instance.terminals.len(), self.instance.terminals.directed);
        let first_edges = &promising[..promising.len().min(2 * terminals)];
        // Where directions matter, the prover's hints soon make better tours than kicks do.
        let passes = if directed { u32::from(terminals > LIKELY) } else { 2 };
        while self.clock.is_running() && self.search_a_region() < passes {}
        if terminals > MOST_TERMINALS_TO_PROVE || !self.instance.source.is_exact() || !self.clock.is_running()
        {
            return;
        }
        let tour = self.best.ring().order().to_vec();
        let mut prover = Prover::new(self.instance, &tour, first_edges, &handover.errands, seed);
        let (started, searched_before) = (self.clock.work, self.searched);
        // The work that has gone into hints, and about what the next will take.
        let mut followed = 300 * terminals as u64;
        while self.clock.is_running() && !prover.is_done() {
            let mut hint = prover.advance(self.best.cost(), &mut self.clock);
            self.best.raise_bound(prover.bound());
            if hint.is_none() && !self.alone {
                *handover.hint.lock().expect("no thread panics") = prover.hint();
            } else if hint.is_none() && 16 * followed < self.clock.work - started {
                hint = prover.hint();
            }
            if let Some(edges) = hint {
                let before = self.clock.work;
                self.follow(&edges);
                followed += self.clock.work - before + 100 * terminals as u64;
            }
            if self.alone {
                // The longer a proof takes to come, the more the tour itself matters.
                let spent = self.clock.work - started;
                let share = spent.saturating_sub(20_000_000) / 10 + spent.saturating_sub(100_000_000) / 4;
                self.search_until(searched_before + share);
            }
        }
    }
}
