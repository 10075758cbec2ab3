//! An order with all that is needed to judge a change of it.

use std::collections::VecDeque;
use std::ops::Range;

use crate::order::ruled::course::{Course, Passage};

pub(super) const ABSENT: u32 = u32::MAX;

/// A change must save this share of the steps that it touches, so that rounding cannot lead in circles.
pub(super) const LEAST_GAIN: f64 = 1e-13;

pub(super) struct Sequence<'a> {
    pub course: &'a Course<'a>,
    pub order: Vec<Passage>,
    /// For each visit, or [`ABSENT`].
    pub places: Vec<u32>,
    /// From each place to the next.
    pub steps: Vec<f64>,
    /// See [`Course::first_standings`].
    pub stood: Vec<u32>,
    /// The visits whose steps have changed since they were last looked at.
    restless: VecDeque<u32>,
    is_restless: Vec<bool>,
    /// A gate is marked if its entry is the stamp.
    marks: Vec<u64>,
    stamp: u64,
    /// Counted in steps that were measured.
    pub work: u64,
}

impl<'a> Sequence<'a> {
    pub fn new(course: &'a Course<'a>, order: Vec<Passage>) -> Self {
        let mut places = vec![ABSENT; course.visits.len()];
        (0..).zip(&order).for_each(|(place, passage)| places[passage.visit()] = place);
        Self {
            course,
            steps: course.steps_of(&order).collect(),
            stood: course.first_standings(&order),
            restless: order.iter().map(|passage| passage.visit() as u32).collect(),
            is_restless: places.iter().map(|&place| place != ABSENT).collect(),
            places,
            order,
            marks: vec![0; course.precedence.gates.len()],
            stamp: 0,
            work: 0,
        }
    }

    pub fn length(&self) -> f64 {
        self.steps.iter().sum()
    }

    /// The place of the end.
    pub fn last(&self) -> usize {
        self.steps.len()
    }

    pub fn place_of(&self, visit: usize) -> Option<usize> {
        Some(self.places[visit]).filter(|&place| place != ABSENT).map(|place| place as usize)
    }

    /// A step with what is unlocked at `place`.
    #[inline]
    pub fn step(&self, from: Passage, to: Passage, place: usize) -> f64 {
        self.course.step(from, to, self.order[1], |site| self.stood[site as usize] as usize <= place)
    }

    /// Puts `new` in place of `range`, which has neither end. Returns the length of the steps that this may
    /// change, before and after. O(range) if it only rearranges, and otherwise O(all that follows).
    pub fn replace(&mut self, range: Range<usize>, new: &[Passage]) -> [f64; 2] {
        let course = self.course;
        let is_local = new.len() == range.len()
            && new.iter().all(|passage| range.contains(&(self.places[passage.visit()] as usize)))
            && !(course.is_loop && range.start == 1);
        let (from, untouched) = (range.start, if is_local { self.order.len() - range.end } else { 1 });
        let unlocks = !course.travel.stops.is_empty();
        let old_end = self.order.len() - untouched;
        let before = self.steps[from - 1..old_end].iter().sum();
        for &passage in self.order[from..old_end].iter().filter(|_| unlocks) {
            self.places[passage.visit()] = ABSENT;
            for site in course.sites(passage).into_iter().map(|site| site as usize) {
                self.stood[site] = if self.stood[site] as usize >= from { ABSENT } else { self.stood[site] };
            }
        }
        self.order.splice(range, new.iter().copied());
        self.steps.resize(self.order.len() - 1, 0.0);
        let (end, mut after) = (self.order.len() - untouched, 0.0);
        for place in from..=end {
            let passage = self.order[place];
            self.steps[place - 1] = self.step(self.order[place - 1], passage, place - 1);
            after += self.steps[place - 1];
            self.places[passage.visit()] = place as u32;
            for site in course.sites(passage).into_iter().filter(|_| unlocks && place < end) {
                self.stood[site as usize] = self.stood[site as usize].min(place as u32);
            }
        }
        self.work += (end - from) as u64 + 4;
        [before, after]
    }

    /// Replaces only if that shortens the order, and says whether it did.
    pub fn improve(&mut self, range: Range<usize>, new: &[Passage]) -> bool {
        let (old, from) = (self.order[range.clone()].to_vec(), range.start);
        let [before, after] = self.replace(range, new);
        let is_better = after < before * (1.0 - LEAST_GAIN);
        if !is_better {
            self.replace(from..from + new.len(), &old);
        }
        is_better
    }

    /// Becomes `other`, by replacing just the part in which they differ.
    pub fn take_on(&mut self, other: &[Passage]) {
        let shared = self.order.len().min(other.len());
        let head = self.order.iter().zip(other).take_while(|(a, b)| a == b).count();
        let tail = self.order.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
        if head < shared {
            let tail = tail.min(shared - head);
            self.replace(head..self.order.len() - tail, &other[head..other.len() - tail]);
        }
        self.work += shared as u64 / 8;
    }

    /// Notes that the step from `place` is about to change, or just has.
    pub fn wake(&mut self, place: usize) {
        for visit in [place, place + 1].map(|place| self.order[place].visit()) {
            if !std::mem::replace(&mut self.is_restless[visit], true) {
                self.restless.push_back(visit as u32);
            }
        }
    }

    pub fn next_restless(&mut self) -> Option<usize> {
        self.restless
            .pop_front()
            .map(|visit| visit as usize)
            .inspect(|&visit| self.is_restless[visit] = false)
    }

    pub fn clear_marks(&mut self) {
        self.stamp += 1;
    }

    /// Marks the gates that the visit at `place` comes before; or, looking `backwards`, after.
    #[inline]
    pub fn mark(&mut self, place: usize, backwards: bool) {
        let precedence = &self.course.precedence;
        let gates = if backwards { &precedence.behind } else { &precedence.ahead_of };
        gates[self.order[place].visit()].iter().for_each(|&gate| self.marks[gate as usize] = self.stamp);
        self.work += 1;
    }

    /// Whether the visit at `place` is on the other side of a marked gate. A scan that passes over no place
    /// needs only the gates themselves, not what they imply.
    #[inline]
    pub fn is_tied(&self, place: usize, backwards: bool) -> bool {
        let precedence = &self.course.precedence;
        let gates = if backwards { &precedence.ahead_of } else { &precedence.behind };
        gates[self.order[place].visit()].iter().any(|&gate| self.marks[gate as usize] == self.stamp)
    }
}
