//! Inputs that are made to bring out common mistakes.

use crate::contest::{Case, Cell};

/// Its output for a seed is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub trait Generated: Case {
    /// An ordinary small input, as in `examples/contest`.
    fn sample() -> Self;

    /// An input for the mistake whose turn it is. It need not be legal.
    fn for_mistake(turn: usize, random: &mut Random) -> Self;

    /// Whether it keeps every rule of the problem.
    fn is_legal(&self) -> bool;

    /// Changes that may make it simpler, the boldest first. They need not be legal.
    fn variations(&self) -> Vec<Self>;

    fn cells(&self) -> Vec<Cell>;
}

/// Legal inputs, without end.
pub fn cases<C: Generated>(seed: u64) -> impl Iterator<Item = C> {
    let mut random: Random = rand::SeedableRng::seed_from_u64(seed);
    (0..).filter_map(move |turn| {
        std::iter::repeat_with(|| C::for_mistake(turn, &mut random)).find(C::is_legal)
    })
}

pub(super) fn are_distinct_within(cells: &[Cell], largest: i32) -> bool {
    let is_new = |(place, cell): (usize, &Cell)| !cells[..place].contains(cell);
    cells.as_flattened().iter().all(|value| (0..=largest).contains(value))
        && cells.iter().enumerate().all(is_new)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gridhop_formats::Stream;
    use gridhop_formats::read::Text;

    use super::*;
    use crate::contest::{Board, Method, Trip};

    fn reads_back_and_agrees<C: Generated>(methods: &[Method], count: usize) {
        for case in cases::<C>(1).take(count) {
            let text = Text::new(&"case".into(), Stream::of(case.to_string())).unwrap();
            assert_eq!(C::read(text).unwrap().to_string(), case.to_string());
            for &method in methods {
                assert_eq!(case.answer(method).unwrap(), case.answer(Method::Planner).unwrap(), "{case}");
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
