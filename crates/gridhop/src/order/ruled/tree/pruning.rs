//! The part of a spanning tree that is worth its edges.

use super::gain::Gain;
use super::graph::OPEN;
use crate::order::bound::Nodes;
use crate::order::model::Edge;

/// The best subtree that has the sure nodes, and which nodes it has. O(nodes).
pub(super) fn pruned(
    nodes: &Nodes,
    tree: &[Edge],
    penalties: &[f64],
    mut gains: Vec<Gain>,
) -> (Vec<Edge>, Vec<bool>) {
    // Leaves are peeled off in turn. Of each node's edges, it is enough to know how many they are and the xor of their indices.
    let (root, mut around) = (nodes.of[OPEN as usize] as usize, vec![(0, 0); nodes.count]);
    let nodes_of = |index: usize| tree[index].ends.map(|end| nodes.of[end as usize] as usize);
    for index in 0..tree.len() {
        nodes_of(index)
            .into_iter()
            .for_each(|node| around[node] = (around[node].0 + 1, around[node].1 ^ index));
    }
    let mut kept = Vec::new();
    for mut leaf in 0..nodes.count {
        while let (1, index) = around[leaf]
            && leaf != root
        {
            let parent = nodes_of(index).into_iter().sum::<usize>() - leaf;
            (around[leaf].0, around[parent]) = (0, (around[parent].0 - 1, around[parent].1 ^ index));
            let net = gains[leaf].amount - tree[index].weight(penalties);
            if gains[leaf].is_sure || net > 0.0 {
                gains[parent].amount += net;
                gains[parent].is_sure |= gains[leaf].is_sure;
                kept.push((leaf, parent, index));
            }
            leaf = parent;
        }
    }
    let (mut edges, mut has_node) = (Vec::new(), vec![false; nodes.count]);
    has_node[root] = true;
    for (node, parent, index) in kept.into_iter().rev() {
        has_node[node] = has_node[parent];
        edges.extend(has_node[node].then_some(tree[index]));
    }
    (edges, has_node)
}
