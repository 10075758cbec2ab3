//! The Lagrangian multipliers of a choice: what they make a visit worth, and which way they should move.

use super::bound::{allowed, joined_nodes};
use super::gain::Gain;
use super::graph::{Graph, Vertex};
use crate::order::bound::{Nodes, Strides};
use crate::order::model::Edge;
use crate::order::ruled::course::{COUNT, Choice, Passage, SCORE, Worth};

/// In the graph's costs: for each vertex, for count and score, and for each group. A direction has the same shape.
#[derive(Clone)]
pub(super) struct Multipliers {
    pub penalties: Vec<f64>,
    pub prices: [f64; 2],
    pub of_groups: Vec<f64>,
}

impl Multipliers {
    pub fn zeroed(&self) -> Self {
        Self {
            penalties: vec![0.0; self.penalties.len()],
            prices: [0.0; 2],
            of_groups: vec![0.0; self.of_groups.len()],
        }
    }
}

/// What the multipliers are put on.
pub(super) struct Terms<'a> {
    pub graph: &'a Graph<'a>,
    choice: &'a Choice,
    pub nodes: Nodes,
    /// Whether the score is to be bounded, and not the length. The graph's ceiling is then the budget.
    pub is_scoring: bool,
    /// The cost of a step of a known order, on average.
    typical: f64,
}

impl<'a> Terms<'a> {
    pub fn new(graph: &'a Graph<'a>, choice: &'a Choice, is_scoring: bool, known: &[Passage]) -> Self {
        let typical = graph.scale.ceiling as f64 / known.len() as f64;
        Self { graph, choice, nodes: joined_nodes(graph), is_scoring, typical }
    }

    /// An order of this `worth` would just pay for itself.
    pub fn first_multipliers(&self, worth: Worth) -> Multipliers {
        let (graph, choice) = (self.graph, self.choice);
        let has_price = [!self.is_scoring && choice.least_count > 0, self.is_scoring];
        let price = |kind: usize| graph.scale.ceiling as f64 / worth[kind].max(1) as f64;
        let penalty = |vertex: &Vertex| {
            allowed(vertex, if vertex.site == graph.course.travel.nowhere { 2.0 * self.typical } else { 0.0 })
        };
        Multipliers {
            penalties: graph.vertices.iter().map(penalty).collect(),
            prices: [COUNT, SCORE].map(|kind| if has_price[kind] { price(kind) } else { 0.0 }),
            of_groups: vec![
                if choice.is_one_of_each { self.typical / 2.0 } else { 0.0 };
                choice.groups.len()
            ],
        }
    }

    fn stay(&self, visit: usize) -> f64 {
        self.graph.scale.cost(self.choice.stays[visit]).min(self.graph.scale.ceiling) as f64
    }

    /// For each node: the prize of its visit, less the stay, and the penalties that its slots refund.
    pub fn gains(&self, Multipliers { penalties, prices, of_groups }: &Multipliers) -> Vec<Gain> {
        let mut gains = vec![Gain { amount: 0.0, is_sure: false }; self.nodes.count];
        for (number, vertex) in self.graph.vertices.iter().enumerate().skip(1) {
            let (gain, visit) = (&mut gains[self.nodes.of[number] as usize], vertex.visit as usize);
            gain.amount += f64::from(vertex.slots) * penalties[number];
            gain.is_sure |= !self.graph.course.is_optional(visit);
            if number == 1 + visit {
                let [count, score] = self.choice.worths[visit].map(|worth| worth as f64);
                let of_group = self.choice.group_of(visit).map_or(0.0, |group| of_groups[group]);
                gain.amount += count * prices[COUNT] + score * prices[SCORE] + of_group - self.stay(visit);
            }
        }
        gains
    }

