//! Inputs that aim at real mistakes, and the search for a small one on which a solution fails.

mod boards;
mod family;
mod solution;
mod trips;

use gridhop_formats::Result;
pub use solution::{Failure, Solution};

use self::solution::Fault;
use crate::contest::{Case, Cell};
use crate::interrupt;

/// Its output for a seed is the same on every platform.
type Random = rand::rngs::Xoshiro256PlusPlus;

pub trait Aimed: Case {
    /// An input for the mistake whose turn it is. It need not be legal.
    fn aimed(turn: usize, random: &mut Random) -> Self;

    /// Whether it keeps every rule of the problem.
    fn is_legal(&self) -> bool;

    /// Changes that may make it simpler, the boldest first. They need not be legal.
    fn variations(&self) -> Vec<Self>;

    fn cells(&self) -> Vec<Cell>;
}

/// Legal inputs, without end.
pub fn cases<C: Aimed>(seed: u64) -> impl Iterator<Item = C> {
    let mut random: Random = rand::SeedableRng::seed_from_u64(seed);
    (0..).filter_map(move |turn| std::iter::repeat_with(|| C::aimed(turn, &mut random)).find(C::is_legal))
}

fn are_distinct_within(cells: &[Cell], largest: i32) -> bool {
    let is_new = |(place, cell): (usize, &Cell)| !cells[..place].contains(cell);
    cells.as_flattened().iter().all(|value| (0..=largest).contains(value))
        && cells.iter().enumerate().all(is_new)
}

/// Short text is easiest to follow, then round numbers and few targets, then small numbers.
fn complexity(case: &impl Aimed) -> (usize, usize, i64) {
    let text = case.to_string();
    let sum = case.cells().as_flattened().iter().copied().map(i64::from).sum();
    (text.len(), text.bytes().filter(|digit| (b'1'..=b'9').contains(digit)).count(), sum)
}

/// Takes simpler legal inputs for as long as they fail in the same way. The effort is counted in
/// runs, not seconds, so that a seed repeats; a run that times out counts for many.
pub fn shrink<C: Aimed>(
    mut case: C,
    mut failure: Failure,
    failure_on: impl Fn(&C) -> Result<Option<Failure>>,
) -> Result<(C, Failure)> {
    const RUNS: usize = 1000;
    const TIMED_OUT_RUN: usize = 125;
    let (mut spent, mut next, mut untried) = (0, 0, usize::MAX);
    let mut variations = case.variations();
    while spent < RUNS && untried.min(variations.len()) > 0 {
        untried = untried.min(variations.len()) - 1;
        next %= variations.len();
        let variation = &variations[next];
        if variation.is_legal() && complexity(variation) < complexity(&case) {
            let outcome = failure_on(variation)?;
            if interrupt::is_requested() {
                break;
            }
            spent += if outcome.as_ref().is_some_and(|outcome| matches!(outcome.fault, Fault::TimeOut(_))) {
                TIMED_OUT_RUN
            } else {
                1
            };
            if let Some(same) = outcome.filter(|outcome| outcome.fault == failure.fault) {
                (case, failure, untried) = (variations.swap_remove(next), same, usize::MAX);
                variations = case.variations();
                continue;
            }
        }
        next += 1;
    }
    Ok((case, failure))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use gridhop_formats::read::Text;

    use super::*;
    use crate::contest::{Board, Method, Trip};

    fn reads_back_and_agrees<C: Aimed>(methods: &[Method], count: usize) {
        for case in cases::<C>(1).take(count) {
            let text =
                Text::new(Path::new("case"), Box::new(std::io::Cursor::new(case.to_string())), 0).unwrap();
            assert_eq!(C::read(text).unwrap().to_string(), case.to_string());
            for &method in methods {
                assert_eq!(case.answer(method), case.answer(Method::Planner), "{case}");
            }
        }
    }

    #[test]
    fn cases_read_back_and_every_method_agrees() {
        reads_back_and_agrees::<Trip>(&[Method::Permutations, Method::FloydWarshall], 500);
        reads_back_and_agrees::<Board>(&[Method::Backtracking], 60);
    }

    #[test]
    fn the_first_trips_need_none_one_two_and_three_teleports() {
        let taken = cases::<Trip>(0)
            .take(30)
            .map(|trip| trip.explanation().unwrap().matches("Take teleport").count());
        assert_eq!(taken.collect::<BTreeSet<_>>(), BTreeSet::from([0, 1, 2, 3]));
    }
}
