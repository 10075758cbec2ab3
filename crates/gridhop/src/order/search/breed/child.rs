//! Tries one cycle on a member: swaps its edges, joins the subtours that this leaves, and keeps the result
//! or takes it back. Only a child that is kept has its order written out.

use super::census::{Census, Step};
use super::joins::{Join, Joiner};
use super::member::{Member, Pieces};
use super::subtours::Subtours;
use crate::order::model::Lengths;
use crate::order::search::graph::Graph;

pub(super) struct Nursery {
    /// The child's cycles: the one that it was given, and one for each join.
    steps: Vec<Step>,
    /// The links that were overwritten, in order.
    journal: Vec<(u32, [u32; 2])>,
    subtours: Subtours,
    joiner: Joiner,
    pieces: Pieces,
    moved: Vec<u32>,
    work: u64,
}

impl Nursery {
    pub fn new(nodes: usize) -> Self {
        let (steps, journal, subtours, pieces, moved) = Default::default();
        Self { steps, journal, subtours, joiner: Joiner::new(nodes), pieces, moved, work: 0 }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.joiner.work)
    }

    /// Keeps the child if it gains, and more than `temperature` times the entropy that is lost.
    pub fn try_cycle(
        &mut self,
        graph: &Graph<impl Lengths>,
        member: &mut Member,
        census: &Census,
        cycle: &[Step],
        temperature: f64,
    ) -> bool {
        let price = |lost: f32| (temperature * f64::from(lost.max(0.0))) as i64;
        let (mut gain, mut lost) = census.balance(cycle);
        // Joins seldom gain.
        if gain <= price(lost) || !member.fits(cycle) {
            return false;
        }
        self.steps.clear();
        self.journal.clear();
        self.joiner.begin_child();
        self.subtours.find(member, cycle);
        self.work += (cycle.len() as u64).pow(2) / 256;
        let work_of_a_join = cycle.len() as u64 / 8;
        self.swap_edges(graph, member, cycle);
        while self.subtours.count > 1 {
            let (smallest, budget) = (self.subtours.smallest(member), gain.saturating_sub(price(lost)));
            let Some(join) = self.joiner.cheapest(graph, member, census, smallest, budget) else { break };
            let Some(cycle) = cycle_of(join, graph, census) else { break };
            self.work += work_of_a_join;
            self.subtours.unite(member, join.map(|step| step.node));
            self.swap_edges(graph, member, &cycle);
            let (more_gain, more_lost) = census.balance(&cycle);
            (gain, lost) = (gain + more_gain, lost + more_lost);
        }
        let is_kept = self.subtours.count == 1 && gain > price(lost);
        if is_kept {
            self.keep(graph, member, census);
            member.cost -= graph.weights.unscaled(gain);
        } else {
            self.journal.iter().rev().for_each(|&(node, links)| member.links[node as usize] = links);
        }
        is_kept
    }

    fn swap_edges(&mut self, graph: &Graph<impl Lengths>, member: &mut Member, cycle: &[Step]) {
        let mut added_before = cycle[cycle.len() - 1].edge;
        for pair in cycle.chunks_exact(2) {
            for (node, added) in [(pair[0].node, added_before), (pair[1].node, pair[1].edge)] {
                self.journal.push((node, member.links[node as usize]));
                member.relink(node, pair[0].edge, added);
            }
            added_before = pair[1].edge;
        }
        if self.subtours.count > 1 {
            self.joiner.disturb(graph, cycle);
        }
        self.steps.extend_from_slice(cycle);
        self.work += 10 + 4 * cycle.len() as u64;
    }

    fn keep(&mut self, graph: &Graph<impl Lengths>, member: &mut Member, census: &Census) {
        for pair in self.steps.chunks_exact(2) {
            census.count_out(pair[0].edge);
            census.count_in(pair[1].edge);
        }
        self.pieces.cut(member, &self.steps);
        member.reorder(&self.pieces, census, &mut self.moved);
        self.joiner.reprice(graph, member, census, &self.steps);
        self.work += self.moved.len() as u64 / 10;
    }
}

fn cycle_of([own, other]: Join, graph: &Graph<impl Lengths>, census: &Census) -> Option<[Step; 4]> {
    let [own_end, other_end] = [own, other].map(|step| census.other_end(step.edge, step.node));
    let added = |node: u32, to: u32| {
        Some(Step { node, edge: census.edge(node, to, || graph.weights.between(node, to))? })
    };
    Some([own, added(own_end, other_end)?, Step { node: other_end, ..other }, added(other.node, own.node)?])
}
