//! A part of the tree that one thread improves. What joins its vertices from outside becomes fixed edges, so
//! that a change takes time by the size of the region alone.

use super::graph::{Graph, OPEN, Vertex};
use crate::order::model::{Edge, NONE};

/// No exchange takes out more edges.
pub(super) const MOST_EXCHANGED: usize = 6;

/// The far end of an edge, and its cost.
pub(super) type Spoke = (u32, i64);

/// For each vertex: its penalty, and the edges that are worth adding, the lightest first.
#[derive(Default)]
pub(super) struct Advice {
    pub penalties: Vec<i64>,
    pub candidates: Vec<Vec<Spoke>>,
}

pub(super) struct Region<'a> {
    graph: &'a Graph<'a>,
    /// The graph's numbers of the vertices, of which [`OPEN`] is the first. All else here counts by place in this.
    members: Vec<u32>,
    pub vertices: Vec<Vertex>,
    pub advice: Advice,
    pub surpluses: Vec<i32>,
    /// The edges that may change.
    pub spokes: Vec<Vec<Spoke>>,
    fixed: Vec<Vec<u32>>,
    /// Depth first from [`OPEN`]: each vertex's rank, and how many ranks its subtree has. Empty if outdated.
    subtrees: Vec<[u32; 2]>,
    /// Those at the last [`keep`](Self::keep), once there is a change.
    kept_subtrees: Vec<[u32; 2]>,
    trail: Vec<[u32; 2]>,
    /// Compared with that at the outset.
    pub cost: i64,
    /// The edges added and taken out since the last [`keep`](Self::keep).
    changes: Vec<(Edge, bool)>,
    pub work: u64,
}

impl<'a> Region<'a> {
    /// O(the graph's vertices).
    pub fn new(graph: &'a Graph<'a>, tree: &[Edge], members: Vec<u32>, advice: &Advice) -> Self {
        let (mut places, count) = (vec![NONE; graph.vertices.len()], members.len());
        (0..).zip(&members).for_each(|(place, &member)| places[member as usize] = place);
        let (mut outside, mut spokes, mut fixed) =
            (graph.mated(), vec![Vec::new(); count], vec![Vec::new(); count]);
        for edge in tree {
            let [a, b] = edge.ends.map(|end| places[end as usize]);
            if a.max(b) == NONE {
                outside.join(edge.ends[0], edge.ends[1]);
            } else {
                spokes[a as usize].push((b, edge.cost));
                spokes[b as usize].push((a, edge.cost));
            }
        }
        let mut firsts = vec![NONE; graph.vertices.len()];
        for (place, &member) in (0..).zip(&members) {
            let first = &mut firsts[outside.find(member) as usize];
            if *first == NONE {
                *first = place;
            } else {
                fixed[*first as usize].push(place);
                fixed[place as usize].push(*first);
            }
        }
        let (own, surpluses) = (|| members.iter().map(|&member| member as usize), graph.surpluses(tree));
        let inside = |list: &[Spoke]| {
            list.iter()
                .map(|&(other, cost)| (places[other as usize], cost))
                .filter(|spoke| spoke.0 != NONE)
                .collect()
        };
        Self {
            graph,
            vertices: own().map(|member| graph.vertices[member]).collect(),
            advice: Advice {
                penalties: own().map(|member| advice.penalties[member]).collect(),
                candidates: own().map(|member| inside(&advice.candidates[member])).collect(),
            },
            surpluses: own().map(|member| surpluses[member]).collect(),
            members,
            spokes,
            fixed,
            subtrees: Vec::new(),
            kept_subtrees: Vec::new(),
            trail: Vec::new(),
            cost: 0,
            changes: Vec::new(),
            work: 2 * graph.vertices.len() as u64 + 20 * count as u64,
        }
    }

    /// Those that may change, by the graph's numbers.
    pub fn edges(&self) -> Vec<Edge> {
        let around = self.members.iter().zip(&self.spokes);
        let both_ways = around.flat_map(|(&own, spokes)| {
            spokes.iter().map(move |&(other, cost)| (own, self.members[other as usize], cost))
        });
        both_ways
            .filter(|(own, other, _)| own < other)
            .map(|(own, other, cost)| Edge::new(own, other, cost))
            .collect()
    }

    #[inline]
    pub fn cost_between(&self, a: u32, b: u32) -> i64 {
        self.graph.edge(self.members[a as usize], self.members[b as usize]).cost
    }

    #[inline]
    pub fn is_absent(&self, vertex: u32) -> bool {
        let Vertex { is_optional, slots, .. } = self.vertices[vertex as usize];
        is_optional && self.surpluses[vertex as usize] == -slots
    }

    /// What one more edge there costs, apart from the edge itself; and what one fewer saves.
    #[inline]
    pub fn price_of_more(&self, vertex: u32) -> i64 {
        let own = &self.vertices[vertex as usize];
        if self.surpluses[vertex as usize] < 0 { -own.boarding } else { own.fee }
    }

