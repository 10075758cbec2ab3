//! Breeds one population after another, in turns that are short enough to share a thread.
//!
//! A larger population ends at a better tour, but later, and no choice may depend on the time that is left.
//! So each is a few times as large as the last.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::cross::Crosser;
use super::population::{Population, Turn};
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths};
use crate::order::search::advice::Advice;
use crate::random::Random;

/// With fewer terminals kicks are quicker. Where edges are directed, so is often a proof.
const FEWEST_TERMINALS: usize = 400;
const FEWEST_DIRECTED_TERMINALS: usize = 4000;

/// With more, a whole tour is too slow to change.
const MOST_TERMINALS: usize = 100_000;

/// The terminals of all members together: of the first population, and of the largest, at 20 bytes each.
const FIRST_LOAD: usize = 80_000;
const MOST_LOAD: usize = 5_000_000;

const FEWEST_MEMBERS: usize = 8;
const MOST_FIRST_MEMBERS: usize = 48;
const MOST_MEMBERS: usize = 500;

const GROWTH: f64 = 2.5;

/// All threads share it.
pub(in crate::order::search) struct Breeder<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    best: &'a Incumbent<'a, C>,
    population: Mutex<Option<Arc<Population<'a, C>>>>,
    finished: AtomicU32,
}

impl<'a, C: Lengths> Breeder<'a, C> {
    /// `None` if the instance is not one for populations.
    pub fn new(instance: &'a Instance<'a, C>, best: &'a Incumbent<'a, C>) -> Option<Self> {
        let fewest = if instance.terminals.directed { FEWEST_DIRECTED_TERMINALS } else { FEWEST_TERMINALS };
        let breeder = Self { instance, best, population: Mutex::default(), finished: AtomicU32::new(0) };
        (fewest..=MOST_TERMINALS).contains(&instance.terminals.len()).then_some(breeder)
    }

    /// The populations that have come to their end.
    pub fn finished(&self) -> u32 {
        self.finished.load(Relaxed)
    }

    fn next_size(&self) -> usize {
        let terminals = self.instance.terminals.len();
        let first = (FIRST_LOAD / terminals).clamp(FEWEST_MEMBERS, MOST_FIRST_MEMBERS);
        let size = first as f64 * GROWTH.powf(f64::from(self.finished()));
        (size as usize).min(MOST_MEMBERS).min(MOST_LOAD / terminals)
    }

    /// Of the threads that work on a population, only one hears that it is over.
    pub fn take_turn(
        &self,
        advice: &Advice,
        crosser: &mut Crosser,
        random: &mut Random,
        clock: &mut Clock,
    ) -> Turn {
        let current = || self.population.lock().unwrap_or_else(PoisonError::into_inner);
        let population = Arc::clone(current().get_or_insert_with(|| {
            clock.work += 50 * self.instance.terminals.len() as u64;
            Arc::new(Population::new(self.instance, self.best, advice, self.next_size()))
        }));
        let turn = population.take_turn(advice, crosser, random, clock);
        if turn == Turn::Over {
            let mut current = current();
            if current.take_if(|current| Arc::ptr_eq(current, &population)).is_none() {
                return Turn::Taken;
            }
            self.finished.fetch_add(1, Relaxed);
            drop(current);
            population.bequeath(clock);
        }
        turn
    }
}
