use crate::order::model::{Edge, Terminals};

/// The most candidate edges that a terminal has, and how many it usually has if edges are not directed.
pub(super) const WIDTH: usize = 8;
pub(super) const USUAL_WIDTH: usize = 6;

/// The last places are for edges that are so many times as dear as a terminal's others. Without those, a
/// cluster has too few ways out.
const FAR: f64 = 1.3;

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
        let usual = if terminals.directed { WIDTH } else { USUAL_WIDTH };
        let (mut counts, mut dearest) = (vec![0; terminals.len()], vec![0; terminals.len()]);
        let (mut kept, mut chosen) = (Vec::new(), Vec::new());
        for Edge { ends: [a, b], cost } in edges {
            let before = kept.len();
            for (from, to) in [(a, b), (b, a)] {
                let (count, dearest) = (&mut counts[from as usize], &mut dearest[from as usize]);
                if *count < usual {
                    *dearest = cost.max(*dearest);
                } else if *count == WIDTH || cost as f64 <= FAR * *dearest as f64 {
                    continue;
                }
                *count += 1;
                kept.push((from, to));
            }
            if kept.len() > before {
                chosen.push([a, b]);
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