    #[inline]
    pub fn saving_of_fewer(&self, vertex: u32) -> i64 {
        let own = &self.vertices[vertex as usize];
        if self.surpluses[vertex as usize] <= 0 { -own.boarding } else { own.fee }
    }

    /// Whether it can take one more edge for less than a whole tour.
    pub fn has_room(&self, vertex: u32) -> bool {
        self.price_of_more(vertex) < self.graph.scale.ceiling && !self.is_absent(vertex)
    }

    /// Whether taking out some edges of the tree and adding as many others leaves a tree. O(edges²), and
    /// O(region) after a change.
    pub fn stays_tree(&mut self, removed: &[[u32; 2]], added: &[[u32; 2]]) -> bool {
        if self.subtrees.is_empty() {
            self.rank();
        }
        // Each edge cuts off a subtree. A vertex lies in the part of the last subtree that holds it, or in part 0.
        let mut cut_off = [[0; 2]; MOST_EXCHANGED];
        for (subtree, ends) in cut_off.iter_mut().zip(removed) {
            *subtree = self.subtrees[ends[0] as usize].max(self.subtrees[ends[1] as usize]);
        }
        let part_of = |vertex: u32| {
            let (rank, mut last) = (self.subtrees[vertex as usize][0], 0);
            for (part, &[first, size]) in (1..).zip(&cut_off[..removed.len()]) {
                last = last.max(if rank.wrapping_sub(first) < size { first << 3 | part } else { 0 });
            }
            last as usize & 7
        };
        let mut labels: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        self.work += removed.len() as u64;
        added.iter().all(|ends| {
            let [a, b] = ends.map(|end| labels[part_of(end)]);
            labels = labels.map(|label| if label == a { b } else { label });
            a != b
        })
    }

    fn rank(&mut self) {
        self.subtrees.resize(self.members.len(), [0; 2]);
        // Those that wait lie at the far end of the trail, and those that are ranked at its near end.
        let count = self.members.len() + 1;
        self.trail.resize(count, [0; 2]);
        let (mut ranked, mut top) = (0, count - 1);
        self.trail[top] = [OPEN, OPEN];
        while top < count {
            let [vertex, parent] = self.trail[top];
            (self.trail[ranked], self.subtrees[vertex as usize]) = ([vertex, parent], [ranked as u32, 1]);
            (ranked, top) = (ranked + 1, top + 1);
            // Without a branch: the parent's entry is written too, but does not count.
            let mut push = |other: u32| {
                self.trail[top - 1] = [other, vertex];
                top -= usize::from(other != parent);
            };
            self.spokes[vertex as usize].iter().for_each(|spoke| push(spoke.0));
            self.fixed[vertex as usize].iter().for_each(|&other| push(other));
        }
        for &[vertex, parent] in self.trail[1..ranked].iter().rev() {
            self.subtrees[parent as usize][1] += self.subtrees[vertex as usize][1];
        }
        self.work += count as u64;
    }

    /// The result must be a tree.
    pub fn exchange(&mut self, removed: &[[u32; 2]], added: &[[u32; 2]]) {
        if self.changes.is_empty() {
            std::mem::swap(&mut self.subtrees, &mut self.kept_subtrees);
            // These are an older tree's, and must go even if no edge changes.
            self.subtrees.clear();
        }
        for (list, is_added) in [(removed, false), (added, true)] {
            for &[a, b] in list {
                let edge = Edge::new(a, b, self.cost_between(a, b));
                self.changes.push((edge, is_added));
                self.toggle(edge, is_added);
            }
        }
    }

    fn toggle(&mut self, Edge { ends: [a, b], cost }: Edge, is_added: bool) {
        let sign = if is_added { 1 } else { -1 };
        self.cost += i64::from(sign) * cost;
        for (own, other) in [(a, b), (b, a)] {
            let cost_of_degree = |region: &Self| match region.is_absent(own) {
                true => 0,
                false => region.vertices[own as usize].cost_of(region.surpluses[own as usize]),
            };
            self.cost -= cost_of_degree(self);
            self.surpluses[own as usize] += sign;
            self.cost += cost_of_degree(self);
            if is_added {
                self.spokes[own as usize].push((other, cost));
            } else {
                self.spokes[own as usize].retain(|spoke| spoke.0 != other);
            }
        }
        self.subtrees.clear();
        self.work += 3;
    }

    pub fn keep(&mut self) {
        self.changes.clear();
    }

    /// Goes back to the last [`keep`](Self::keep).
    pub fn undo(&mut self) {
        while let Some((edge, was_added)) = self.changes.pop() {
            self.toggle(edge, !was_added);
            if self.changes.is_empty() {
                std::mem::swap(&mut self.subtrees, &mut self.kept_subtrees);
            }
        }
    }

    /// The ends of the edges that have changed since the last [`keep`](Self::keep), but for the first `skipped`.
    pub fn touched(&self, skipped: usize) -> impl Iterator<Item = u32> {
        self.changes[skipped..].iter().flat_map(|(edge, _)| edge.ends)
    }

    pub fn change_count(&self) -> usize {
        self.changes.len()
    }
}
