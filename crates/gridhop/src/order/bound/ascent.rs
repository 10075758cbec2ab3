use super::alpha::by_nearness;
use super::strides::Strides;
use super::tree::{Nodes, SparseTree, full_tree, sparse_tree};
use crate::order::clock::Clock;
use crate::order::model::{
    CostSource, Edge, EdgeFinder, FORBIDDEN, FixedPoint, Instance, Terminals, Weighing, bound_from,
    fixed_from_float, to_float,
};
use crate::union_find::UnionFind;

pub(in crate::order) struct Ascent<'a> {
    terminals: &'a Terminals,
    finder: Box<dyn EdgeFinder + 'a>,
    /// No edge costs more.
    ceiling: i64,
    nodes: Nodes,
    /// The sparse graph, in order. The hub is the terminal after the last.
    edges: Vec<Edge>,
    /// The best so far. The hub's stays 0.
    penalties: Vec<f64>,
    best_value: f64,
    /// Where an edge and its reverse cost the same, the tree takes whichever is lighter, so any
    /// difference between a target's two penalties is a loss. They then move as one.
    mostly_two_way: bool,
    /// Known from the first [`price`](Self::price) on.
    strides: Option<Strides>,
    sparse: SparseTree,
}

/// The start and the end have one edge each, so a high penalty loses nothing and makes them leaves.
/// Without it, a free end would be the centre of a star that costs nothing. Only a start that the hub
/// can stand in for may have no edge, and then loses its penalty.
fn first_penalties(terminals: &Terminals, edges: &[Edge], mostly_two_way: bool) -> Vec<f64> {
    let (mut penalties, start) = (vec![0.0; terminals.len() + 1], terminals.mates[0]);
    let costs = edges.iter().filter(|edge| edge.cost < FORBIDDEN).map(|edge| edge.cost as f64);
    let (dearest, mean) = (costs.clone().fold(0.0, f64::max), costs.sum::<f64>() / edges.len() as f64);
    if mostly_two_way {
        // No edge changes its weight, but the departures' penalties get room to fall.
        for terminal in terminals.all() {
            penalties[terminal as usize] =
                if terminals.may_depart(terminal) { 2.0 * mean } else { -2.0 * mean };
        }
    }
    penalties[0] = 2.0 * dearest;
    if !terminals.directed {
        penalties[start as usize] = 2.0 * dearest;
    } else if terminals.site(start).is_none() {
        let cheapest_hub = terminals.target_pairs().map(|[arrival, _]| terminals.hub_costs[arrival]).min();
        penalties[start as usize] = (0.9 * cheapest_hub.unwrap_or(0) as f64).max(4.0 * mean).min(dearest);
    }
    penalties
}

impl<'a> Ascent<'a> {
    /// `open` is [opened](Instance::opened). `edges` are those of the closed instance, and hold a tour.
    pub fn new<C: CostSource>(open: &'a Instance<'a, C>, edges: &[Edge], mostly_two_way: bool) -> Self {
        let (terminals, hub) = (&open.terminals, open.terminals.len() as u32);
        let mut nodes = UnionFind::new(terminals.len() + 1);
        nodes.join(hub, terminals.mates[0]);
        for [arrival, departure] in terminals.target_pairs() {
            nodes.join(arrival as u32, departure as u32);
        }
        let (of, count) = nodes.into_labels();
        let has_twin = terminals.mates[0] != 1;
        let to_twin = edges
            .iter()
            .filter(|edge| has_twin && edge.ends[0] == 0)
            .map(|edge| open.edge(edge.ends[1], hub - 1));
        let from_hub = terminals.hub_edges().filter(|edge| terminals.may_arrive(edge.ends[0]));
        let useful = edges.iter().copied().filter(|&edge| terminals.is_useful(edge));
        let mut ascent = Self {
            terminals,
            finder: C::edge_finder(open),
            ceiling: open.scale.ceiling,
            nodes: Nodes { of, count },
            edges: Vec::new(),
            penalties: first_penalties(terminals, edges, mostly_two_way),
            mostly_two_way,
            best_value: f64::NEG_INFINITY,
            strides: None,
            sparse: SparseTree::default(),
        };
        ascent.add_edges(useful.chain(to_twin).chain(from_hub).collect());
        ascent
    }

    fn add_edges(&mut self, edges: Vec<Edge>) {
        self.edges.extend(edges.into_iter().filter(|edge| edge.cost < FORBIDDEN));
        self.edges.sort();
        self.edges.dedup();
    }

    fn value(&self, tree: impl Iterator<Item = Edge>, penalties: &[f64], surplus: &mut [f64]) -> f64 {
        (0..self.terminals.len())
            .for_each(|terminal| surplus[terminal] = -f64::from(self.terminals.degree(terminal)));
        let mut cost = 0.0;
        for edge in tree {
            cost += edge.cost as f64;
            edge.ends.into_iter().for_each(|end| surplus[end as usize] += 1.0);
        }
        surplus[self.terminals.len()] = 0.0;
        cost + surplus.iter().zip(penalties).map(|(surplus, penalty)| surplus * penalty).sum::<f64>()
    }

