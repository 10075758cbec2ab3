//! Changes of a sequence, each of which measures only the steps that it may change.

use std::ops::Range;

use super::state::{ABSENT, LEAST_GAIN, Sequence};
use crate::order::ruled::course::Passage;

impl Sequence<'_> {
    fn unlocks(&self, passage: Passage) -> bool {
        let is_locked = |site: u32| self.locked_sites.binary_search(&site).is_ok();
        !self.locked_sites.is_empty() && self.course.sites(passage).into_iter().any(is_locked)
    }

    /// Whether a change from this place on leaves every step between the same two passages as it is.
    pub fn are_steps_fixed_from(&self, place: usize) -> bool {
        self.locked_sites.is_empty() && !(self.course.is_loop && place == 1)
    }

    /// Puts `new` in place of `range`, which has neither end. Returns the length of the steps that this may
    /// change, before and after. Those are all that follow if it changes what is unlocked. O(range) if it only
    /// rearranges, and otherwise O(all that follows).
    pub fn replace(&mut self, range: Range<usize>, new: &[Passage]) -> [f64; 2] {
        let (course, from) = (self.course, range.start);
        let is_rearranged = new.len() == range.len()
            && new.iter().all(|passage| range.contains(&(self.places[passage.visit()] as usize)));
        let keeps_locks = is_rearranged
            || !self.order[range.clone()].iter().chain(new).any(|&passage| self.unlocks(passage));
        let untouched =
            if keeps_locks && !(course.is_loop && from == 1) { self.order.len() - range.end } else { 1 };
        let (old_end, has_locks) = (self.order.len() - untouched, !self.locked_sites.is_empty());
        let before = self.steps[from - 1..old_end].iter().sum();
        if !is_rearranged {
            self.tally.exchange(course, &self.order[range.clone()], new);
            self.order[range.clone()].iter().for_each(|passage| self.places[passage.visit()] = ABSENT);
        }
        for &passage in self.order[from..old_end].iter().filter(|_| has_locks) {
            for site in course.sites(passage).into_iter().map(|site| site as usize) {
                self.stood[site] = if self.stood[site] as usize >= from { ABSENT } else { self.stood[site] };
            }
        }
        let growth = new.len() as isize - range.len() as isize;
        self.order.splice(range, new.iter().copied());
        let (end, mut after) = (self.order.len() - untouched, 0.0);
        if growth != 0 {
            self.steps.splice(from..old_end, std::iter::repeat_n(0.0, end - from));
            self.note_places(end..self.order.len());
            for &site in &self.locked_sites {
                let stood = &mut self.stood[site as usize];
                if (old_end as u32..ABSENT).contains(stood) {
                    *stood = stood.wrapping_add_signed(growth as i32);
                }
            }
            self.work += self.locked_sites.len() as u64 / 8;
        }
        for place in from..=end {
            let passage = self.order[place];
            self.steps[place - 1] = self.step(self.order[place - 1], passage, place - 1);
            after += self.steps[place - 1];
            self.places[passage.visit()] = place as u32;
            for site in course.sites(passage).into_iter().filter(|_| has_locks && place < end) {
                self.stood[site as usize] = self.stood[site as usize].min(place as u32);
            }
        }
        self.work += (end - from) as u64 + 4;
        [before, after]
    }

    fn note_places(&mut self, range: Range<usize>) {
        self.work += range.len() as u64 / 12;
        for (place, passage) in (range.start as u32..).zip(&self.order[range]) {
            self.places[passage.visit()] = place;
        }
    }

    /// Swaps the stretches after `left` and after `middle`, up to `right`. It needs [fixed](Self::are_steps_fixed_from) steps.
    pub fn swap_stretches(&mut self, [left, middle, right]: [usize; 3]) {
        self.order[left + 1..=right].rotate_left(middle - left);
        self.steps[left + 1..=right].rotate_left(middle - left);
        self.rejoin(&[left, left + right - middle, right]);
    }

    /// Turns the stretch after `left`, up to `right`. It needs fixed steps, and two-way ways.
    pub fn turn_stretch(&mut self, [left, right]: [usize; 2]) {
        self.order[left + 1..=right].reverse();
        if self.has_reversible {
            self.order[left + 1..=right]
                .iter_mut()
                .for_each(|passage| *passage = self.course.turned(*passage));
        }
        self.steps[left + 1..right].reverse();
        self.rejoin(&[left, right]);
    }

    fn rejoin(&mut self, cuts: &[usize]) {
        self.note_places(cuts[0] + 1..cuts[cuts.len() - 1] + 1);
        for &cut in cuts {
            self.steps[cut] = self.step(self.order[cut], self.order[cut + 1], cut);
        }
        self.work += 8;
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

    /// Takes on the order of another sequence of the course, as quickly as memory is copied.
    pub fn become_like(&mut self, other: &Self) {
        self.order.clone_from(&other.order);
        self.places.copy_from_slice(&other.places);
        self.steps.clone_from(&other.steps);
        self.locked_sites.iter().for_each(|&site| self.stood[site as usize] = other.stood[site as usize]);
        self.tally.become_like(&other.tally);
        self.work += self.places.len() as u64 / 32;
    }
}
