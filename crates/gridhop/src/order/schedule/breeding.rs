//! The leader's work on other tours than the best, from which that takes what it can.

use rand::RngExt;

use super::leader::{Leader, MOST_TERMINALS_TO_PROVE, SMALL};
use crate::order::model::{CostSource, Edge};
use crate::random::Random;

/// Past this many, a second tour takes too long to polish.
const MOST_TERMINALS_TO_BREED: usize = 15_000;

impl<C: CostSource> Leader<'_, '_, C> {
    /// Follows a random choice of the promising edges, and then searches for a while with that to borrow from.
    fn breed_once(&mut self, promising: &[Edge], random: &mut Random) {
        let before = self.clock.work;
        self.follow(&promising.iter().copied().filter(|_| random.random_bool(0.6)).collect::<Vec<_>>());
        let share = (if self.alone { 2 } else { 1 }) * self.instance.terminals.len().div_ceil(5000) as u64;
        self.search_until(self.searched + share * (self.clock.work - before));
    }

    /// Where a proof is unlikely, the tour comes first, for a time that grows with the odds against it.
    pub fn breed(&mut self, promising: &[Edge], seed: u64) {
        let (terminals, directed) = (self.instance.terminals.len(), self.instance.terminals.directed);
        let first_edges = &promising[..promising.len().min(2 * terminals)];
        let is_provable = terminals <= MOST_TERMINALS_TO_PROVE;
        if !directed && terminals > SMALL && terminals <= MOST_TERMINALS_TO_BREED {
            let head_start = if is_provable { (terminals as u64).pow(3) / 15 } else { u64::MAX };
            let mut random = crate::random::seeded(seed);
            loop {
                self.breed_once(first_edges, &mut random);
                let needs_a_bound =
                    is_provable && (self.best.bound() as f64) < 0.975 * self.best.cost() as f64;
                if needs_a_bound || self.clock.work > head_start || !self.clock.is_running() {
                    break;
                }
            }
        }
    }
}
