use super::support::Support;

/// A spanning forest. No border lies outside it, so the other edges are a first basis.
pub(super) struct Forest {
    /// Each node but the roots, its parent and the edge between them. Parents come first.
    pub links: Vec<[usize; 3]>,
    pub chords: Vec<usize>,
}

impl Forest {
    pub fn new(graph: &Support) -> Self {
        let (mut sets, mut chords) = (graph.no_merges(), Vec::new());
        let mut around = vec![Vec::new(); graph.hub() as usize + 1];
        let mut edges: Vec<_> = graph.edges.iter().enumerate().collect();
        edges.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        for (edge, &([a, b], _)) in edges {
            if sets.join(a, b) {
                around[a as usize].push((b as usize, edge));
                around[b as usize].push((a as usize, edge));
            } else {
                chords.push(edge);
            }
        }
        let mut links = Vec::new();
        // The hub is a root, which keeps it out of handles.
        for root in (0..around.len()).rev() {
            let mut open = vec![(root, usize::MAX)];
            while let Some((node, above)) = open.pop() {
                for (child, edge) in
                    std::mem::take(&mut around[node]).into_iter().filter(|link| link.1 != above)
                {
                    links.push([child, node, edge]);
                    open.push((child, edge));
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
