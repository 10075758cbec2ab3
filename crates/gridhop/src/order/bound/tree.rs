//! Lightest spanning trees, by Borůvka's method. Mates are one *node* from the outset.

use crate::order::clock::Clock;
use crate::order::model::{Edge, EdgeFinder, NONE, Weighing};
use crate::union_find::UnionFind;

/// Which node each terminal, and last the hub, belongs to.
pub(in crate::order) struct Nodes {
    pub of: Vec<u32>,
    pub count: usize,
}

/// The result of [`sparse_tree`], and its memory.
#[derive(Default)]
pub(in crate::order) struct SparseTree {
    /// Two parts, and the edge's [key](edge_key).
    links: Vec<([u32; 2], u64)>,
    lightest: Vec<u64>,
    pub tree: Vec<u32>,
}

/// Orders edges by weight in single precision, and holds the index in its low half.
#[inline(always)]
pub(in crate::order) fn edge_key(weight: f64, index: u32) -> u64 {
    let bits = (weight as f32).to_bits();
    u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | u64::from(index)
}

/// Leaves in `sparse.tree` the indices of a nearly lightest tree of `edges`. Weights are compared in
/// single precision, which is enough to steer by. O(m log n), and in practice O(m).
pub(in crate::order) fn sparse_tree(
    nodes: &Nodes,
    edges: &[Edge],
    penalties: &[f64],
    sparse: &mut SparseTree,
) {
    let SparseTree { links, lightest, tree } = sparse;
    links.clear();
    links.extend(edges.iter().zip(0..).map(|(edge, index)| {
        (edge.ends.map(|end| nodes.of[end as usize]), edge_key(edge.weight(penalties), index))
    }));
    tree.clear();
    let (mut parts, mut part_of): (_, Vec<u32>) = (nodes.count, (0..nodes.count as u32).collect());
    while !links.is_empty() {
        lightest.clear();
        lightest.resize(parts, u64::MAX);
        for &(ends, key) in links.iter() {
            ends.into_iter().for_each(|part| lightest[part as usize] = lightest[part as usize].min(key));
        }
        let mut merged = UnionFind::new(parts);
        for index in lightest.iter().filter(|&&key| key != u64::MAX).map(|&key| key as u32) {
            let [a, b] = edges[index as usize].ends.map(|end| part_of[nodes.of[end as usize] as usize]);
            if merged.join(a, b) {
                tree.push(index);
            }
        }
        let labels;
        (labels, parts) = merged.into_labels();
        part_of.iter_mut().for_each(|part| *part = labels[*part as usize]);
        let mut kept = 0;
        for place in 0..links.len() {
            let ends = links[place].0.map(|part| labels[part as usize]);
            links[kept] = (ends, links[place].1);
            kept += usize::from(ends[0] != ends[1]);
        }
        links.truncate(kept);
    }
}

/// The lightest tree over all useful edges and the `known` ones, or `None` if the clock stops first.
pub(super) fn full_tree(
    nodes: &Nodes,
    known: &[Edge],
    penalties: &[f64],
    finder: &mut dyn EdgeFinder,
    clock: &mut Clock,
) -> Option<Vec<Edge>> {
    let terminals = nodes.of.len() - 1;
    let (mut parts, mut tree) = (UnionFind::new(nodes.count), Vec::new());
    // No edge from a terminal to another part is lighter than this; parts only grow, so it stays true.
    let mut floors = vec![f64::NEG_INFINITY; terminals];
    loop {
        let part_of: Vec<u32> = nodes.of.iter().map(|&node| parts.find(node)).collect();
        let mut lightest = vec![(f64::INFINITY, Edge { ends: [NONE; 2], cost: 0 }); nodes.count];
        for edge in
            known.iter().filter(|edge| part_of[edge.ends[0] as usize] != part_of[edge.ends[1] as usize])
        {
            for end in edge.ends {
                let best = &mut lightest[part_of[end as usize] as usize];
                if edge.weight(penalties) < best.0 {
                    *best = (edge.weight(penalties), *edge);
                }
            }
        }
        // Some other part will join the largest, whose own search would be the longest: an outlier keeps it looking everywhere.
        let mut sizes = vec![0_u32; nodes.count];
        part_of.iter().for_each(|&part| sizes[part as usize] += 1);
        let largest = (0..nodes.count).max_by_key(|&part| sizes[part]).expect("there are nodes");
        lightest[largest].0 = f64::NEG_INFINITY;
        let weighing = Weighing { penalties, groups: &part_of };
        finder.leave_groups(weighing, &mut lightest, &mut floors, &mut |work| clock.spend(work))?;
        // The choices can close a cycle only among edges of one weight, so any of those may be left out.
        let before = tree.len();
        let chosen = lightest.into_iter().filter(|(weight, _)| weight.is_finite()).map(|(_, edge)| edge);
        tree.extend(
            chosen
                .filter(|edge| parts.join(nodes.of[edge.ends[0] as usize], nodes.of[edge.ends[1] as usize])),
        );
        if tree.len() + 1 == nodes.count || tree.len() == before {
            return Some(tree);
        }
    }
}
