//! Gives populations and regions their turns.

use std::sync::Mutex;

use super::advice::Advice;
use super::breed::Breeder;
use super::region::Regions;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths};
use crate::random::{Random, seeded};

/// The passes over all regions after each population. Their longer links find a little that it has missed.
const PASSES_BETWEEN: usize = 1;

/// One thread's search for a better tour.
pub(in crate::order) struct Searcher<'a, C: Lengths> {
    regions: Regions<'a, C>,
    breeder: Option<Breeder<'a, C>>,
    /// Before the next population.
    regions_due: usize,
    random: Random,
}

impl<'a, C: Lengths> Searcher<'a, C> {
    /// All threads share `passes`, which starts as a 0 for each terminal.
    pub fn new(
        instance: &'a Instance<'a, C>,
        best: &'a Incumbent<'a, C>,
        passes: &'a Mutex<Vec<u32>>,
        seed: u64,
    ) -> Self {
        let (regions, breeder) = (Regions::new(instance, best, passes, seed), Breeder::new(instance, best));
        Self { regions, breeder, regions_due: 0, random: seeded(!seed) }
    }

    /// How many populations it has finished; `None` if it breeds none.
    pub fn populations(&self) -> Option<u32> {
        self.breeder.as_ref().map(|breeder| breeder.finished)
    }

    /// Takes one short step of whatever is due.
    pub fn advance(&mut self, advice: &Advice, clock: &mut Clock) {
        match &mut self.breeder {
            Some(breeder) if self.regions_due == 0 && advice.is_from_a_bound => {
                if breeder.advance(advice, &mut self.random, clock) {
                    self.regions_due = PASSES_BETWEEN * self.regions.in_a_pass();
                }
            }
            _ => _ = self.search_a_region(advice, clock),
        }
    }

    /// Returns how many passes the region had had.
    pub fn search_a_region(&mut self, advice: &Advice, clock: &mut Clock) -> u32 {
        self.regions_due = self.regions_due.saturating_sub(1);
        self.regions.search_one(advice, clock)
    }

    /// Improves a whole tour from elsewhere, and offers it.
    pub fn polish(&mut self, tour: &[u32], advice: &Advice, clock: &mut Clock) {
        self.regions.polish(tour, advice, clock);
    }
}
