//! Kicks and descents, whose results are accepted as in annealing.

use rand::RngExt;

use super::cooling::{Cooling, typical};
use super::descent::Descent;
use super::kick::kick;
use super::state::{LEAST_GAIN, Sequence};
use crate::order::clock::Clock;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{Closure, Course, Passage};
use crate::order::ruled::neighbours::Neighbours;
use crate::random::{Random, seeded};

pub(in crate::order::ruled) struct Annealer<'a> {
    best: &'a Best<'a>,
    descent: Descent<'a>,
    sequence: Sequence<'a>,
    /// The order to go back to, and its length.
    accepted: (Vec<Passage>, f64),
    /// The best length when this search last looked, or set it.
    known: f64,
    cooling: Cooling,
    random: Random,
}

impl<'a> Annealer<'a> {
    pub fn new(
        course: &'a Course<'a>,
        best: &'a Best<'a>,
        (closure, neighbours): (&'a Closure<'a>, &'a Neighbours),
        seed: u64,
    ) -> Self {
        let order = best.order();
        Self {
            best,
            descent: Descent { closure, neighbours, may_turn: course.is_mostly_two_way(&order) },
            sequence: Sequence::new(course, order.clone()),
            known: course.length_of(&order),
            accepted: (order, f64::INFINITY),
            cooling: Cooling::default(),
            random: seeded(seed),
        }
    }

    /// Descends from `order`, and offers the result.
    pub fn polish(&self, order: Vec<Passage>, clock: &mut Clock) {
        let mut sequence = Sequence::new(self.sequence.course, order);
        self.descent.run(&mut sequence, clock);
        self.best.offer(&sequence.order);
    }

    pub fn search(&mut self, work: u64, clock: &mut Clock) {
        let until = clock.work.saturating_add(work);
        if self.best.length() < self.known && self.cooling.temperature() == 0.0 {
            self.return_to_best();
        }
        while clock.work < until && clock.is_running() {
            if self.accepted.1.is_finite() {
                if self.cooling.kicks_left == 0 {
                    self.begin_cooling();
                }
                self.cooling.kicks_left -= 1;
                kick(&mut self.sequence, self.descent.neighbours, &mut self.random);
            }
            self.descent.run(&mut self.sequence, clock);
            self.judge();
        }
    }

    fn return_to_best(&mut self) {
        self.known = self.best.length();
        self.sequence.take_on(&self.best.order());
        self.accept(self.sequence.length());
    }

    /// The first is cold and short, as a large problem may have time for no other.
    fn begin_cooling(&mut self) {
        const MOST_DOUBLINGS: u32 = 7;
        if self.random.random_bool(0.5) {
            self.return_to_best();
        }
        let step = typical(self.sequence.steps.iter().copied()).unwrap_or(0.0);
        let heat = if self.cooling.number == 0 {
            0.0
        } else {
            step * 2_f64.powf(self.random.random_range(-3.0..1.0))
        };
        self.cooling.begin(heat, 4 * self.sequence.course.start(), MOST_DOUBLINGS);
    }

    fn judge(&mut self) {
        let length = self.sequence.length();
        self.sequence.work += self.sequence.last() as u64 / 8 + 20;
        if length < self.best.length() * (1.0 - LEAST_GAIN) {
            self.known = self.best.offer(&self.sequence.order);
            self.sequence.work += 2 * self.sequence.last() as u64;
        }
        if length <= self.accepted.1 + self.cooling.allowance(&mut self.random) {
            self.accept(length);
        } else {
            self.sequence.take_on(&self.accepted.0);
        }
    }

    fn accept(&mut self, length: f64) {
        self.accepted.0.clone_from(&self.sequence.order);
        self.accepted.1 = length;
    }
}
