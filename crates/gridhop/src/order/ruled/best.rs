//! The best order and the best bound so far, which all threads share.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::course::{Course, Passage, SCORE, Worth};
use crate::limits;
use crate::progress::Progress;

pub(super) struct Best<'a> {
    course: &'a Course<'a>,
    order: Mutex<Vec<Passage>>,
    /// As bits, which are in the order of the numbers since none is negative.
    length: AtomicU64,
    bound: AtomicU64,
    /// Under a budget: the score, which is −1 until the order is playable, and one that no playable order beats.
    score: AtomicI64,
    score_bound: AtomicI64,
    is_proven: AtomicBool,
    /// Set by a proof, a limit or the caller.
    pub stop: AtomicBool,
}

impl<'a> Best<'a> {
    pub fn new(course: &'a Course<'a>) -> Self {
        let (order, bound, is_proven, stop) = Default::default();
        let (length, score) = (AtomicU64::new(f64::INFINITY.to_bits()), AtomicI64::new(-1));
        let score_bound = AtomicI64::new(
            course
                .choice
                .as_ref()
                .and_then(|choice| choice.most_worth(|_| true))
                .map_or(0, |most| most[SCORE]),
        );
        Self { course, order, length, bound, score, score_bound, is_proven, stop }
    }

    pub fn order(&self) -> Vec<Passage> {
        self.order.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn length(&self) -> f64 {
        f64::from_bits(self.length.load(Relaxed))
    }

    /// Whether every step of the order has a way, and it is all that the choice asks for.
    pub fn is_playable(&self) -> bool {
        self.length() <= self.course.longest_allowed()
    }

    /// What a better order is worth at least. Under a budget it rises with each new best.
    pub fn quota(&self) -> Worth {
        let least_count = self.course.choice.as_ref().map_or(0, |choice| choice.least_count);
        [least_count, if self.course.has_budget() { self.score() + 1 } else { 0 }]
    }

    /// A bound of this much, for the orders that meet the [quota](Self::quota), proves the best one. For lengths that
    /// are not whole, it lies below that order's by a little less than the one part in 10¹³ for each target that the
    /// docs allow.
    pub fn length_to_beat(&self) -> f64 {
        let (length, share) = (self.length(), 0.9e-13 * self.course.targets as f64);
        if self.course.has_budget() {
            self.course.longest_allowed().next_up()
        } else if self.course.is_whole && length < limits::TOTAL {
            length
        } else {
            length * (1.0 - share)
        }
    }

    pub fn bound(&self) -> f64 {
        f64::from_bits(self.bound.load(Relaxed))
    }

    pub fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub fn score_bound(&self) -> i64 {
        self.score_bound.load(Relaxed).max(self.score())
    }

    /// The share that lies between the order and its bound.
    pub fn gap(&self) -> f64 {
        match self.course.has_budget() {
            true => 1.0 - self.score() as f64 / self.score_bound().max(1) as f64,
            false => 1.0 - self.bound() / self.length(),
        }
    }

    pub fn progress(&self) -> Progress {
        let [cost, bound] = [self.length(), self.bound()].map(|length| length / self.course.per_cost);
        match self.course.choice.as_ref().filter(|choice| choice.budget.is_some()) {
            _ if !self.is_playable() => Progress::rows(0, 0),
            Some(choice) => Progress::scoring(
                cost,
                [self.score(), self.score_bound()].map(|score| score as f64 * choice.per_point),
            ),
            None => Progress::tour(cost, bound),
        }
    }

    /// Whether an order of this [length](Course::length_of) and score would be the new best.
    pub fn is_beaten_by(&self, length: f64, score: i64) -> bool {
        let score = self.rank_of(length, score);
        score > self.score() || score == self.score() && length < self.length()
    }

    fn rank_of(&self, length: f64, score: i64) -> i64 {
        if self.course.has_budget() && length <= self.course.longest_allowed() { score } else { -1 }
    }

    /// No search is trusted: each order is replayed against the rules here. Returns its length. O(visits).
    pub fn offer(&self, order: &[Passage]) -> f64 {
        let is_legal = self.course.is_obeyed_by(order);
        debug_assert!(is_legal, "{order:?} breaks a rule");
        let length = if is_legal { self.course.length_of(order) } else { f64::INFINITY };
        let score = self.course.worth_of(order)[SCORE];
        let mut best = self.order.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_beaten_by(length, score) {
            order.clone_into(&mut best);
            self.score.store(self.rank_of(length, score), Relaxed);
            self.length.store(length.to_bits(), Relaxed);
        }
        self.raise_bound(0.0);
        length
    }

    /// No order is shorter, whatever its score.
    pub fn raise_bound(&self, bound: f64) {
        if bound > 0.0 {
            self.bound.fetch_max(bound.to_bits(), Relaxed);
        }
        let has_top_score = self.course.has_budget() && self.score() >= self.score_bound.load(Relaxed);
        if has_top_score || self.bound() >= self.length_to_beat() {
            self.declare_proven();
        }
    }

    /// No playable order scores more, unless it is no better than the best.
    pub fn lower_score_bound(&self, score: i64) {
        self.score_bound.fetch_min(score, Relaxed);
        self.raise_bound(0.0);
    }

    /// A search has been through all orders.
    pub fn declare_complete(&self) {
        if self.course.has_budget() { self.lower_score_bound(-1) } else { self.raise_bound(self.length()) }
    }

    /// No order is better; or, unless it is playable, none is.
    pub fn declare_proven(&self) {
        self.is_proven.store(true, Relaxed);
        self.stop.store(true, Relaxed);
    }

    pub fn is_proven(&self) -> bool {
        self.is_proven.load(Relaxed)
    }
}
