//! The search for a simpler input on which a solution fails in the same way.

use gridhop_formats::Result;

use super::generated::Generated;
use super::solution::{Failure, Fault};
use crate::interrupt;

/// Short text is easiest to follow, then round numbers and few targets, then small numbers.
fn complexity(case: &impl Generated) -> (usize, usize, i64) {
    let text = case.to_string();
    let sum = case.cells().as_flattened().iter().copied().map(i64::from).sum();
    (text.len(), text.bytes().filter(|digit| (b'1'..=b'9').contains(digit)).count(), sum)
}

/// Takes simpler legal inputs for as long as they fail in the same way. The effort is counted in
/// runs, not seconds, so that a seed repeats; a run that times out counts for many.
pub fn shrink<C: Generated>(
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
