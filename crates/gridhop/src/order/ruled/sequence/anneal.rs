//! Kicks and descents, whose results are accepted as in annealing.

use rand::RngExt;

use super::descent::Descent;
use super::kick::kick;
use super::state::{LEAST_GAIN, Sequence};
use crate::order::clock::Clock;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{Closure, Course, NO_WAY, Passage};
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
    /// A *cooling* takes so many kicks, in which the temperature falls from its `heat` to 0.
    coolings: u32,
    kicks: usize,
    kicks_left: usize,
    heat: f64,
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
            coolings: 0,
            kicks: 0,
            kicks_left: 0,
            heat: 0.0,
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
        if self.best.length() < self.known && self.heat * self.kicks_left as f64 == 0.0 {
            self.return_to_best();
        }
        while clock.work < until && clock.is_running() {
            if self.accepted.1.is_finite() {
                if self.kicks_left == 0 {
                    self.begin_cooling();
                }
                self.kicks_left -= 1;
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
        let mut steps: Vec<_> =
            self.sequence.steps.iter().copied().filter(|&step| step > 0.0 && step < NO_WAY).collect();
        steps.sort_unstable_by(f64::total_cmp);
        let typical = steps.get(steps.len() / 2).copied().unwrap_or(0.0);
        self.heat =
            if self.coolings == 0 { 0.0 } else { typical * 2_f64.powf(self.random.random_range(-3.0..1.0)) };
        self.kicks = (4 * self.sequence.course.start()) << self.coolings.min(MOST_DOUBLINGS);
        (self.kicks_left, self.coolings) = (self.kicks, self.coolings + 1);
    }

    fn judge(&mut self) {
        let length = self.sequence.length();
        self.sequence.work += self.sequence.last() as u64 / 8 + 20;
        if length < self.best.length() * (1.0 - LEAST_GAIN) {
            self.known = self.best.offer(&self.sequence.order);
            self.sequence.work += 2 * self.sequence.last() as u64;
        }
        let temperature = self.heat * self.kicks_left as f64 / self.kicks.max(1) as f64;
        if length <= self.accepted.1 - temperature * (1.0 - self.random.random::<f64>()).ln() {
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
