//! The Held–Karp bound for trees whose degrees have a price.
//!
//! Give each vertex a penalty between minus its boarding and its fee. A surplus of edges then costs at least
//! the penalty for each, so the lightest spanning tree, less the slots' penalties, is a lower bound. An optional
//! visit may be [absent](super::absence).

use super::absence::{Absence, Toll};
use super::graph::{Graph, OPEN, Vertex};
use super::prim::{FullTree, full_tree};
use crate::order::bound::{Nodes, SparseTree, Strides, by_nearness, sparse_tree};
use crate::order::clock::Clock;
use crate::order::model::{Edge, FixedPoint, bound_from, fixed_from_float, to_float};
use crate::order::ruled::course::Passage;

pub(in crate::order::ruled) struct Ascent<'a> {
    graph: &'a Graph<'a>,
    nodes: Nodes,
    /// The sparse graph, in order.
    edges: Vec<Edge>,
    /// The best so far.
    pub(super) penalties: Vec<f64>,
    absences: Vec<Absence>,
    best_value: f64,
    /// Known from the first [`price`](Self::price) on.
    strides: Option<Strides>,
}

impl<'a> Ascent<'a> {
    /// `None` if the clock stops first.
    pub fn new(graph: &'a Graph<'a>, order: &[Passage], clock: &mut Clock) -> Option<Self> {
        let (vertices, edges) = (&graph.vertices, graph.tree_of(order));
        let least = |cost: fn(&Vertex) -> i64| vertices[1..].iter().map(cost).min().unwrap_or(0) as f64;
        let level = (least(|vertex| vertex.fee) - least(|vertex| vertex.boarding)) / 2.0;
        let dearest = edges.iter().map(|edge| edge.cost).max().unwrap_or(0) as f64;
        let (start, nowhere) = (graph.course.start() as u32, graph.course.travel.nowhere);
        let has_other_roots = graph.from_open.iter().any(|ride| ride.is_finite());
        // An end has one edge, so a high penalty loses nothing, unless other roots can stand in for the start.
        let first = |vertex: &Vertex| match vertex.visit {
            _ if vertex.slots == 0 => f64::INFINITY,
            visit if visit > start || visit == start && !has_other_roots => level.abs() + 2.0 * dearest,
            _ if vertex.site == nowhere => level + (graph.scale.ceiling / edges.len() as i64) as f64,
            _ => level,
        };
        let mut penalties: Vec<_> = vertices.iter().map(|vertex| allowed(vertex, first(vertex))).collect();
        let absences = Absence::all(graph, clock)?;
        // At first, it costs as much to be a leaf as to be absent.
        for &Absence { vertex, anchor, .. } in &absences {
            let leaf = level + graph.edge(vertex, anchor).cost as f64;
            penalties[vertex as usize] = allowed(&vertices[vertex as usize], leaf);
        }
        let mut edges: Vec<_> =
            absences.iter().flat_map(|absence| &absence.tolls).map(|toll| toll.edge).collect();
        edges.sort_unstable();
        let (nodes, best_value) = (joined_nodes(graph), f64::NEG_INFINITY);
        Some(Self { graph, nodes, edges, penalties, absences, best_value, strides: None })
    }

    /// A length that no tour beats, under the best penalties, unless the clock stops first. O(vertices²).
    pub fn price(&mut self, clock: &mut Clock) -> Option<f64> {
        /// No weight passes 2⁵⁵, and each has been through fewer than eight roundings.
        const ROUNDING: f64 = 32.0;
        let vertices = &self.graph.vertices;
        let FullTree { edges, lightest } =
            full_tree(self.graph, &self.nodes, &self.penalties, &self.absences, clock)?;
        let (tree, weights): (Vec<_>, Vec<_>) =
            edges.into_iter().map(|(edge, weight)| (edge, weight - ROUNDING)).unzip();
        let tolls = self.absences.iter().map(|absence| -absence.refund());
        let refunds =
            vertices.iter().zip(&self.penalties).map(|(vertex, penalty)| -f64::from(vertex.slots) * penalty);
        let value: FixedPoint = weights.into_iter().chain(refunds).chain(tolls).map(fixed_from_float).sum();
        self.best_value = to_float(value);
        if self.strides.is_none() {
            let is_inner = |edge: &&Edge| {
                edge.ends.iter().all(|&end| (vertices[end as usize].visit as usize) < self.graph.course.end())
            };
            let inner = tree.iter().filter(is_inner).copied().collect();
            self.strides = Some(Strides::new(&self.nodes, inner, vertices.iter().map(|_| 0)));
        }
        self.edges.extend(tree.into_iter().chain(lightest));
        self.edges.sort_unstable();
        self.edges.dedup();
        let length = self.graph.scale.length(bound_from(value));
        Some(if self.graph.course.is_whole { length.ceil() } else { length })
    }

