//! All that the gates imply, for questions in constant time. It takes three bits for each pair of visits.

use fixedbitset::FixedBitSet;

use super::model::Course;

/// A row is empty, and takes no memory, where no gate gives it a member.
pub(in crate::order::ruled) struct Closure<'a> {
    pub course: &'a Course<'a>,
    /// For each visit, those that must come before it, and after it, in a tour that has both.
    pub earlier: Vec<FixedBitSet>,
    pub later: Vec<FixedBitSet>,
    /// Those of `later` that cannot come directly after it.
    far_later: Vec<FixedBitSet>,
}

impl<'a> Closure<'a> {
    /// O(size of the gates × visits / 64).
    pub fn new(course: &'a Course<'a>) -> Self {
        let (precedence, count) = (&course.precedence, course.visits.len());
        let mut sorted = precedence.sorted();
        let empty = || vec![FixedBitSet::new(); count];
        let (mut earlier, mut later, mut far_later) = (empty(), empty(), empty());
        // What lies beyond the required members of one side of a gate, and that with all its members.
        let beyond = |members: &[u32], rows: &[FixedBitSet]| {
            let mut far = FixedBitSet::with_capacity(count);
            let sure =
                members.iter().map(|&member| member as usize).filter(|&member| member < course.required);
            sure.for_each(|member| far.union_with(&rows[member]));
            let mut all = far.clone();
            all.extend(members.iter().map(|&member| member as usize));
            (far, all)
        };
        for is_forwards in [true, false] {
            let (rows, gates_of) = if is_forwards {
                (&mut earlier, &precedence.behind)
            } else {
                (&mut later, &precedence.ahead_of)
            };
            let mut is_open = vec![false; precedence.gates.len()];
            for &visit in &sorted {
                for &number in &gates_of[visit as usize] {
                    if !std::mem::replace(&mut is_open[number as usize], true) {
                        let gate = &precedence.gates[number as usize];
                        let [known, waiting] = if is_forwards {
                            [&gate.earlier, &gate.later]
                        } else {
                            [&gate.later, &gate.earlier]
                        };
                        let (far, all) = beyond(known, rows);
                        for &other in waiting {
                            rows[other as usize].union_with(&all);
                            if !is_forwards {
                                far_later[other as usize].union_with(&far);
                            }
                        }
                    }
                }
            }
            sorted.reverse();
        }
        Self { course, earlier, later, far_later }
    }

    #[inline]
    pub fn precedes(&self, first: usize, second: usize) -> bool {
        self.later[first].contains(second)
    }

    /// False only if no order has `to` directly after `from`.
    #[inline]
    pub fn may_follow(&self, from: usize, to: usize) -> bool {
        let course = self.course;
        if from == to || from == course.end() || to == course.start() {
            false
        } else if from == course.start() && to == course.end() {
            course.required == 0
        } else if from == course.start() {
            course.may_be_first(to) && !(course.has_free_start() && course.is_detour(to))
        } else if to == course.end() {
            course.may_be_last(from)
        } else {
            !self.earlier[from].contains(to)
                && !self.far_later[from].contains(to)
                && !course.choice.as_ref().is_some_and(|choice| choice.are_rivals(from, to))
        }
    }
}
