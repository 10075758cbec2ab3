//! The bound of a course with a choice, at any size.
//!
//! Put a *price* on count and on score, and one on each group, so that each visit has a *prize*. With penalties as in
//! the [bound](super::bound) of other courses, what is left is the best tree through any visits. No edge is lighter than
//! the weight at which Kruskal's method joins its ends, and under those weights the best tree is found merge by merge.
//! That is true for any penalties, and [moats](super::moats) make it tight. Needs and gates are left out.

use super::bound::allowed;
use super::gain::Gain;
use super::graph::{Graph, OPEN, Vertex};
use super::moats::Moats;
use super::multipliers::{Multipliers, Terms};
use super::prim::{FullTree, full_tree};
use super::pruning::pruned;
use crate::order::bound::Strides;
use crate::order::clock::Clock;
use crate::order::model::Edge;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{COUNT, Choice, Passage, SCORE};
use crate::union_find::UnionFind;

pub(in crate::order::ruled) struct PrizeAscent<'a> {
    terms: Terms<'a>,
    best: &'a Best<'a>,
    /// The sparse graph, in order.
    edges: Vec<Edge>,
    /// The best so far, with the penalties that their moats lead to, and their [merit](Terms::merit_of) on the sparse graph.
    multipliers: Multipliers,
    raised: Vec<f64>,
    merit: f64,
    /// The tree that came nearest to the quota in the last steps.
    tree: Vec<Edge>,
    strides: Option<Strides>,
    moats: Moats,
}

impl<'a> PrizeAscent<'a> {
    pub fn new(graph: &'a Graph<'a>, choice: &'a Choice, best: &'a Best<'a>) -> Self {
        let terms = Terms::new(graph, choice, graph.course.has_budget() && best.is_playable(), &best.order());
        let multipliers = terms.first_multipliers(graph.course.worth_of(&best.order()));
        let (edges, tree, strides, moats) = Default::default();
        let (raised, merit) = (multipliers.penalties.clone(), f64::NEG_INFINITY);
        Self { terms, best, edges, multipliers, raised, merit, tree, strides, moats }
    }

    /// Hands in the bound of the best multipliers, unless the clock stops first. Moats that were grown without some
    /// edge can lose much by it, so they are grown again with the edges that a try has found.
    pub fn price(&mut self, clock: &mut Clock) -> Option<()> {
        const TRIES: usize = 8;
        for _ in 0..TRIES {
            let (hoped, merit) = (self.merit, self.price_once(clock)?);
            if hoped - merit <= 0.01 * hoped.abs() {
                break;
            }
            self.try_out(&self.multipliers.clone());
        }
        Some(())
    }

    /// Returns the merit over all edges. O(vertices²).
    fn price_once(&mut self, clock: &mut Clock) -> Option<f64> {
        let Terms { graph, ref nodes, is_scoring, .. } = self.terms;
        let FullTree { edges: mut tree, lightest } = full_tree(graph, nodes, &self.raised, &[], clock)?;
        tree.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let multipliers = Multipliers { penalties: self.raised.clone(), ..self.multipliers.clone() };
        let (mut gains, mut sets) = (self.terms.gains(&multipliers), UnionFind::new(nodes.count));
        // The merit goes through a few roundings for each node, of sums no larger than this.
        let size = self.terms.size_of(&multipliers) + tree.iter().map(|edge| edge.1.abs()).sum::<f64>();
        let rounding = 8.0 * f64::EPSILON * nodes.count as f64 * size;
        for &(edge, weight) in &tree {
            let [a, b] = edge.ends.map(|end| sets.find(nodes.of[end as usize]));
            sets.join(a, b);
            gains[a.min(b) as usize] = gains[a as usize].joined(gains[b as usize], weight);
        }
        let merit = self.terms.merit_of(&multipliers, gains[0].amount + rounding);
        if is_scoring {
            self.best.lower_score_bound((-merit * (1.0 + 1e-12)).floor() as i64);
        } else {
            let length = graph.scale.length(merit as i64);
            self.best.raise_bound(if graph.course.is_whole { length.ceil() } else { length });
        }
        self.add_edges(tree.into_iter().map(|edge| edge.0).collect(), lightest);
        Some(merit)
    }

    fn add_edges(&mut self, tree: Vec<Edge>, others: Vec<Edge>) {
        let (graph, course) = (self.terms.graph, self.terms.graph.course);
        if self.strides.is_none() {
            let is_visit = |&end: &u32| (graph.vertices[end as usize].visit as usize) < course.start();
            let inner = tree.iter().copied().filter(|edge| edge.ends.iter().all(is_visit)).collect();
            self.strides = Some(Strides::new(&self.terms.nodes, inner, graph.vertices.iter().map(|_| 0)));
            // Open stops and free ends are near to everything.
            let is_free = |&(number, vertex): &(u32, &Vertex)| {
                number == OPEN || vertex.site == course.travel.nowhere && vertex.slots > 0
            };
            for (root, _) in (0..).zip(&graph.vertices).filter(is_free) {
                let edges = (1..=course.start() as u32).map(|vertex| graph.edge(root, vertex));
                self.edges.extend(edges.filter(|edge| edge.cost < graph.scale.ceiling));
            }
        }
        // Without a whole tour in it, the sparse graph could promise any bound.
        self.edges.extend([tree, others, graph.tree_of(&self.best.order())].concat());
        self.edges.sort_unstable();
        self.edges.dedup();
        self.merit = f64::NEG_INFINITY;
    }

    /// Grows the moats, and keeps the multipliers if they are the best. Returns each node's gain.
    fn try_out(&mut self, multipliers: &Multipliers) -> Vec<Gain> {
        let (gains, nodes) = (self.terms.gains(multipliers), &self.terms.nodes);
        let gain = self.moats.grow(nodes, &self.edges, &multipliers.penalties, &gains);
        let merit = self.terms.merit_of(multipliers, gain);
        if merit > self.merit {
            (self.merit, self.multipliers) = (merit, multipliers.clone());
            for (number, vertex) in self.terms.graph.vertices.iter().enumerate() {
                self.raised[number] =
                    allowed(vertex, multipliers.penalties[number] + self.moats.rise_of(nodes.of[number]));
            }
        }
        gains
    }

    /// Takes `steps` steps from the best multipliers, whose size falls from `first_size` to `last_size`. Needs a
    /// [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        let (mut now, mut direction) = (self.multipliers.clone(), self.multipliers.zeroed());
        let mut least_miss = f64::INFINITY;
        for step in 0..steps {
            if !clock.spend(10 * self.edges.len() as u64) {
                return;
            }
            let gains = self.try_out(&now);
            let spanning: Vec<_> = self.moats.tree.iter().map(|&index| self.edges[index as usize]).collect();
            let (tree, has_node) = pruned(&self.terms.nodes, &spanning, &now.penalties, gains);
            self.terms.steer(&mut direction, &now, (&tree, &has_node), -self.merit);
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            self.terms.step(&mut now, &direction, size, self.strides.as_mut().expect("there was a price"));
            // A later tree is the better guide, unless it is far from the quota.
            let miss =
                direction.prices[if self.terms.is_scoring { SCORE } else { COUNT }].abs() + size / first_size;
            if miss < least_miss {
                (least_miss, self.tree) = (miss, tree);
            }
        }
    }

    /// An order along a tree of the last climb, if that took a step.
    pub fn order(&self) -> Option<Vec<Passage>> {
        (!self.tree.is_empty()).then(|| self.terms.graph.order_of(&self.tree))
    }
}
