//! The cheapest way to join a subtour to another, by cutting one edge of each.
//!
//! A subtour may have thousands of nodes, but a child can afford a join at few of them. Each member
//! remembers what a join costs at each node, so only the cheap ones and those near the child's changes
//! need a close look.

use super::census::{Census, Step};
use super::member::Member;
use crate::order::model::Lengths;
use crate::order::ring::FIXED;
use crate::order::search::advice::WIDTH;
use crate::order::search::graph::Graph;

/// Two edges to cut. Their nodes are then joined, and so are their other ends.
pub(super) type Join = [Step; 2];

/// A set of nodes that is emptied in O(1).
struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Marks {
    fn new(nodes: usize) -> Self {
        Self { stamps: vec![0; nodes], stamp: 1 }
    }

    fn clear(&mut self) {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            *self = Self::new(self.stamps.len());
        }
    }

    #[inline(always)]
    fn has(&self, node: u32) -> bool {
        self.stamps[node as usize] == self.stamp
    }

    /// Says whether the node is new.
    #[inline(always)]
    fn add(&mut self, node: u32) -> bool {
        std::mem::replace(&mut self.stamps[node as usize], self.stamp) != self.stamp
    }
}

pub(super) struct Joiner {
    inside: Marks,
    /// The nodes at which the member's `join_costs` may be out of date.
    disturbed: Marks,
    pub work: u64,
}

impl Joiner {
    pub fn new(nodes: usize) -> Self {
        Self { inside: Marks::new(nodes), disturbed: Marks::new(nodes), work: 0 }
    }

    pub fn begin_child(&mut self) {
        self.disturbed.clear();
    }

    /// Hears of a cycle that the child has swapped.
    pub fn disturb(&mut self, graph: &Graph<impl Lengths>, cycle: &[Step]) {
        around(graph, cycle).for_each(|node| _ = self.disturbed.add(node));
    }

    /// The cheapest join of the subtour with these nodes, if one costs less than `budget`.
    pub fn cheapest<'s>(
        &mut self,
        graph: &Graph<impl Lengths>,
        member: &Member,
        census: &Census,
        stretches: impl Iterator<Item = &'s [u32]> + Clone,
        mut budget: i64,
    ) -> Option<Join> {
        self.inside.clear();
        for nodes in stretches.clone() {
            nodes.iter().for_each(|&node| _ = self.inside.add(node));
            self.work += 2 + nodes.len() as u64 / 4;
        }
        let mut best = None;
        for nodes in stretches {
            for &node in nodes {
                if (member.join_costs[node as usize] < budget as f32) | self.disturbed.has(node) {
                    let is_outside = |other: u32| !self.inside.has(other);
                    best = join_at(graph, member, census, node, is_outside, &mut budget).or(best);
                    self.work += 6;
                }
            }
        }
        best
    }

    /// Prices the joins near the steps of a child that is kept.
    pub fn reprice(
        &mut self,
        graph: &Graph<impl Lengths>,
        member: &mut Member,
        census: &Census,
        steps: &[Step],
    ) {
        self.disturbed.clear();
        for node in around(graph, steps).filter(|&node| self.disturbed.add(node)) {
            price_joins(graph, member, census, node);
            self.work += 10;
        }
    }
}

/// The nodes of some steps, and their candidates.
fn around<'s>(graph: &'s Graph<impl Lengths>, steps: &'s [Step]) -> impl Iterator<Item = u32> + 's {
    steps.iter().flat_map(|step| graph.candidates[step.node as usize].nodes.into_iter().chain([step.node]))
}

/// Works out one of a member's `join_costs`.
pub(super) fn price_joins(graph: &Graph<impl Lengths>, member: &mut Member, census: &Census, node: u32) {
    /// Nodes this near in the order are in different subtours only if a cut between them has disturbed them.
    const NEAR: u32 = 4;
    let (mut least, position) = (i64::MAX, member.positions[node as usize]);
    let is_far = |other: u32| member.positions[other as usize].abs_diff(position) > NEAR;
    join_at(graph, member, census, node, is_far, &mut least);
    member.join_costs[node as usize] = least as f32;
}

/// The cheapest join of a node to a candidate that it `may_join`, if that lowers `least`.
#[inline(always)]
fn join_at(
    Graph { weights, candidates }: &Graph<impl Lengths>,
    member: &Member,
    census: &Census,
    node: u32,
    may_join: impl Fn(u32) -> bool,
    least: &mut i64,
) -> Option<Join> {
    let (candidates, mut best) = (&candidates[node as usize], None);
    // As bits, since a branch for each candidate could not be predicted.
    let is_open = |rank: usize| may_join(candidates.nodes[rank]) & (candidates.costs[rank] < i64::MAX);
    let mut ranks = (0..WIDTH).fold(0, |ranks, rank| ranks | u32::from(is_open(rank)) << rank);
    while ranks != 0 {
        let rank = ranks.trailing_zeros() as usize;
        ranks &= ranks - 1;
        let (weight, other) = (candidates.costs[rank], candidates.nodes[rank]);
        for own in member.links[node as usize] {
            for its in member.links[other as usize] {
                let (own_weight, its_weight) = (census.weight(own), census.weight(its));
                if own_weight == FIXED || its_weight == FIXED {
                    continue;
                }
                let closing = weights.between(census.other_end(own, node), census.other_end(its, other));
                let loss = weight + closing - own_weight - its_weight;
                if loss < *least {
                    *least = loss;
                    best = Some([Step { node, edge: own }, Step { node: other, edge: its }]);
                }
            }
        }
    }
    best
}
