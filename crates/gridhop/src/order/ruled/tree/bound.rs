//! The Held–Karp bound for trees whose degrees have a price.
//!
//! Give each vertex a penalty between minus its boarding and its fee. A surplus of edges then costs at least
//! the penalty for each, so the lightest spanning tree, less the slots' penalties, is a lower bound. An optional
//! visit counts as an open stop, since leaving it out of a tour lengthens no step.

use super::graph::{Graph, OPEN, Vertex};
use crate::order::bound::{Nodes, SparseTree, Strides, by_nearness, sparse_tree};
use crate::order::clock::Clock;
use crate::order::model::{Edge, FixedPoint, NONE, bound_from, fixed_from_float, to_float};
use crate::order::ruled::course::Passage;

/// How many of its lightest edges each vertex adds to the sparse graph.
const LIGHTEST: usize = 6;

pub(in crate::order::ruled) struct Ascent<'a> {
    graph: &'a Graph<'a>,
    /// Those of the graph, but an optional one has no slots.
    vertices: Vec<Vertex>,
    nodes: Nodes,
    /// The sparse graph, in order.
    edges: Vec<Edge>,
    /// The best so far.
    pub(super) penalties: Vec<f64>,
    best_value: f64,
    /// Known from the first [`price`](Self::price) on.
    strides: Option<Strides>,
}

/// A vertex that Prim's method has yet to reach.
struct Unreached {
    vertex: u32,
    site: u32,
    penalty: f64,
    /// Its lightest edge to the tree, and the weight below which an edge is among its lightest of all.
    weight: f64,
    parent: u32,
    limit: f64,
}

impl<'a> Ascent<'a> {
    pub fn new(graph: &'a Graph<'a>, order: &[Passage]) -> Self {
        let (mut sets, mut vertices, edges) = (graph.mated(), graph.vertices.clone(), graph.tree_of(order));
        for (number, vertex) in (0..).zip(&mut vertices).filter(|(_, vertex)| vertex.is_optional) {
            vertex.slots = 0;
            sets.join(number, OPEN);
        }
        let least = |cost: fn(&Vertex) -> i64| vertices[1..].iter().map(cost).min().unwrap_or(0) as f64;
        let level = (least(|vertex| vertex.fee) - least(|vertex| vertex.boarding)) / 2.0;
        let dearest = edges.iter().map(|edge| edge.cost).max().unwrap_or(0) as f64;
        let (start, nowhere) = (graph.course.start() as u32, graph.course.travel.nowhere);
        let has_other_roots =
            graph.course.required < start as usize || graph.from_open.iter().any(|ride| ride.is_finite());
        // An end has one edge, so a high penalty loses nothing, unless other roots can stand in for the start.
        let first = |vertex: &Vertex| match vertex.visit {
            _ if vertex.slots == 0 => f64::INFINITY,
            visit if visit > start || visit == start && !has_other_roots => level.abs() + 2.0 * dearest,
            _ if vertex.site == nowhere => level + (graph.scale.ceiling / edges.len() as i64) as f64,
            _ => level,
        };
        let penalties = vertices.iter().map(|vertex| allowed(vertex, first(vertex))).collect();
        let (of, count) = sets.into_labels();
        let (nodes, best_value) = (Nodes { of, count }, f64::NEG_INFINITY);
        Self { graph, vertices, nodes, edges: Vec::new(), penalties, best_value, strides: None }
    }

    /// A length that no tour beats, under the best penalties, unless the clock stops first. O(vertices²).
    pub fn price(&mut self, clock: &mut Clock) -> Option<f64> {
        /// No weight passes 2⁵⁴, and each has been through fewer than eight roundings.
        const ROUNDING: f64 = 16.0;
        let (tree, lightest) = self.full_tree(clock)?;
        let weights = tree.iter().map(|edge| edge.weight(&self.penalties) - ROUNDING);
        let refunds = self
            .vertices
            .iter()
            .zip(&self.penalties)
            .map(|(vertex, penalty)| -f64::from(vertex.slots) * penalty);
        let value: FixedPoint = weights.chain(refunds).map(fixed_from_float).sum();
        self.best_value = to_float(value);
        if self.strides.is_none() {
            let is_inner = |edge: &&Edge| {
                edge.ends
                    .iter()
                    .all(|&end| (self.vertices[end as usize].visit as usize) < self.graph.course.end())
            };
            let inner = tree.iter().filter(is_inner).copied().collect();
            self.strides = Some(Strides::new(&self.nodes, inner, self.vertices.iter().map(|_| 0)));
        }
        self.edges.extend(tree.into_iter().chain(lightest));
        self.edges.sort_unstable();
        self.edges.dedup();
        let length = self.graph.scale.length(bound_from(value));
        Some(if self.graph.course.is_whole { length.ceil() } else { length })
    }