    /// Takes `steps` steps from the best penalties, whose size falls from `first_size` to `last_size`
    /// strides. Needs a [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        const MOMENTUM: f64 = 0.7;
        let (vertices, count) = (&self.graph.vertices, self.edges.len());
        let (mut penalties, mut absences) = (self.penalties.clone(), self.absences.clone());
        let (mut direction, mut sparse) = (vec![0.0; penalties.len()], SparseTree::default());
        let (mut charged, tolled) = (self.edges.clone(), self.tolled());
        for step in (0..steps).take_while(|_| clock.spend(2 * count as u64)) {
            self.charge(&mut charged, &tolled, &absences, &penalties);
            sparse_tree(&self.nodes, &charged, &penalties, &mut sparse);
            let mut surpluses: Vec<_> = vertices.iter().map(|vertex| -f64::from(vertex.slots)).collect();
            let mut value: f64 =
                surpluses.iter().zip(&penalties).map(|(slots, penalty)| slots * penalty).sum();
            let mut is_used = vec![false; charged.len()];
            for index in sparse.tree.iter().map(|&index| index as usize) {
                (value, is_used[index]) = (value + charged[index].weight(&penalties), true);
                let ends =
                    index.checked_sub(count).map_or(charged[index].ends, |token| [absences[token].vertex; 2]);
                ends.into_iter().for_each(|end| surpluses[end as usize] += 1.0);
            }
            value -= absences.iter().map(Absence::refund).sum::<f64>();
            if value > self.best_value {
                self.best_value = value;
                self.penalties.copy_from_slice(&penalties);
                self.absences.clone_from(&absences);
            }
            for (number, (vertex, surplus)) in vertices.iter().zip(surpluses).enumerate() {
                let limit = if surplus < 0.0 { -vertex.boarding } else { vertex.fee };
                let slope = if penalties[number] == limit as f64 { 0.0 } else { surplus.min(6.0) };
                direction[number] = MOMENTUM * direction[number] + (1.0 - MOMENTUM) * slope;
            }
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            self.strides.as_mut().expect("there was a price").step(size, &direction, &mut penalties);
            penalties
                .iter_mut()
                .zip(vertices)
                .for_each(|(penalty, vertex)| *penalty = allowed(vertex, *penalty));
            for ((absence, indices), &has_token) in absences.iter_mut().zip(&tolled).zip(&is_used[count..]) {
                absence.step([size, MOMENTUM], self.graph.scale.ceiling, has_token, |toll| {
                    is_used[indices[toll]]
                });
            }
        }
    }

    /// For each toll of each absence, the index of its edge.
    fn tolled(&self) -> Vec<Vec<usize>> {
        let index = |toll: &Toll| self.edges.binary_search(&toll.edge).expect("it was there from the start");
        self.absences.iter().map(|absence| absence.tolls.iter().map(index).collect()).collect()
    }

    /// Turns a copy of the sparse graph into one with these tolls, followed by the tokens.
    fn charge(&self, copy: &mut Vec<Edge>, tolled: &[Vec<usize>], absences: &[Absence], penalties: &[f64]) {
        copy.truncate(self.edges.len());
        tolled.iter().flatten().for_each(|&index| copy[index] = self.edges[index]);
        for (absence, indices) in absences.iter().zip(tolled) {
            absence
                .tolls
                .iter()
                .zip(indices)
                .for_each(|(toll, &index)| copy[index].cost += toll.price as i64);
            let free = Edge::new(absence.vertex, absence.anchor, 0);
            copy.push(Edge {
                cost: (absence.token_weight(penalties) - free.weight(penalties)) as i64,
                ..free
            });
        }
    }

    /// The ends of the sparse graph's edges, the most promising first.
    pub(super) fn promising(&self) -> impl Iterator<Item = [u32; 2]> {
        let mut charged = self.edges.clone();
        self.charge(&mut charged, &self.tolled(), &self.absences, &self.penalties);
        by_nearness(&self.nodes, &charged, &self.penalties).into_iter().map(|edge| edge.ends)
    }
}

/// Mates are one node, and so are the root and whatever needs no edge.
pub(super) fn joined_nodes(graph: &Graph) -> Nodes {
    let mut sets = graph.mated();
    for (number, _) in (0..).zip(&graph.vertices).filter(|(_, vertex)| vertex.slots == 0) {
        sets.join(number, OPEN);
    }
    let (of, count) = sets.into_labels();
    Nodes { of, count }
}

pub(super) fn allowed(vertex: &Vertex, penalty: f64) -> f64 {
    if vertex.slots == 0 {
        vertex.fee as f64
    } else {
        penalty.clamp(-vertex.boarding as f64, vertex.fee as f64)
    }
}
