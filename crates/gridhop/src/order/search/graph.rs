use super::advice::{Advice, WIDTH};
use super::weights::Weights;
use crate::order::model::{Instance, Lengths, NONE};

/// A list shorter than [`WIDTH`] ends in edges that no gain can pay for.
#[derive(Clone, Copy)]
pub(super) struct Candidates {
    /// Cheapest first.
    pub costs: [i64; WIDTH],
    pub nodes: [u32; WIDTH],
}

/// Some terminals, numbered from 0 as *nodes*, and the edges between them.
pub(super) struct Graph<'a, C: Lengths> {
    pub weights: Weights<'a, C>,
    pub candidates: Vec<Candidates>,
}

impl<'a, C: Lengths> Graph<'a, C> {
    /// `node_of` gives a terminal's place among `terminals`, or [`NONE`].
    pub fn new(
        instance: &'a Instance<'a, C>,
        advice: &Advice,
        best_cost: i64,
        terminals: impl Iterator<Item = u32> + Clone,
        node_of: impl Fn(u32) -> u32,
    ) -> Self {
        let (weights, mut row) = (Weights::new(instance, advice, best_cost, terminals.clone()), Vec::new());
        let candidates = (0..).zip(terminals).map(|(node, terminal)| {
            let others = advice.candidates(terminal).iter().map(|&other| node_of(other));
            row.clear();
            row.extend(
                others.filter(|&other| other != NONE).map(|other| (weights.between(node, other), other)),
            );
            row.sort_unstable();
            row.resize(WIDTH, (i64::MAX, node));
            Candidates {
                costs: std::array::from_fn(|rank| row[rank].0),
                nodes: std::array::from_fn(|rank| row[rank].1),
            }
        });
        Self { candidates: candidates.collect(), weights }
    }
}