    /// A true bound under the best penalties, unless the clock stops first. The edges that the
    /// sparse graph turns out to lack are added to it.
    pub fn price(&mut self, clock: &mut Clock) -> Option<i64> {
        let rounding = self.round_penalties();
        let tree = full_tree(&self.nodes, &self.edges, &self.penalties, &mut *self.finder, clock)?;
        if self.strides.is_none() {
            let inner = tree
                .iter()
                .filter(|edge| !edge.ends.iter().any(|&end| end == 0 || end == self.terminals.mates[0]));
            let sides = self.terminals.all().map(|terminal| self.terminals.side(terminal) as u8);
            self.strides = Some(Strides::new(&self.nodes, inner.copied().collect(), sides));
        }
        let weights = tree.iter().map(|edge| edge.weight(&self.penalties) - rounding);
        let refunds = (0..self.terminals.len())
            .map(|terminal| f64::from(-self.terminals.degree(terminal)) * self.penalties[terminal]);
        let value: FixedPoint = weights.chain(refunds).map(fixed_from_float).sum();
        self.best_value = to_float(value);
        self.add_edges(tree);
        clock.spend(4 * self.edges.len() as u64);
        Some(bound_from(value))
    }

    /// Rounds the penalties to the last binary place that the heaviest edge can have. Any penalties give a
    /// bound, and under these all weights are exact. Only if they pass 2⁵³ are they not: it then returns
    /// more than the tree can gain from that for each edge, and otherwise 0.
    fn round_penalties(&mut self) -> f64 {
        let greatest = self.penalties.iter().fold(0.0, |greatest, penalty| penalty.abs().max(greatest));
        let heaviest = self.ceiling as f64 + 2.0 * greatest + 2.0;
        let place = 2_f64.powi(heaviest.log2().floor() as i32 - 52).max(to_float(1));
        self.penalties.iter_mut().for_each(|penalty| *penalty = (*penalty / place).trunc() * place);
        if place > 1.0 { 8.0 * place } else { 0.0 }
    }

    /// Takes `steps` steps from the best penalties, whose size falls from `first_size` to `last_size`
    /// strides. Needs a [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        const MOMENTUM: f64 = 0.7;
        let mut penalties = self.penalties.clone();
        let (mut surplus, mut direction) = (vec![0.0; penalties.len()], vec![0.0; self.terminals.len()]);
        for step in 0..steps {
            if !clock.spend(2 * self.edges.len() as u64) {
                return;
            }
            sparse_tree(&self.nodes, &self.edges, &penalties, &mut self.sparse);
            let value = self.value(
                self.sparse.tree.iter().map(|&index| self.edges[index as usize]),
                &penalties,
                &mut surplus,
            );
            if value > self.best_value {
                self.best_value = value;
                self.penalties.copy_from_slice(&penalties);
            }
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            if self.mostly_two_way {
                for [arrival, departure] in self.terminals.target_pairs() {
                    [surplus[arrival], surplus[departure]] =
                        [(surplus[arrival] + surplus[departure]) / 2.0; 2];
                }
            }
            for (along, surplus) in direction.iter_mut().zip(&surplus) {
                *along = MOMENTUM * *along + (1.0 - MOMENTUM) * surplus.min(6.0);
            }
            self.strides.as_mut().expect("there was a price").step(size, &direction, &mut penalties);
            if self.terminals.directed {
                let of_targets = self.terminals.target_pairs().map(|[_, departure]| departure);
                for departure in of_targets.chain([self.terminals.mates[0] as usize]) {
                    penalties[departure] = penalties[departure].max(0.0);
                }
            }
        }
    }

    /// Adds each terminal's lightest edges under the best penalties to the sparse graph.
    pub fn widen(&mut self, count: usize, clock: &mut Clock) {
        let groups: Vec<_> = self.terminals.all().collect();
        let weighing = Weighing { penalties: &self.penalties, groups: &groups };
        let edges = self.finder.lightest(weighing, count, true, &mut |work| clock.spend(work));
        self.add_edges(edges);
    }

    /// The sparse graph's edges in the closed instance, most promising first, and the penalties.
    pub fn advice(&self) -> (Vec<Edge>, Vec<f64>) {
        let (hub, twin) =
            (self.terminals.len() as u32, Some(self.terminals.mates[0]).filter(|&mate| mate != 1));
        let mut at_first = std::collections::HashSet::new();
        let closed = by_nearness(&self.nodes, &self.edges, &self.penalties).into_iter().filter_map(
            |Edge { ends: [a, b], cost }| {
                let ends = if Some(b) == twin { [0, a] } else { [a, b] };
                (b != hub && (ends[0] != 0 || at_first.insert(ends[1]))).then_some(Edge { ends, cost })
            },
        );
        (closed.collect(), self.penalties.clone())
    }
}
