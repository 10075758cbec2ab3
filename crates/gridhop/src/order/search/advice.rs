use crate::order::model::{Edge, Terminals};

/// The most candidate edges that a terminal has.
pub(super) const WIDTH: usize = 8;

/// What steers the local search: each terminal's most promising edges, and the penalties of a bound.
/// Penalties change no tour's rank, but they make a chain's gain so far a better sign of its end.
pub(in crate::order) struct Advice {
    firsts: Vec<u32>,
    candidates: Vec<u32>,
    /// All candidate edges, best first.
    pub(super) edges: Vec<[u32; 2]>,
    pub(super) penalties: Vec<f64>,
    /// The first advice has no penalties, and its candidates are merely the nearest.
    pub(super) is_from_a_bound: bool,
}

impl Advice {
    /// Keeps each terminal's first few of `edges`, which come best first.
    pub fn new(terminals: &Terminals, edges: impl Iterator<Item = Edge>, penalties: Vec<f64>) -> Self {
        let most = if terminals.directed { WIDTH } else { 6 };
        let (mut counts, mut kept) = (vec![0; terminals.len()], Vec::new());
        let mut chosen = Vec::new();
        for Edge { ends: [a, b], .. } in edges {
            if counts[a as usize].min(counts[b as usize]) < most {
                chosen.push([a, b]);
            }
            for (from, to) in [(a, b), (b, a)] {
                if counts[from as usize] < most {
                    counts[from as usize] += 1;
                    kept.push((from, to));
                }
            }
        }
        kept.sort_by_key(|&(from, ..)| from);
        let ends = counts.iter().scan(0, |sum, &count| {
            *sum += count as u32;
            Some(*sum)
        });
        let candidates = kept.into_iter().map(|(_, to)| to).collect();
        let is_from_a_bound = penalties.iter().any(|&penalty| penalty != 0.0);
        Self {
            firsts: std::iter::once(0).chain(ends).collect(),
            candidates,
            edges: chosen,
            penalties,
            is_from_a_bound,
        }
    }

    /// The other ends of a terminal's candidate edges.
    pub(super) fn candidates(&self, terminal: u32) -> &[u32] {
        &self.candidates[self.firsts[terminal as usize] as usize..self.firsts[terminal as usize + 1] as usize]
    }
}
