//! Finds the cuts that say what a choice calls for: its needs, and its quota.

use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::cut::{Cut, View, outside, set_of};
use super::flows::LEAST_VIOLATION;
use super::separation::Separator;
use crate::order::clock::Clock;
use crate::order::ruled::course::{COUNT, Choice, SCORE, Worth, plus};

fn falls_short(worth: Worth, quota: Worth) -> bool {
    worth[COUNT] < quota[COUNT] || worth[SCORE] < quota[SCORE]
}

impl Separator<'_> {
    pub fn find_shortfalls(&mut self, quota: Worth, clock: &mut Clock) {
        if let Some(choice) = &self.network.course.choice {
            self.find_unmet_needs(choice, clock);
            self.find_poor_support(choice, quota);
            self.find_poor_home(choice, quota);
            clock.spend(8 * self.network.vertices() as u64);
        }
    }

    /// The term of all arcs into some visits.
    fn arcs_into(&self, visits: impl Iterator<Item = usize>) -> [FixedBitSet; 2] {
        [outside(&set_of(self.network, [])), set_of(self.network, visits)]
    }

    /// Each later visit is held against the weakest clause, and the strongest against them all.
    fn find_unmet_needs(&mut self, choice: &Choice, clock: &mut Clock) {
        let solution = self.solution;
        let share_of =
            |visits: &[u32]| visits.iter().map(|&visit| solution.share_of(visit as usize)).sum::<f64>();
        for need in &choice.needs {
            let mut clauses: Vec<_> = need.clauses.iter().map(|clause| (share_of(clause), clause)).collect();
            clauses.sort_by(|a, b| a.0.total_cmp(&b.0));
            clock.spend((need.later.len() + 4 * clauses.len()) as u64);
            let strongest = need.later.iter().max_by(|&&a, &&b| share_of(&[a]).total_cmp(&share_of(&[b])));
            for later in &need.later {
                let (visit, share) = (*later as usize, share_of(&[*later]));
                let short = clauses.iter().take_while(|clause| clause.0 + LEAST_VIOLATION < share);
                let short = short.filter(|clause| !choice.stands_in(visit, clause.1));
                for (_, clause) in short.take(if Some(later) == strongest { usize::MAX } else { 1 }) {
                    let term = self.arcs_into(clause.iter().map(|&member| member as usize));
                    self.found.push(Cut::at_least_one_if(self.alone(visit), View::Walk, term));
                }
            }
        }
    }

    /// The visits in use fall short even if all are made. The quota's row misses that where scores have many digits.
    fn find_poor_support(&mut self, choice: &Choice, quota: Worth) {
        let is_absent =
            |&visit: &usize| self.network.course.is_optional(visit) && self.solution.share_of(visit) < 1e-5;
        let (absent, made): (Vec<_>, Vec<_>) = (0..choice.worths.len()).partition(is_absent);
        if made.into_iter().map(|visit| choice.worths[visit][SCORE]).sum::<i64>() < quota[SCORE] {
            let term = self.arcs_into(absent.into_iter().filter(|&visit| choice.worths[visit][SCORE] > 0));
            self.found.push(Cut::at_least_one(View::Walk, term));
        }
    }

    /// A *home* holds both ends. If it falls short, every tour leaves it. It grows by what is tied to it most.
    fn find_poor_home(&mut self, choice: &Choice, quota: Worth) {
        let (network, course) = (self.network, self.network.course);
        let mut around = vec![Vec::new(); network.vertices()];
        for ([from, to], value) in self.edges(View::Walk) {
            around[from].push((to, value, true));
            around[to].push((from, value, false));
        }
        let (mut home, mut ties, mut queue) =
            (set_of(network, []), vec![0.0; around.len()], BinaryHeap::new());
        let (mut worth, mut leaving, mut poorest) = ([0; 2], 0.0, None::<(f64, FixedBitSet)>);
        queue.extend([course.start(), course.end()].map(|end| (u64::MAX, end)));
        while let Some((_, vertex)) = queue.pop() {
            if home.put(vertex) {
                continue;
            }
            let members = self.beside[vertex].iter().map(|&unused| unused as usize);
            home.extend(members.clone());
            worth = members
                .chain([vertex])
                .filter_map(|visit| choice.worths.get(visit).copied())
                .fold(worth, plus);
            if !falls_short(worth, quota) {
                break;
            }
            for &(other, value, is_out) in &around[vertex] {
                if home.contains(other) {
                    leaving -= if is_out { 0.0 } else { value };
                } else {
                    leaving += if is_out { value } else { 0.0 };
                    ties[other] += value;
                    queue.push((ties[other].to_bits(), other));
                }
            }
            let has_ends = home.contains(course.start()) && home.contains(course.end());
            if has_ends
                && leaving < poorest.as_ref().map_or(1.0 - 10.0 * LEAST_VIOLATION, |(least, _)| least + 1e-6)
            {
                poorest = Some((leaving, home.clone()));
            }
        }
        self.found
            .extend(poorest.map(|(_, home)| Cut::at_least_one(View::Walk, [home.clone(), outside(&home)])));
    }
}
