use super::alpha::by_nearness;
use super::strides::Strides;
use super::tree::{Nodes, Scratch, full_tree, sparse_tree};
use crate::tour::NONE;
use crate::tour::clock::Clock;
use crate::tour::instance::{Edge, FORBIDDEN, Instance};
use crate::tour::neighbours::Neighbours;
use crate::union_find::UnionFind;

/// The instance with a start and an end that differ: if terminal 0 is both, it gets a twin, last.
pub(in crate::tour) fn opened<'a>(instance: &Instance<'a>) -> Instance<'a> {
    let mut open = instance.clone();
    if open.mates[0] == NONE {
        open.mates[0] = open.len() as u32;
        open.sites.push(open.sites[0]);
        open.mates.push(0);
    }
    open
}

pub(in crate::tour) struct Ascent<'a> {
    open: &'a Instance<'a>,
    neighbours: Neighbours<'a>,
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
    scratch: Scratch,
}

/// The start and the end have one edge each, so a high penalty loses nothing and makes them leaves.
/// Without it, a free end would be the centre of a star that costs nothing. Only a start that the hub
/// can stand in for may have no edge, and then loses its penalty.
fn first_penalties(open: &Instance, edges: &[Edge], mostly_two_way: bool) -> Vec<f64> {
    let (mut penalties, start) = (vec![0.0; open.len() + 1], open.mates[0] as usize);
    let costs = edges.iter().filter(|edge| edge.cost < FORBIDDEN).map(|edge| edge.cost as f64);
    let (dearest, mean) = (costs.clone().fold(0.0, f64::max), costs.sum::<f64>() / edges.len() as f64);
    if mostly_two_way {
        // No edge changes its weight, but penalties for leaving get room to fall.
        (1..open.len()).for_each(|terminal| {
            penalties[terminal] = if terminal % 2 == 1 { 2.0 * mean } else { -2.0 * mean }
        });
    }
    penalties[0] = 2.0 * dearest;
    if !open.directed {
        penalties[start] = 2.0 * dearest;
    } else if open.sites[start] == NONE {
        let cheapest_hub = open.hub.iter().skip(2).step_by(2).min().map_or(0.0, |&cost| cost as f64);
        penalties[start] = (0.9 * cheapest_hub).max(4.0 * mean).min(dearest);
    }
    penalties
}

impl<'a> Ascent<'a> {
    /// `open` comes from [`opened`]. `edges` are those of the closed instance, and hold a tour.
    pub fn new(open: &'a Instance<'a>, edges: &[Edge], mostly_two_way: bool) -> Self {
        let hub = open.len() as u32;
        let mut nodes = UnionFind::new(open.len() + 1);
        nodes.join(hub, open.mates[0]);
        for terminal in (2..hub).filter(|_| open.directed) {
            nodes.join(terminal, terminal ^ 1);
        }
        let (of, count) = nodes.into_labels();
        let has_twin = open.mates[0] != 1;
        let to_twin = edges
            .iter()
            .filter(|edge| has_twin && edge.ends[0] == 0)
            .map(|edge| open.edge(edge.ends[1], hub - 1));
        let from_hub =
            (0..).zip(&open.hub).step_by(2).map(|(terminal, &cost)| Edge { ends: [terminal, hub], cost });
        let all: Vec<_> = edges
            .iter()
            .copied()
            .filter(|&edge| open.is_useful(edge))
            .chain(to_twin)
            .chain(from_hub)
            .collect();
        let mut ascent = Self {
            open,
            neighbours: Neighbours::new(open),
            nodes: Nodes { of, count },
            edges: Vec::new(),
            penalties: first_penalties(open, edges, mostly_two_way),
            mostly_two_way,
            best_value: f64::NEG_INFINITY,
            strides: None,
            scratch: Scratch::default(),
        };
        ascent.add_edges(all);
        ascent
    }

    fn add_edges(&mut self, edges: Vec<Edge>) {
        self.edges.extend(edges.into_iter().filter(|edge| edge.cost < FORBIDDEN));
        self.edges.sort();
        self.edges.dedup();
    }

