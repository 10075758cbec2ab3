//! The best order and the best bound so far, which all threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::course::{Course, NO_WAY, Passage};
use crate::limits;
use crate::progress::Progress;

pub(super) struct Best<'a> {
    course: &'a Course<'a>,
    order: Mutex<Vec<Passage>>,
    /// As bits, which are in the order of the numbers since none is negative.
    length: AtomicU64,
    bound: AtomicU64,
    is_proven: AtomicBool,
    /// Set by a proof, a limit or the caller.
    pub stop: AtomicBool,
}

impl<'a> Best<'a> {
    pub fn new(course: &'a Course<'a>) -> Self {
        let (order, bound, is_proven, stop) = Default::default();
        Self { course, order, length: AtomicU64::new(f64::INFINITY.to_bits()), bound, is_proven, stop }
    }

    pub fn order(&self) -> Vec<Passage> {
        self.order.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn length(&self) -> f64 {
        f64::from_bits(self.length.load(Relaxed))
    }

    /// Whether every step of the order has a way.
    pub fn is_playable(&self) -> bool {
        self.length() < NO_WAY
    }

    /// A bound of this much proves the order. For lengths that are not whole, it lies below the order's by
    /// a little less than the one part in 10¹³ for each target that the docs allow.
    pub fn length_to_beat(&self) -> f64 {
        let (length, share) = (self.length(), 0.9e-13 * self.course.required as f64);
        if self.course.is_whole && length < limits::TOTAL { length } else { length * (1.0 - share) }
    }

    pub fn bound(&self) -> f64 {
        f64::from_bits(self.bound.load(Relaxed))
    }

    pub fn progress(&self) -> Progress {
        let [cost, bound] = [self.length(), self.bound()].map(|length| length / self.course.per_cost);
        if self.is_playable() { Progress::tour(cost, bound) } else { Progress::rows(0, 0) }
    }

    /// No search is trusted: each order is replayed against the rules here. Returns its length. O(visits).
    pub fn offer(&self, order: &[Passage]) -> f64 {
        let is_legal = self.course.is_obeyed_by(order);
        debug_assert!(is_legal, "{order:?} breaks a rule");
        let length = if is_legal { self.course.length_of(order) } else { f64::INFINITY };
        let mut best = self.order.lock().unwrap_or_else(PoisonError::into_inner);
        if length < self.length() {
            order.clone_into(&mut best);
            self.length.store(length.to_bits(), Relaxed);
        }
        self.raise_bound(0.0);
        length
    }

    pub fn raise_bound(&self, bound: f64) {
        if bound > 0.0 {
            self.bound.fetch_max(bound.to_bits(), Relaxed);
        }
        if self.bound() >= self.length_to_beat() {
            self.declare_proven();
        }
    }

    /// No order is shorter; or, unless it is playable, none is.
    pub fn declare_proven(&self) {
        self.is_proven.store(true, Relaxed);
        self.stop.store(true, Relaxed);
    }

    pub fn is_proven(&self) -> bool {
        self.is_proven.load(Relaxed)
    }
}
