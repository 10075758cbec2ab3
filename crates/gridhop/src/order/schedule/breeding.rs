//! How long the leader breeds before it turns to the bound or the proof.

use super::leader::{Leader, MOST_TERMINALS_TO_PROVE};
use crate::order::model::CostSource;

impl<C: CostSource> Leader<'_, '_, C> {
    /// Searches until so many populations are finished, and says whether they are.
    pub fn breed_until(&mut self, populations: u32) -> bool {
        while self.searcher.populations().is_some_and(|done| done < populations) && self.clock.is_running() {
            self.advance();
        }
        self.searcher.populations().is_some() && self.clock.is_running()
    }

    /// A proof needs a good tour, and where it is unlikely, the tour comes first: for a time that grows with
    /// the odds against it.
    pub fn breed(&mut self) {
        let terminals = self.instance.terminals.len();
        let targets = terminals >> u32::from(self.instance.terminals.directed);
        let (head_start, mut populations) = ((targets as u64).saturating_pow(3) / 120, 1);
        while terminals <= MOST_TERMINALS_TO_PROVE && self.breed_until(populations) {
            let needs_a_bound = (self.best.bound() as f64) < 0.975 * self.best.cost() as f64;
            if needs_a_bound || self.clock.work > head_start {
                break;
            }
            populations += 1;
        }
    }
}
