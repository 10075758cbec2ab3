//! Which visits may come next, once a set of them is done.

use fixedbitset::FixedBitSet;

use crate::order::precedence::Gate;
use crate::order::ruled::course::Course;

pub(super) struct Turns<'a> {
    course: &'a Course<'a>,
    /// For each visit, the one that stands for it in a set. That is the first of its group, if all that follows is the
    /// same whichever member is chosen.
    pub tokens: Vec<usize>,
}

impl<'a> Turns<'a> {
    pub fn new(course: &'a Course<'a>) -> Self {
        let (precedence, mut tokens): (_, Vec<_>) = (&course.precedence, (0..course.visits.len()).collect());
        let choice =
            course.choice.as_ref().filter(|choice| choice.needs.is_empty() && !course.travel.has_locks());
        for (choice, group) in
            choice.iter().flat_map(|choice| choice.groups.iter().map(move |group| (choice, group)))
        {
            let traits = |&visit: &u32| {
                let visit = visit as usize;
                (choice.worths[visit], &precedence.behind[visit], &precedence.ahead_of[visit])
            };
            if group.iter().all(|member| traits(member) == traits(&group[0])) {
                group.iter().for_each(|&member| tokens[member as usize] = group[0] as usize);
            }
        }
        Self { course, tokens }
    }

    /// To how many sets the `ready` visits lead.
    pub fn width(&self, ready: &[u32]) -> usize {
        ready.iter().filter(|&&visit| self.tokens[visit as usize] == visit as usize).count()
    }

    pub fn first(&self) -> Vec<u32> {
        (0..self.course.start() as u32).filter(|&visit| self.is_ready(visit, &FixedBitSet::new())).collect()
    }

    /// `ready` were those before `last`, which is among the `done`.
    pub fn after(&self, ready: &[u32], last: usize, done: &FixedBitSet) -> Vec<u32> {
        let passed =
            self.gates(&self.course.precedence.ahead_of[last]).filter(|gate| self.is_open(gate, done));
        let mut next: Vec<_> = passed.flat_map(|gate| &gate.later).chain(ready).copied().collect();
        next.sort_unstable();
        next.dedup();
        next.retain(|&visit| {
            let is_known = self.course.choice.is_none() && ready.binary_search(&visit).is_ok();
            if is_known { visit as usize != last } else { self.is_ready(visit, done) }
        });
        next
    }

    fn gates(&self, numbers: &'a [u32]) -> impl Iterator<Item = &'a Gate> {
        numbers.iter().map(|&gate| &self.course.precedence.gates[gate as usize])
    }

    fn is_open(&self, gate: &Gate, done: &FixedBitSet) -> bool {
        let mut required = gate.earlier.iter().take_while(|&&visit| (visit as usize) < self.course.required);
        required.all(|&visit| done.contains(visit as usize))
    }

    fn is_ready(&self, visit: u32, done: &FixedBitSet) -> bool {
        let (precedence, is_done) =
            (&self.course.precedence, |&visit: &u32| done.contains(self.tokens[visit as usize]));
        let number = visit as usize;
        !is_done(&visit)
            && self.gates(&precedence.behind[number]).all(|gate| self.is_open(gate, done))
            && self.course.choice.as_ref().is_none_or(|choice| {
                !done.ones().any(|other| choice.are_rivals(number, other))
                    && !self.gates(&precedence.ahead_of[number]).any(|gate| gate.later.iter().any(is_done))
                    && choice.clauses_of(number).all(|clause| clause.iter().any(is_done))
            })
    }
}
