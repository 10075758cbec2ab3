//! α-nearness (Helsgaun, 2000): how much heavier the lightest tree gets if it must hold an edge.
//! It tells the edges of good tours far better than their cost does.

use super::tree::Nodes;
use crate::order::model::Edge;

/// `edges`, nearest first, and the lighter first among equals. O(m log m).
pub(in crate::order) fn by_nearness(nodes: &Nodes, edges: &[Edge], penalties: &[f64]) -> Vec<Edge> {
    let mut weighed: Vec<_> = edges.iter().map(|edge| (edge.weight(penalties), *edge)).collect();
    weighed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    // Kruskal's method, joining by size and without shortening paths: each node keeps the weight at
    // which it got its parent, and the heaviest edge between two nodes is the last such on their way.
    let mut parents: Vec<(u32, f64)> = (0..nodes.count as u32).map(|node| (node, f64::INFINITY)).collect();
    let mut sizes = vec![1_u32; nodes.count];
    for (weight, edge) in &mut weighed {
        let [mut a, mut b] = edge.ends.map(|end| nodes.of[end as usize] as usize);
        let mut heaviest = *weight;
        while a != b {
            if (parents[a].1, sizes[a]) > (parents[b].1, sizes[b]) {
                (a, b) = (b, a);
            }
            if parents[a].1 == f64::INFINITY {
                parents[a] = (b as u32, *weight);
                sizes[b] += sizes[a];
            }
            (a, heaviest) = (parents[a].0 as usize, parents[a].1);
        }
        *weight -= heaviest;
    }
    weighed.sort_by(|a, b| a.0.total_cmp(&b.0));
    weighed.into_iter().map(|(_, edge)| edge).collect()
}
