//! Gives populations and regions their turns.

use std::sync::Mutex;

use super::advice::Advice;
use super::breed::{Breeder, Crosser, Turn};
use super::region::Regions;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths};
use crate::random::{Random, seeded};

/// Past this many terminals even founders take a while, so a pass over the regions comes first.
const MOST_TERMINALS_TO_BREED_AT_ONCE: usize = 20_000;

/// What the threads' searches share.
pub(in crate::order) struct Search<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    best: &'a Incumbent<'a, C>,
    passes: Mutex<Vec<u32>>,
    breeder: Option<Breeder<'a, C>>,
}

impl<'a, C: Lengths> Search<'a, C> {
    /// Where edges are directed but `mostly_two_way`, founders are too poor to be worth breeding.
    pub fn new(instance: &'a Instance<'a, C>, best: &'a Incumbent<'a, C>, mostly_two_way: bool) -> Self {
        let passes = Mutex::new(vec![0; instance.terminals.len()]);
        Self { instance, best, passes, breeder: Breeder::new(instance, best).filter(|_| !mostly_two_way) }
    }

    pub fn searcher(&'a self, seed: u64) -> Searcher<'a, C> {
        let (regions, terminals) =
            (Regions::new(self.instance, self.best, &self.passes, seed), self.instance.terminals.len());
        let regions_due = if terminals > MOST_TERMINALS_TO_BREED_AT_ONCE { regions.in_a_pass() } else { 0 };
        let breeding = self.breeder.as_ref().map(|breeder| (breeder, Crosser::new(terminals)));
        Searcher { regions, breeding, regions_due, random: seeded(!seed) }
    }
}

/// One thread's search for a better tour.
pub(in crate::order) struct Searcher<'a, C: Lengths> {
    regions: Regions<'a, C>,
    breeding: Option<(&'a Breeder<'a, C>, Crosser)>,
    /// Before it breeds again.
    regions_due: usize,
    random: Random,
}

impl<C: Lengths> Searcher<'_, C> {
    /// How many populations are finished; `None` if none are bred.
    pub fn populations(&self) -> Option<u32> {
        self.breeding.as_ref().map(|(breeder, _)| breeder.finished())
    }

    /// Takes one short step of whatever is due.
    pub fn advance(&mut self, advice: &Advice, clock: &mut Clock) {
        let breeding = self.breeding.as_mut().filter(|_| self.regions_due == 0 && advice.is_from_a_bound);
        match breeding.map(|(breeder, crosser)| breeder.take_turn(advice, crosser, &mut self.random, clock)) {
            Some(Turn::Taken) => {}
            // The longer links of regions find a little that a population has missed.
            Some(Turn::Over) => self.regions_due = self.regions.in_a_pass(),
            Some(Turn::Missed) | None => _ = self.search_a_region(advice, clock),
        }
    }

    /// Returns how many passes the region had had.
    pub fn search_a_region(&mut self, advice: &Advice, clock: &mut Clock) -> u32 {
        self.regions_due = self.regions_due.saturating_sub(usize::from(advice.is_from_a_bound));
        self.regions.search_one(advice, clock)
    }

    /// Improves a whole tour from elsewhere, and offers it.
    pub fn polish(&mut self, tour: &[u32], advice: &Advice, clock: &mut Clock) {
        self.regions.polish(tour, advice, clock);
    }
}
