//! Kicks and descents, whose results are judged at the market's prices and accepted as in annealing.

use rand::RngExt;

use super::kick::Kicker;
use super::market::Market;
use super::moves::Moves;
use crate::order::clock::Clock;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{COUNT, Choice, Closure, Course, NO_WAY, Passage, SCORE};
use crate::order::ruled::neighbours::Neighbours;
use crate::order::ruled::sequence::cooling::{Cooling, typical};
use crate::order::ruled::sequence::descent::Descent;
use crate::order::ruled::sequence::state::{LEAST_GAIN, Sequence};
use crate::random::{Random, seeded};

pub(in crate::order::ruled) struct Chooser<'a> {
    best: &'a Best<'a>,
    descent: Descent<'a>,
    moves: Moves<'a>,
    sequence: Sequence<'a>,
    /// What to go back to, and its length with its faults.
    accepted: (Sequence<'a>, f64),
    /// The visits that the last kick has put in or taken out.
    changed: Vec<usize>,
    /// An order that a bound suggests, from which the next cooling may begin.
    suggestion: Option<Vec<Passage>>,
    cooling: Cooling,
    /// The market's, at the start of this cooling.
    stiffness: f64,
    /// The length of a typical step, with its stay.
    step: f64,
    random: Random,
}

fn typical_step(sequence: &Sequence) -> f64 {
    let steps = sequence.steps.iter().zip(&sequence.order);
    typical(steps.map(|(step, passage)| step + sequence.course.stay(passage.visit())))
        .unwrap_or(sequence.course.per_cost)
}