    /// Prim's method on all edges. Also returns each vertex's lightest ones.
    fn full_tree(&self, clock: &mut Clock) -> Option<(Vec<Edge>, Vec<Edge>)> {
        let (graph, travel, node_of) = (self.graph, &self.graph.course.travel, &self.nodes.of);
        let unreached = (0..).zip(&self.vertices).zip(&self.penalties).map(
            |((vertex, &Vertex { site, .. }), &penalty)| {
                let is_root = node_of[vertex as usize] == node_of[OPEN as usize];
                let weight = if is_root { f64::NEG_INFINITY } else { f64::INFINITY };
                Unreached { vertex, site, penalty, weight, parent: NONE, limit: f64::INFINITY }
            },
        );
        let mut unreached: Vec<_> = unreached.collect();
        let mut lightest = vec![[(f64::INFINITY, NONE); LIGHTEST]; self.vertices.len()];
        let mut note = |own: u32, other: u32, weight: f64| {
            let list = &mut lightest[own as usize];
            list[LIGHTEST - 1] = (weight, other);
            list.sort_by(|a, b| a.0.total_cmp(&b.0));
            list[LIGHTEST - 1].0
        };
        let (mut tree, mut row, mut next, ceiling) = (Vec::new(), Vec::new(), 0, graph.scale.ceiling as f64);
        while !unreached.is_empty() {
            let mut new = unreached.swap_remove(next);
            tree.extend((new.parent != NONE).then(|| graph.edge(new.parent, new.vertex)));
            if new.vertex == OPEN {
                row.clone_from(&graph.from_open);
            } else {
                travel.ways_from(new.site, &mut row);
                for site in unreached.iter().map(|other| other.site).filter(|_| graph.is_directed) {
                    row[site as usize] = row[site as usize].min(travel.way(site, new.site));
                }
            }
            let (mate, mut least) = (self.vertices[new.vertex as usize].mate, f64::INFINITY);
            for (place, other) in unreached.iter_mut().enumerate() {
                let cost = crate::lanes::lesser(graph.scale.cost_at_least(row[other.site as usize]), ceiling);
                let weight = cost + new.penalty + other.penalty;
                if other.vertex == mate {
                    (other.weight, other.parent) = (f64::NEG_INFINITY, NONE);
                } else if weight
                    < crate::lanes::greater(other.weight, crate::lanes::greater(other.limit, new.limit))
                {
                    if weight < other.weight {
                        (other.weight, other.parent) = (weight, new.vertex);
                    }
                    if weight < other.limit {
                        other.limit = note(other.vertex, new.vertex, weight);
                    }
                    if weight < new.limit {
                        new.limit = note(new.vertex, other.vertex, weight);
                    }
                }
                if other.weight < least {
                    (least, next) = (other.weight, place);
                }
            }
            clock.spend((unreached.len() + row.len() / 2) as u64 / 4).then_some(())?;
        }
        let pairs =
            (0..).zip(&lightest).flat_map(|(own, list)| list.iter().map(move |&(_, other)| (own, other)));
        Some((
            tree,
            pairs.filter(|&(_, other)| other != NONE).map(|(own, other)| graph.edge(own, other)).collect(),
        ))
    }

    /// Takes `steps` steps from the best penalties, whose size falls from `first_size` to `last_size`
    /// strides. Needs a [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        const MOMENTUM: f64 = 0.7;
        let (mut penalties, mut sparse) = (self.penalties.clone(), SparseTree::default());
        let mut direction = vec![0.0; penalties.len()];
        for step in (0..steps).take_while(|_| clock.spend(2 * self.edges.len() as u64)) {
            sparse_tree(&self.nodes, &self.edges, &penalties, &mut sparse);
            let mut surpluses: Vec<_> = self.vertices.iter().map(|vertex| -f64::from(vertex.slots)).collect();
            let mut value = 0.0;
            for edge in sparse.tree.iter().map(|&index| self.edges[index as usize]) {
                value += edge.cost as f64;
                edge.ends.into_iter().for_each(|end| surpluses[end as usize] += 1.0);
            }
            value +=
                surpluses.iter().zip(&penalties).map(|(surplus, penalty)| surplus * penalty).sum::<f64>();
            if value > self.best_value {
                self.best_value = value;
                self.penalties.copy_from_slice(&penalties);
            }
            for (number, (vertex, surplus)) in self.vertices.iter().zip(surpluses).enumerate() {
                let limit = if surplus < 0.0 { -vertex.boarding } else { vertex.fee };
                let slope = if penalties[number] == limit as f64 { 0.0 } else { surplus.min(6.0) };
                direction[number] = MOMENTUM * direction[number] + (1.0 - MOMENTUM) * slope;
            }
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            self.strides.as_mut().expect("there was a price").step(size, &direction, &mut penalties);
            penalties
                .iter_mut()
                .zip(&self.vertices)
                .for_each(|(penalty, vertex)| *penalty = allowed(vertex, *penalty));
        }
    }

    /// The sparse graph's edges, the most promising first.
    pub(super) fn promising(&self) -> Vec<Edge> {
        by_nearness(&self.nodes, &self.edges, &self.penalties)
    }
}

fn allowed(vertex: &Vertex, penalty: f64) -> f64 {
    if vertex.slots == 0 {
        vertex.fee as f64
    } else {
        penalty.clamp(-vertex.boarding as f64, vertex.fee as f64)
    }
}
