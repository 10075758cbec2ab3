use super::support::Support;
use crate::order::lp::Lists;

/// A spanning forest. No border lies outside it, so the other edges are a first basis.
pub(super) struct Forest {
    /// Each node but the roots, its parent and the edge between them. Parents come first.
    pub links: Vec<[usize; 3]>,
    pub chords: Vec<usize>,
}

impl Forest {
    pub fn new(graph: &Support) -> Self {
        let (mut sets, nodes) = (graph.no_merges(), graph.hub() as usize + 1);
        // Large values first, so that the light edges are in the basis from the start.
        let mut edges = Vec::from_iter(0..graph.edges.len());
        edges.sort_by_key(|&edge| graph.edges[edge].1 < 0.5);
        let (joining, chords): (Vec<_>, _) = edges.into_iter().partition(|&edge| {
            let [a, b] = graph.edges[edge].0;
            sets.join(a, b)
        });
        let ends = joining.iter().flat_map(|&edge| {
            let [a, b] = graph.edges[edge].0;
            [(a, (b as usize, edge)), (b, (a as usize, edge))]
        });
        let (around, mut links, mut is_reached) = (Lists::new(nodes, ends), Vec::new(), vec![false; nodes]);
        // The hub is a root, which keeps it out of handles.
        let mut open = Vec::from_iter(0..nodes);
        while let Some(node) = open.pop() {
            is_reached[node] = true;
            for &(child, edge) in &around[node] {
                if !std::mem::replace(&mut is_reached[child], true) {
                    links.push([child, node, edge]);
                    open.push(child);
                }
            }
        }
        Self { links, chords }
    }

    /// Given the vectors of the chords, fills in those of the forest's edges so that every border cancels.
    pub fn complete(&self, graph: &Support, vectors: &mut [u64], words: usize) {
        let mut below = vec![0; (graph.hub() as usize + 1) * words];
        for &edge in &self.chords {
            for end in graph.edges[edge].0 {
                add(&mut below[end as usize * words..], &vectors[edge * words..][..words]);
            }
        }
        for &[node, parent, edge] in self.links.iter().rev() {
            vectors[edge * words..][..words].copy_from_slice(&below[node * words..][..words]);
            add(&mut below[parent * words..], &vectors[edge * words..][..words]);
        }
    }
}

/// Modulo 2.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], vector: &[u64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, word)| *sum ^= word);
}