    /// At least the sum of the sizes of all terms of the gains and of the merit.
    pub fn size_of(&self, Multipliers { penalties, prices, of_groups }: &Multipliers) -> f64 {
        let (choice, visits) = (self.choice, 0..self.choice.worths.len());
        let [count, score] = choice.worth_of(visits.clone()).map(|worth| worth as f64);
        let of_visit = |visit: usize| {
            self.stay(visit) + choice.group_of(visit).map_or(0.0, |group| of_groups[group].abs())
        };
        let terms = visits.map(of_visit).chain(penalties.iter().map(|penalty| penalty.abs()));
        2.0 * (terms.sum::<f64>() + count * prices[COUNT] + score * prices[SCORE])
            + self.graph.scale.ceiling as f64
    }

    /// A cost that no tour beats, or minus such a score, given that no tree gains more than `gain`.
    pub fn merit_of(&self, Multipliers { prices, of_groups, .. }: &Multipliers, gain: f64) -> f64 {
        let value = prices[COUNT] * self.choice.least_count as f64 + of_groups.iter().sum::<f64>() - gain;
        if self.is_scoring { (value - self.graph.scale.ceiling as f64) / prices[SCORE] } else { value }
    }

    /// Turns `direction` towards what a tree lacks or has too much of. It should have about `score`.
    pub fn steer(
        &self,
        direction: &mut Multipliers,
        now: &Multipliers,
        (tree, has_node): (&[Edge], &[bool]),
        score: f64,
    ) {
        const MOMENTUM: f64 = 0.7;
        let turn =
            |direction: &mut f64, slope: f64| *direction = MOMENTUM * *direction + (1.0 - MOMENTUM) * slope;
        let (choice, has_vertex) = (self.choice, |vertex: usize| has_node[self.nodes.of[vertex] as usize]);
        for (number, (vertex, surplus)) in
            self.graph.vertices.iter().zip(self.graph.surpluses(tree)).enumerate()
        {
            let limit = if surplus < 0 { -vertex.boarding } else { vertex.fee };
            let is_stuck = !has_vertex(number) || now.penalties[number] == limit as f64;
            turn(&mut direction.penalties[number], if is_stuck { 0.0 } else { surplus.min(6).into() });
        }
        for (group, direction) in choice.groups.iter().zip(&mut direction.of_groups) {
            let made = group.iter().filter(|&&visit| has_vertex(1 + visit as usize)).count();
            turn(direction, 1.0 - made.min(4) as f64);
        }
        let worth = choice.worth_of((0..choice.worths.len()).filter(|&visit| has_vertex(1 + visit)));
        let quota = [choice.least_count as f64, if self.is_scoring { score } else { 0.0 }];
        direction.prices =
            [COUNT, SCORE].map(|kind| (1.0 - worth[kind] as f64 / quota[kind].max(0.5)).max(-1.0));
    }

    pub fn step(&self, now: &mut Multipliers, direction: &Multipliers, size: f64, strides: &mut Strides) {
        let (graph, Multipliers { penalties, prices, of_groups }) = (self.graph, now);
        strides.step(size, &direction.penalties, penalties);
        // An end that is cheap to branch from joins clusters however far apart, so its stride grows with its penalty.
        for end in [graph.course.start(), graph.course.end()].map(|visit| 1 + visit) {
            penalties[end] += size / 2.0 * direction.penalties[end] * penalties[end].abs().max(self.typical);
        }
        penalties
            .iter_mut()
            .zip(&graph.vertices)
            .for_each(|(penalty, vertex)| *penalty = allowed(vertex, *penalty));
        let most = if self.choice.is_one_of_each { f64::INFINITY } else { 0.0 };
        for (price, along) in of_groups.iter_mut().zip(&direction.of_groups) {
            *price = (*price + size / 2.0 * along * self.typical).min(most);
        }
        prices[SCORE] *= (size * direction.prices[SCORE]).exp();
        let rise = size * direction.prices[COUNT] * prices[COUNT].max(self.typical);
        prices[COUNT] = if self.choice.least_count > 0 { (prices[COUNT] + rise).max(0.0) } else { 0.0 };
    }
}
