//! The rules of a tour, put as plain questions about sets of targets.

use crate::tour::TourRules;

/// A bit for each target, or for each locked teleport.
pub(super) type Set = u64;

pub(super) fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..(Set::BITS - set.leading_zeros()) as usize).filter(move |member| set >> member & 1 == 1)
}

pub(super) struct Terms<'a> {
    pub rules: &'a TourRules,
    pub targets: usize,
}

impl Terms<'_> {
    /// Its group, or itself alone.
    fn family_of(&self, target: usize) -> Set {
        let group = self.rules.groups.iter().find(|group| group.contains(&target));
        group.map_or(1 << target, |group| set_of(group.iter().copied()))
    }

    /// Whether a rule puts one target before another, in a tour that has both.
    fn precedes(&self, one: usize, other: usize) -> bool {
        let rules = self.rules;
        rules.gates.iter().any(|[earlier, later]| earlier.contains(&one) && later.contains(&other))
            || rules.first.contains(&one) && !rules.first.contains(&other)
            || rules.in_order && one < other
    }

    pub fn may_visit(&self, target: usize, visited: Set) -> bool {
        let own = self.family_of(target);
        let has_enough_of = |earlier: &Vec<usize>| {
            let done = visited & set_of(earlier.iter().copied());
            earlier.iter().all(|&one| self.family_of(one) == own || self.family_of(one) & done != 0)
        };
        own & visited == 0
            && !members(visited).any(|other| self.precedes(target, other))
            && self
                .rules
                .gates
                .iter()
                .all(|[earlier, later]| !later.contains(&target) || has_enough_of(earlier))
    }

    pub fn is_enough(&self, visited: Set) -> bool {
        let has_each = || (0..self.targets).all(|target| self.family_of(target) & visited != 0);
        set_of(self.rules.required.iter().copied()) & !visited == 0
            && visited.count_ones() as usize >= self.rules.least_count()
            && (!self.rules.wants_one_of_each() || has_each())
    }
}
