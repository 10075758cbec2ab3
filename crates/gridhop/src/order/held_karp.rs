//! The dynamic programme over subsets: O(2ⁿ n²) time, exact, and the quickest way for a few targets.

use super::model::{Lengths, Problem};
use crate::lanes::lesser;

pub(super) const MOST_TARGETS: usize = 12;

type Row = [f64; MOST_TARGETS];

/// Some order must have a finite length.
pub(super) fn best_order(problem: &Problem<impl Lengths>) -> Vec<usize> {
    let count = problem.targets;
    let row_from = |from: Option<usize>| -> Row {
        std::array::from_fn(|to| if to < count { problem.between(from, Some(to)) } else { f64::INFINITY })
    };
    let steps: Vec<Row> = (0..count).map(Some).map(row_from).collect();
    let members = |set: usize| {
        std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest > 0)
    };
    let members = |set: usize| members(set).map(|rest| rest.trailing_zeros() as usize);

    // `best[set][next]`: the shortest way through all of `set` and then to `next`. A whole row vectorises.
    let mut best = Vec::with_capacity(1 << count);
    best.push(row_from(problem.start));
    for set in 1..(1 << count) - 1 {
        let row = members(set).fold([f64::INFINITY; MOST_TARGETS], |row, last| {
            let so_far = best[set ^ 1 << last][last];
            std::array::from_fn(|next| lesser(so_far + steps[last][next], row[next]))
        });
        best.push(row);
    }
    let (mut order, mut set, mut next) = (Vec::new(), (1 << count) - 1, problem.end);
    let through =
        |set: usize, last: usize, next| best[set ^ 1 << last][last] + problem.between(Some(last), next);
    while let Some(last) =
        members(set).min_by(|&a, &b| through(set, a, next).total_cmp(&through(set, b, next)))
    {
        order.push(last);
        (set, next) = (set ^ 1 << last, Some(last));
    }
    order.reverse();
    order
}
