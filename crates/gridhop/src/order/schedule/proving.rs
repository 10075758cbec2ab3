//! The leader's work on a proof.

use super::leader::{Leader, MOST_TERMINALS_TO_PROVE};
use crate::order::model::{CostSource, Edge};
use crate::order::proof::Prover;

impl<C: CostSource> Leader<'_, '_, C> {
    pub fn prove(&mut self, promising: &[Edge], seed: u64) {
        let (terminals, directed) = (self.instance.terminals.len(), self.instance.terminals.directed);
        let first_edges = &promising[..promising.len().min(2 * terminals)];
        while self.clock.is_running() && self.search_a_region() < if directed { 1 } else { 2 } {}
        if terminals > MOST_TERMINALS_TO_PROVE || !self.clock.is_running() {
            return;
        }
        let tour = self.best.ring().order().to_vec();
        let mut prover = Prover::new(self.instance, &tour, first_edges, seed);
        let (started, searched_before) = (self.clock.work, self.searched);
        while self.clock.is_running() && !prover.is_done() {
            let hint = prover.advance(self.best.cost(), &mut self.clock);
            self.best.raise_bound(prover.bound());
            if let Some(edges) = hint {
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