    fn value(&self, tree: impl Iterator<Item = Edge>, penalties: &[f64], surplus: &mut [f64]) -> f64 {
        (0..self.open.len()).for_each(|terminal| surplus[terminal] = -f64::from(self.open.degree(terminal)));
        let mut cost = 0.0;
        for edge in tree {
            cost += edge.cost as f64;
            edge.ends.into_iter().for_each(|end| surplus[end as usize] += 1.0);
        }
        surplus[self.open.len()] = 0.0;
        cost + surplus.iter().zip(penalties).map(|(surplus, penalty)| surplus * penalty).sum::<f64>()
    }

    /// A true bound under the best penalties, unless the clock stops first. The edges that the
    /// sparse graph turns out to lack are added to it.
    pub fn price(&mut self, clock: &mut Clock) -> Option<i64> {
        let tree = full_tree(&self.nodes, &self.edges, &self.penalties, &mut self.neighbours, clock)?;
        if self.strides.is_none() {
            let inner = tree
                .iter()
                .filter(|edge| !edge.ends.iter().any(|&end| end == 0 || end == self.open.mates[0]));
            self.strides = Some(Strides::new(&self.nodes, inner.copied().collect(), self.open.directed));
        }
        let mut surplus = vec![0.0; self.penalties.len()];
        self.best_value = self.value(tree.iter().copied(), &self.penalties, &mut surplus);
        // Weights and sums were rounded. This is more than that can have cost, however it fell.
        let size: f64 =
            tree.iter().map(|edge| edge.cost as f64 + edge.weight(&self.penalties).abs()).sum::<f64>()
                + surplus
                    .iter()
                    .zip(&self.penalties)
                    .map(|(surplus, penalty)| (surplus.abs() + 4.0) * penalty.abs())
                    .sum::<f64>();
        let rounding = size * f64::EPSILON * (tree.len() + 8) as f64;
        self.add_edges(tree);
        clock.spend(4 * self.edges.len() as u64);
        Some((self.best_value - rounding).ceil() as i64)
    }

    /// Takes `steps` steps from the best penalties, whose size falls from `first_size` to `last_size`
    /// strides. Needs a [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        const MOMENTUM: f64 = 0.7;
        let mut penalties = self.penalties.clone();
        let (mut surplus, mut direction) = (vec![0.0; penalties.len()], vec![0.0; self.open.len()]);
        for step in 0..steps {
            if !clock.spend(2 * self.edges.len() as u64) {
                return;
            }
            sparse_tree(&self.nodes, &self.edges, &penalties, &mut self.scratch);
            let value = self.value(
                self.scratch.tree.iter().map(|&index| self.edges[index as usize]),
                &penalties,
                &mut surplus,
            );
            if value > self.best_value {
                self.best_value = value;
                self.penalties.copy_from_slice(&penalties);
            }
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            if self.mostly_two_way {
                surplus[2..].chunks_exact_mut(2).for_each(|pair| pair.fill((pair[0] + pair[1]) / 2.0));
            }
            for (along, surplus) in direction.iter_mut().zip(&surplus) {
                *along = MOMENTUM * *along + (1.0 - MOMENTUM) * surplus.min(6.0);
            }
            self.strides.as_mut().expect("there was a price").step(size, &direction, &mut penalties);
            if self.open.directed {
                penalties.iter_mut().skip(1).step_by(2).for_each(|penalty| *penalty = penalty.max(0.0));
            }
        }
    }

    /// Adds each terminal's lightest edges under the best penalties to the sparse graph.
    pub fn widen(&mut self, count: usize, clock: &mut Clock) {
        self.neighbours.prepare(&self.penalties, 0..);
        let edges = self.neighbours.lightest(count, true, |work| clock.spend(work));
        self.add_edges(edges);
    }

    /// The sparse graph's edges in the closed instance, most promising first, and the penalties.
    pub fn advice(&self) -> (Vec<Edge>, Vec<f64>) {
        let (hub, twin) = (self.open.len() as u32, Some(self.open.mates[0]).filter(|&mate| mate != 1));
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
