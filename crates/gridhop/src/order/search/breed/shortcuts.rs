//! Stretches of a long cycle, closed by a candidate edge.
//!
//! Most of what two good tours disagree on lies in a few long cycles, which mix gains and losses and leave
//! many subtours. A shortcut takes the gains alone, and brings in an edge that neither tour has.

use super::census::{Census, Step};
use super::member::Member;
use crate::order::search::graph::Candidates;

/// Shorter cycles are tried only whole.
const SHORTEST: usize = 16;

/// A cycle gets one more shortcut for so many steps.
const STEPS_FOR_EACH: usize = 50;

/// In the unit of weights.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub entropy: f64,
    /// What each cut is taken to cost in joins.
    pub cut: f64,
}

/// The steps from an even place of a cycle round to an odd one, and an edge back.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    promise: f64,
    /// Of the edge back.
    weight: i64,
    first: usize,
    last: usize,
}

impl Shortcut {
    /// Writes it out as a cycle of its own, if the census has room.
    pub fn write(&self, cycle: &[Step], census: &Census, steps: &mut Vec<Step>) -> Option<()> {
        let Self { first, last, weight, .. } = *self;
        steps.clear();
        if first < last {
            steps.extend_from_slice(&cycle[first..=last]);
        } else {
            steps.extend(cycle[first..].iter().chain(&cycle[..=last]));
        }
        let back = steps.len() - 1;
        steps[back].edge = census.edge(cycle[first].node, cycle[last].node, || weight)?;
        Some(())
    }
}

pub(super) struct Shortcuts {
    /// Each node's odd place in the latest cycle in which it had one.
    places: Vec<u32>,
    /// What the steps before each place promise.
    sums: Vec<f64>,
    found: Vec<Shortcut>,
}

impl Shortcuts {
    pub fn new(nodes: usize) -> Self {
        Self { places: vec![0; nodes], sums: Vec::new(), found: Vec::new() }
    }

    /// The most promising shortcuts of a cycle between two `tours`, best first. O(k log k) for `k` steps.
    pub fn find(
        &mut self,
        cycle: &[Step],
        tours: [&Member; 2],
        census: &Census,
        candidates: &[Candidates],
        prices: Prices,
    ) -> &[Shortcut] {
        if cycle.len() < SHORTEST {
            return &[];
        }
        self.sums.clear();
        let mut total = 0.0;
        for (pair, place) in cycle.chunks_exact(2).zip((1..).step_by(2)) {
            let (cut, added) = (pair[0].edge, pair[1].edge);
            self.sums.push(total);
            total += census.weight(cut) as f64 + prices.entropy * f64::from(census.won_by_cutting(cut))
                - prices.cut;
            self.sums.push(total);
            total -= census.weight(added) as f64 + prices.entropy * f64::from(census.lost_by_adding(added));
            self.places[pair[1].node as usize] = place;
        }
        self.found.clear();
        for first in (0..cycle.len()).step_by(2) {
            let node = cycle[first].node;
            let Candidates { costs, nodes } = &candidates[node as usize];
            for (&weight, &other) in costs.iter().zip(nodes).take_while(|(weight, _)| **weight < i64::MAX) {
                let last = self.places[other as usize] as usize;
                if last.is_multiple_of(2) || cycle.get(last).is_none_or(|step| step.node != other) {
                    continue;
                }
                let wrapped = if last < first { total } else { 0.0 };
                let promise = self.sums[last] - self.sums[first] + wrapped - weight as f64;
                if promise > 0.0 && tours.iter().all(|tour| !tour.neighbours(node, census).contains(&other)) {
                    self.found.push(Shortcut { promise, weight, first, last });
                }
            }
        }
        self.found.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        self.found.truncate(1 + cycle.len() / STEPS_FOR_EACH);
        &self.found
    }
}