impl<'a> Chooser<'a> {
    pub fn new(
        (course, choice): (&'a Course<'a>, &'a Choice),
        best: &'a Best<'a>,
        (closure, neighbours): (&'a Closure<'a>, &'a Neighbours),
        seed: u64,
    ) -> Self {
        let sequence = Sequence::new(course, best.order());
        let (step, may_turn) = (typical_step(&sequence), closure.course.is_mostly_two_way(&sequence.order));
        Self {
            best,
            descent: Descent { closure, neighbours, may_turn },
            moves: Moves::new(choice, neighbours, Market::new(choice, step)),
            accepted: (sequence.clone(), f64::INFINITY),
            sequence,
            changed: Vec::new(),
            suggestion: None,
            cooling: Cooling::default(),
            stiffness: 0.0,
            step,
            random: seeded(seed),
        }
    }

    /// Descends from `order`, ever nearer to the quota, and offers the results.
    pub fn polish(&mut self, order: Vec<Passage>, clock: &mut Clock) {
        let (course, known) = (self.sequence.course, self.best.length());
        let own = std::mem::replace(&mut self.sequence, Sequence::new(course, order));
        self.moves.market.quota = self.best.quota();
        let faults = self.kicker().mend();
        self.changed.clear();
        self.descent.run(&mut self.sequence, clock);
        for stiffness in [1.0 / self.sequence.last() as f64, 0.05, 1.0] {
            self.moves.market.stiffen(stiffness, self.step);
            (0..self.sequence.last()).for_each(|place| self.sequence.wake(place));
            self.descend(clock);
            self.measure(faults);
        }
        if self.best.length() == known {
            self.suggestion = Some(std::mem::replace(&mut self.sequence, own).order);
        } else {
            // This cooling is given up, and begins again from the new best.
            (self.suggestion, self.cooling.kicks_left) = (None, 0);
            self.cooling.number = self.cooling.number.saturating_sub(1);
        }
    }

    pub fn search(&mut self, work: u64, clock: &mut Clock) {
        let until = clock.work.saturating_add(work);
        while clock.work < until && clock.spend(std::mem::take(&mut self.sequence.work) + 1) {
            if self.cooling.kicks_left == 0 {
                self.begin_cooling(clock);
            }
            self.cooling.kicks_left -= 1;
            self.set_prices();
            self.kicker().kick();
            let faults = self.kicker().mend();
            // The gates may have left a required visit no place to go back to.
            if self.sequence.tally.required < self.sequence.course.required {
                self.changed.clear();
                self.sequence.become_like(&self.accepted.0);
            } else {
                self.recover(clock);
                self.judge(faults);
            }
        }
    }

    fn kicker(&mut self) -> Kicker<'_, 'a> {
        Kicker {
            sequence: &mut self.sequence,
            moves: &self.moves,
            random: &mut self.random,
            changed: &mut self.changed,
        }
    }

    fn descend(&mut self, clock: &mut Clock) {
        self.descent.run_with(&mut self.sequence, clock, |sequence, place| self.moves.trade(sequence, place));
    }

    /// Descends after a kick. Now and then the order first settles around the kick, which it might else just undo.
    fn recover(&mut self, clock: &mut Clock) {
        if self.random.random_bool(0.4) {
            self.changed.iter().for_each(|&visit| self.moves.is_held[visit] = true);
            self.descend(clock);
        }
        for visit in self.changed.drain(..) {
            self.moves.is_held[visit] = false;
            let near = self.moves.neighbours.next[visit].iter().map(|next| next.1 as usize);
            if let Some(place) =
                [visit].into_iter().chain(near).find_map(|near| self.sequence.place_of_family(near))
            {
                self.sequence.wake_visit(self.sequence.order[place].visit());
            }
        }
        self.descend(clock);
    }

    /// The market stiffens towards the end of a cooling, so that it ends on the quota.
    fn set_prices(&mut self) {
        let (market, [count, score]) = (&mut self.moves.market, self.best.quota());
        // One point more may be next to nothing, and would leave the rest of the budget unspent.
        let more = market.score_for(self.sequence.course.longest_allowed() - self.best.length());
        market.quota = [count, (score + more).min(self.best.score_bound())];
        market.follow(self.sequence.tally.worth);
        market.stiffen(self.stiffness * (1.0 + 5.0 * (1.0 - self.cooling.share_left()).powi(4)), self.step);
    }

    fn begin_cooling(&mut self, clock: &mut Clock) {
        const MOST_DOUBLINGS: u32 = 6;
        let course = self.sequence.course;
        let mut order = match self.suggestion.take().filter(|_| self.random.random_bool(0.7)) {
            Some(order) => order,
            None if self.random.random_bool(0.5) => self.best.order(),
            None => self.sequence.order.clone(),
        };
        // No move reaches across the place where a loop closes.
        let last = order.len() - 1;
        if course.may_rotate() && last > 1 {
            order[1..last].rotate_left(self.random.random_range(0..last - 1));
        }
        self.sequence = Sequence::new(course, order);
        self.step = typical_step(&self.sequence);
        let by_price = if self.best.is_playable() { self.moves.market.price_of_a_visit() / 3.0 } else { 0.0 };
        let mut about = |centre: f64| centre * 2_f64.powf(self.random.random_range(-1.0..1.0));
        self.cooling.begin(about(0.4) * self.step.max(by_price), 4 * (last + 5), MOST_DOUBLINGS);
        self.stiffness = about(0.8) / (last as f64).sqrt();
        self.set_prices();
        let faults = self.kicker().mend();
        self.changed.clear();
        self.descend(clock);
        self.accepted.1 = self.measure(faults);
        self.accepted.0.become_like(&self.sequence);
    }

    /// The length with the `faults`. It offers the order if that would be the best, by more than rounding.
    fn measure(&mut self, faults: f64) -> f64 {
        let (length, worth) = (self.sequence.length() + faults, self.sequence.tally.worth);
        self.sequence.work += self.sequence.last() as u64 / 16 + 20;
        let lacking = (self.moves.choice.least_count - worth[COUNT]).max(0) as f64;
        let margin = if worth[SCORE] > self.best.score().max(0) { 1.0 } else { 1.0 + LEAST_GAIN };
        if self.best.is_beaten_by((length + lacking * NO_WAY) * margin, worth[SCORE]) {
            self.best.offer(&self.sequence.order);
            self.sequence.work += 2 * self.sequence.last() as u64;
        }
        length
    }

    fn judge(&mut self, faults: f64) {
        let length = self.measure(faults);
        let value = self.moves.market.value(self.accepted.0.tally.worth, self.sequence.tally.worth);
        if length <= self.accepted.1 + value + self.cooling.allowance(&mut self.random) {
            self.accepted.0.become_like(&self.sequence);
            self.accepted.1 = length;
        } else {
            self.sequence.become_like(&self.accepted.0);
        }
    }
}
