//! What the visits of an order add up to, under a choice.

use crate::order::ruled::course::{Course, Passage, Worth, minus, plus};

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub worth: Worth,
    /// How many groups have a member in the order, and how many required visits are in it.
    pub groups: usize,
    pub required: usize,
    /// For each group, the member that was last put in.
    members: Vec<u32>,
}

impl Tally {
    pub fn new(course: &Course, order: &[Passage]) -> Self {
        let members = course.choice.iter().flat_map(|choice| &choice.groups).map(|group| group[0]).collect();
        let mut tally = Self { members, ..Self::default() };
        tally.exchange(course, &[], order);
        tally
    }

    pub fn become_like(&mut self, other: &Self) {
        (self.worth, self.groups, self.required) = (other.worth, other.groups, other.required);
        self.members.copy_from_slice(&other.members);
    }

    pub fn exchange(&mut self, course: &Course, old: &[Passage], new: &[Passage]) {
        let Some(choice) = &course.choice else { return };
        for visit in old.iter().map(|passage| passage.visit()) {
            self.worth = minus(self.worth, choice.worths[visit]);
            self.groups -= usize::from(choice.group_of(visit).is_some());
            self.required -= usize::from(visit < course.required);
        }
        for visit in new.iter().map(|passage| passage.visit()) {
            self.worth = plus(self.worth, choice.worths[visit]);
            self.required += usize::from(visit < course.required);
            if let Some(group) = choice.group_of(visit) {
                (self.members[group], self.groups) = (visit as u32, self.groups + 1);
            }
        }
    }

    /// The only one of a visit and its rivals that can be in the order.
    #[inline]
    pub fn stand_in(&self, course: &Course, visit: usize) -> usize {
        let choice = course.choice.as_ref().filter(|_| !self.members.is_empty());
        choice.and_then(|choice| choice.group_of(visit)).map_or(visit, |group| self.members[group] as usize)
    }
}
