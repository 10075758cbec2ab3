use super::set::Set;
use crate::order::lp::Lists;
use crate::union_find::UnionFind;

/// An edge with a larger value is used in full.
const WHOLE: f64 = 1.0 - 1e-6;

/// The edges that a solution uses, with their values, between nodes that each stand for a set of
/// terminals. The last node is the hub, which is never merged with another.
#[derive(Clone)]
pub(super) struct Support {
    pub edges: Vec<([u32; 2], f64)>,
    around: Lists<(u32, f64)>,
    /// Each terminal's node.
    node_of: Vec<u32>,
}

impl Support {
    /// The graph of single terminals.
    pub fn new(terminals: usize, edges: Vec<([u32; 2], f64)>) -> Self {
        Self::build(terminals + 1, edges, (0..terminals as u32).collect())
    }

    fn build(nodes: usize, edges: Vec<([u32; 2], f64)>, node_of: Vec<u32>) -> Self {
        let around =
            Lists::new(nodes, edges.iter().flat_map(|&([a, b], value)| [(a, (b, value)), (b, (a, value))]));
        Self { edges, around, node_of }
    }

    pub fn hub(&self) -> u32 {
        self.around.count() as u32 - 1
    }

    pub fn terminals(&self) -> usize {
        self.node_of.len()
    }

    #[inline]
    pub fn at(&self, node: u32) -> &[(u32, f64)] {
        &self.around[node as usize]
    }

    /// How often the solution crosses a node's border.
    pub fn border(&self, node: u32) -> f64 {
        self.at(node).iter().map(|&(_, value)| value).sum()
    }

    pub fn no_merges(&self) -> UnionFind {
        UnionFind::new(self.hub() as usize + 1)
    }

    /// Makes one node of each set, and adds up parallel edges. O(m log m).
    pub fn merged(&self, sets: UnionFind) -> Self {
        let (labels, count) = sets.into_labels();
        let renamed = self.edges.iter().map(|&(ends, value)| (ends.map(|end| labels[end as usize]), value));
        let mut edges: Vec<_> = renamed
            .filter(|([a, b], _)| a != b)
            .map(|([a, b], value)| ([a.min(b), a.max(b)], value))
            .collect();
        edges.sort_unstable_by_key(|&([a, b], _)| u64::from(a) << 32 | u64::from(b));
        edges.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
            next.0 == kept.0
        });
        Self::build(count, edges, self.node_of.iter().map(|&node| labels[node as usize]).collect())
    }

    /// The terminals of the nodes that `chosen` accepts. O(terminals).
    pub fn members(&self, chosen: impl Fn(u32) -> bool) -> Vec<u32> {
        (0..).zip(&self.node_of).filter(|&(_, &node)| chosen(node)).map(|(terminal, _)| terminal).collect()
    }

    /// For each node, the steps of its terminals.
    pub fn steps(&self) -> Lists<u32> {
        let runs = self.node_of.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len() as u32;
            Some([(run[0], *end - run.len() as u32), (run[0], *end)])
        });
        Lists::new(self.around.count(), runs.flatten())
    }

    /// The terminals of the nodes that `chosen` accepts, or [the others](Self::smaller_set).
    pub fn set_around(&self, chosen: impl Fn(u32) -> bool) -> Set {
        let (mut steps, mut is_inside, terminals) = (Vec::new(), false, self.terminals() as u32);
        for (terminal, &node) in (0..).zip(&self.node_of) {
            if chosen(node) != is_inside {
                steps.push(terminal);
                is_inside = !is_inside;
            }
        }
        steps.extend(is_inside.then_some(terminals));
        self.smaller_set(Set::from_steps(steps))
    }

    /// A set with the same border, if that is smaller. Once the hub is in use there is none.
    pub fn smaller_set(&self, set: Set) -> Set {
        if self.at(self.hub()).is_empty() && 2 * set.len() > self.terminals() {
            return Set::from_steps([set.steps(), &[0, self.terminals() as u32]].concat());
        }
        set
    }

    /// Merges the ends of each whole edge that a third node is joined to just as firmly. That hides no violated
    /// cut (Padberg and Rinaldi, 1990), and leaves one edge of each path of whole ones.
    pub fn shrunk(&self) -> Self {
        // The inner nodes of a path of whole edges become one at once.
        let (hub, mut sets) = (self.hub(), self.no_merges());
        let is_inner =
            |node: u32| matches!(*self.at(node), [a, b] if a.0.max(b.0) != hub && a.1.min(b.1) > WHOLE);
        let inner =
            self.edges.iter().filter(|&&(ends, _)| !ends.contains(&hub) && ends.into_iter().all(is_inner));
        inner.for_each(|&([a, b], _)| _ = sets.join(a, b));
        let mut graph = self.merged(sets);
        loop {
            let (hub, mut sets, mut merged) = (graph.hub(), graph.no_merges(), false);
            let mut is_fresh = vec![true; hub as usize + 1];
            for &([a, b], _) in graph.edges.iter().filter(|edge| edge.1 > WHOLE && edge.0[1] != hub) {
                let is_firm = |&(third, value): &(u32, f64), from: u32| {
                    let shared = graph.at(from).iter().find(|other| other.0 == third);
                    third != from && third != hub && value + shared.map_or(0.0, |other| other.1) > WHOLE
                };
                if is_fresh[a as usize]
                    && is_fresh[b as usize]
                    && [[a, b], [b, a]].iter().any(|&[a, b]| graph.at(a).iter().any(|edge| is_firm(edge, b)))
                {
                    (is_fresh[a as usize], is_fresh[b as usize], merged) = (false, false, sets.join(a, b));
                }
            }
            if !merged {
                return graph;
            }
            graph = graph.merged(sets);
        }
    }

    /// The members of [`Self::set_around`], in order.
    pub fn smaller_side(&self, chosen: impl Fn(u32) -> bool) -> Vec<u32> {
        self.set_around(chosen).runs().flatten().map(|terminal| terminal as u32).collect()
    }
}
