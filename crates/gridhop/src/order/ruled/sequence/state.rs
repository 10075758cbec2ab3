//! An order with all that is needed to judge a change of it.

use std::collections::VecDeque;
use std::ops::Range;

use super::tally::Tally;
use crate::order::ruled::course::{Course, Passage};

pub(super) const ABSENT: u32 = u32::MAX;

/// A change must save this share of the steps that it touches, so that rounding cannot lead in circles.
pub(super) const LEAST_GAIN: f64 = 1e-13;

#[derive(Clone)]
pub(super) struct Sequence<'a> {
    pub course: &'a Course<'a>,
    pub order: Vec<Passage>,
    /// For each visit, or [`ABSENT`].
    pub places: Vec<u32>,
    /// From each place to the next.
    pub steps: Vec<f64>,
    /// See [`Course::first_standings`]. It is kept up only for the sites of locked stops, which are listed in order.
    pub stood: Vec<u32>,
    pub locked_sites: Vec<u32>,
    /// Whether every way is as long backwards, and every visit can be turned round.
    pub is_two_way: bool,
    has_stays: bool,
    pub has_reversible: bool,
    pub tally: Tally,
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
        let locked = course.travel.stops.iter().filter(|stop| !stop.is_open);
        let mut locked_sites: Vec<_> = locked.map(|stop| stop.site).collect();
        locked_sites.sort_unstable();
        locked_sites.dedup();
        let choice = course.choice.as_ref();
        Self {
            course,
            steps: course.steps_of(&order).collect(),
            stood: course.first_standings(&order),
            locked_sites,
            is_two_way: !course.travel.ways.differ_by_direction()
                && course.travel.stops.is_empty()
                && course.can_turn_all(),
            tally: Tally::new(course, &order),
            has_stays: choice.is_some_and(|choice| choice.stays.iter().any(|&stay| stay > 0.0)),
            has_reversible: course.visits.iter().any(|visit| visit.is_reversible),
            restless: order.iter().map(|passage| passage.visit() as u32).collect(),
            is_restless: places.iter().map(|&place| place != ABSENT).collect(),
            places,
            order,
            marks: vec![0; course.precedence.gates.len()],
            stamp: 0,
            work: 0,
        }
    }

    /// With the stays of a choice.
    pub fn length(&self) -> f64 {
        // Several sums at a time, as one would wait for each addition.
        let (chunks, rest) = self.steps.as_chunks::<8>();
        let sums =
            chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
        let stays =
            self.order.iter().take_while(|_| self.has_stays).map(|passage| self.course.stay(passage.visit()));
        sums.iter().chain(rest).copied().chain(stays).sum()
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

    /// The place of a visit, or of the rival that is made in its stead.
    #[inline]
    pub fn place_of_family(&self, visit: usize) -> Option<usize> {
        self.place_of(self.tally.stand_in(self.course, visit))
    }

    /// The places after which the gates let an absent visit go. O(size of its gates).
    pub fn window(&mut self, visit: usize) -> Range<usize> {
        let (precedence, mut window) = (&self.course.precedence, 0..self.last());
        for gate in precedence.behind[visit].iter().map(|&gate| &precedence.gates[gate as usize]) {
            let places = gate.earlier.iter().filter_map(|&other| self.place_of(other as usize));
            window.start = places.fold(window.start, usize::max);
            self.work += gate.earlier.len() as u64 / 8;
        }
        for gate in precedence.ahead_of[visit].iter().map(|&gate| &precedence.gates[gate as usize]) {
            window.end = gate
                .later
                .iter()
                .filter_map(|&other| self.place_of(other as usize))
                .fold(window.end, usize::min);
            self.work += gate.later.len() as u64 / 8;
        }
        window
    }

    /// How much longer the steps get if just `new` lies between two places, unless that changes what is unlocked.
    #[inline]
    pub fn change(&self, left: usize, new: Option<Passage>, right: usize) -> f64 {
        let [from, to] = [self.order[left], self.order[right]];
        let first = if left == 0 { new.unwrap_or(to) } else { self.order[1] };
        let step = |from, to, place: usize| {
            self.course.step(from, to, first, |site| self.stood[site as usize] as usize <= place)
        };
        let mut added =
            new.map_or_else(|| step(from, to, left), |new| step(from, new, left) + step(new, to, left));
        let mut removed: f64 = self.steps[left..right].iter().sum();
        if left == 0 && self.course.is_loop && right < self.last() {
            let place = self.last() - 1;
            added += step(self.order[place], self.order[place + 1], place);
            removed += self.steps[place];
        }
        added - removed
    }

    /// Notes that the step from `place` is about to change, or just has.
    pub fn wake(&mut self, place: usize) {
        [place, place + 1].into_iter().for_each(|place| self.wake_visit(self.order[place].visit()));
    }

    pub fn wake_visit(&mut self, visit: usize) {
        if !std::mem::replace(&mut self.is_restless[visit], true) {
            self.restless.push_back(visit as u32);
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
