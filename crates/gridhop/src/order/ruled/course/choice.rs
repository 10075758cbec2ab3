//! What decides which of the optional visits a tour makes.

use crate::order::model::NONE;

/// How many targets some visits serve, and their score in whole points. A *quota* is the least that will do.
pub(crate) type Worth = [i64; 2];
pub(crate) const COUNT: usize = 0;
pub(crate) const SCORE: usize = 1;

pub(in crate::order::ruled) fn plus(a: Worth, b: Worth) -> Worth {
    [a[0] + b[0], a[1] + b[1]]
}

pub(in crate::order::ruled) fn minus(a: Worth, b: Worth) -> Worth {
    [a[0] - b[0], a[1] - b[1]]
}

/// A tour that makes a visit of `later` makes one of each clause. A gate sees to it that those come earlier.
#[derive(Clone)]
pub(crate) struct Need {
    pub later: Vec<u32>,
    /// Each is one optional visit or some of one group, or is empty and cannot be met.
    pub clauses: Vec<Vec<u32>>,
}

#[derive(Clone)]
pub(crate) struct Choice {
    /// For each visit. A stay is a length.
    pub worths: Vec<Worth>,
    pub stays: Vec<f64>,
    /// Of optional visits. A tour makes at most one of each.
    pub groups: Vec<Vec<u32>>,
    pub is_one_of_each: bool,
    pub needs: Vec<Need>,
    pub least_count: i64,
    /// With the longest length allowed, the goal is the highest score, and only then the least length.
    pub budget: Option<f64>,
    /// What a point of score is to the user.
    pub per_point: f64,
    /// For each visit, its group or [`NONE`], and the needs that have it as a later one.
    group_of: Vec<u32>,
    pub needs_of: Vec<Vec<u32>>,
}

impl Choice {
    /// It asks for nothing yet but its needs.
    pub fn new(worths: Vec<Worth>, stays: Vec<f64>, groups: Vec<Vec<u32>>, needs: Vec<Need>) -> Self {
        let (mut group_of, mut needs_of) = (vec![NONE; worths.len()], vec![Vec::new(); worths.len()]);
        for (number, group) in (0..).zip(&groups) {
            group.iter().for_each(|&visit| group_of[visit as usize] = number);
        }
        for (number, need) in (0..).zip(&needs) {
            need.later.iter().for_each(|&visit| needs_of[visit as usize].push(number));
        }
        let (is_one_of_each, least_count, budget, per_point) = (false, 0, None, 1.0);
        Self {
            worths,
            stays,
            groups,
            is_one_of_each,
            needs,
            least_count,
            budget,
            per_point,
            group_of,
            needs_of,
        }
    }

    /// `None` also for a number past the visits.
    #[inline]
    pub fn group_of(&self, visit: usize) -> Option<usize> {
        self.group_of.get(visit).filter(|&&group| group != NONE).map(|&group| group as usize)
    }

    #[inline]
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        self.group_of[a] != NONE && self.group_of[a] == self.group_of[b]
    }

    /// The clauses that a tour with this visit must meet. It stands in for its own group.
    pub fn clauses_of(&self, visit: usize) -> impl Iterator<Item = &[u32]> {
        let clauses = self.needs_of[visit].iter().flat_map(|&need| &self.needs[need as usize].clauses);
        clauses.map(Vec::as_slice).filter(move |clause| !self.stands_in(visit, clause))
    }

    pub fn stands_in(&self, visit: usize, clause: &[u32]) -> bool {
        clause.first().is_some_and(|&first| first as usize == visit || self.are_rivals(first as usize, visit))
    }

    /// The visits that are made though a need of theirs is not met, each with one such clause. O(size of the needs).
    pub fn unmet_needs(
        &self,
        is_made: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = (usize, &[u32])> {
        self.needs.iter().flat_map(move |need| {
            let is_unmet = |clause: &&Vec<u32>| !clause.iter().any(|&visit| is_made(visit as usize));
            let mut unmet = need.clauses.iter().filter(is_unmet);
            let two = [unmet.next(), unmet.next()];
            let later = need.later.iter().map(|&visit| visit as usize);
            later.take_while(move |_| two[0].is_some()).filter(move |&visit| is_made(visit)).filter_map(
                move |visit| {
                    let clause = two.into_iter().flatten().find(|clause| !self.stands_in(visit, clause))?;
                    Some((visit, &clause[..]))
                },
            )
        })
    }

    pub fn worth_of(&self, visits: impl IntoIterator<Item = usize>) -> Worth {
        visits.into_iter().map(|visit| self.worths[visit]).fold([0; 2], plus)
    }

    /// How many targets, groups and needs a tour of these visits lacks. It has no two rivals.
    pub fn shortfall(&self, is_made: impl Fn(usize) -> bool + Copy) -> usize {
        let made = || (0..self.worths.len()).filter(|&visit| is_made(visit));
        let count = self.worth_of(made())[COUNT];
        let filled = made().filter(|&visit| self.group_of(visit).is_some()).count();
        (self.least_count - count).max(0) as usize
            + if self.is_one_of_each { self.groups.len() - filled } else { 0 }
            + self.unmet_needs(is_made).count()
    }

    /// No tour of the visits that are `possible` is worth more, in count or in score. `None` if there is no such tour,
    /// as they are too few or leave a group empty.
    pub fn most_worth(&self, is_possible: impl Fn(usize) -> bool) -> Option<Worth> {
        let alone =
            (0..self.worths.len()).filter(|&visit| self.group_of(visit).is_none() && is_possible(visit));
        let mut most = self.worth_of(alone);
        for group in &self.groups {
            let members = group.iter().map(|&visit| visit as usize).filter(|&visit| is_possible(visit));
            let best =
                members.map(|visit| self.worths[visit]).reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]);
            most = plus(most, best.or((!self.is_one_of_each).then_some([0; 2]))?);
        }
        (most[COUNT] >= self.least_count).then_some(most)
    }
}
