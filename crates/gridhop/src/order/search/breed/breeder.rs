//! Breeds one population after another, in steps that are short enough to share a thread.
//!
//! A larger population ends at a better tour, but later, and no choice may depend on the time that is left.
//! So each is a few times as large as the last, and has the best tour so far as a member.

use super::population::Population;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths};
use crate::order::search::advice::Advice;
use crate::random::Random;

/// With fewer terminals kicks are quicker. With more, not even a small population pays.
const TERMINALS: std::ops::RangeInclusive<usize> = 400..=15_000;

/// The terminals of all members together: of the first population, and of the largest, at 20 bytes each.
const FIRST_LOAD: usize = 80_000;
const MOST_LOAD: usize = 3_000_000;

const FEWEST_MEMBERS: usize = 8;
const MOST_FIRST_MEMBERS: usize = 40;
const MOST_MEMBERS: usize = 500;

/// The members of a finished population that are left for kicks to borrow from.
const DONORS: usize = 8;

pub(in crate::order::search) struct Breeder<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    best: &'a Incumbent<'a, C>,
    population: Option<Population<'a, C>>,
    size: usize,
    founders: usize,
    /// The populations that have come to their end.
    pub finished: u32,
}

impl<'a, C: Lengths> Breeder<'a, C> {
    /// `None` if the instance is not one for populations.
    pub fn new(instance: &'a Instance<'a, C>, best: &'a Incumbent<'a, C>) -> Option<Self> {
        let terminals = &instance.terminals;
        let size = (FIRST_LOAD / terminals.len()).clamp(FEWEST_MEMBERS, MOST_FIRST_MEMBERS);
        let breeder = Self { instance, best, population: None, size, founders: 0, finished: 0 };
        (TERMINALS.contains(&terminals.len()) && !terminals.directed).then_some(breeder)
    }

    /// Adds a founder or breeds a generation, and says whether that finished a population.
    pub fn advance(&mut self, advice: &Advice, random: &mut Random, clock: &mut Clock) -> bool {
        let best_tour = || self.best.ring().order().to_vec();
        let population = self
            .population
            .get_or_insert_with(|| Population::new(self.instance, advice, best_tour(), self.size));
        let goes_on = if self.founders < self.size {
            self.founders += 1;
            population.add_founder(advice, random, clock);
            true
        } else {
            population.breed_generation(random, clock)
        };
        let fittest = population.members.iter().min_by_key(|member| member.cost);
        if let Some(member) = fittest.filter(|member| member.cost < self.best.cost()) {
            self.best.offer(&member.order);
            clock.spend(3 * member.order.len() as u64);
        }
        if !goes_on {
            for member in population.members.iter().take(DONORS) {
                self.best.offer(&member.order);
                self.best.add_donor(&member.order);
                clock.spend(4 * member.order.len() as u64);
            }
            self.size = (self.size * 5 / 2).min(MOST_MEMBERS).min(MOST_LOAD / self.instance.terminals.len());
            (self.population, self.founders, self.finished) = (None, 0, self.finished + 1);
        }
        !goes_on
    }
}
