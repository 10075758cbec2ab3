use std::sync::Arc;

use super::cut::Cut;
use super::set::Set;
use crate::order::lp::Lists;

/// Borders are stored for one step in so many.
const STRIDE: usize = 8;

/// Finds which of some edges a cut counts, in time that does not grow with the size of its sets.
#[derive(Clone)]
pub(super) struct Borders {
    words: usize,
    /// For each node and the hub, its edges.
    pub incident: Arc<Lists<u32>>,
    /// For each stored step, a bit for each edge that has just one end before it. Those of a set's steps cancel
    /// down to its border.
    spanning: Arc<Vec<u64>>,
    sides: [Vec<u64>; 2],
    odd: Vec<u64>,
    /// In units of the clock.
    pub work: u64,
}

impl Borders {
    /// An end may be the hub, which follows the `nodes`. O(nodes × edges / 512).
    pub fn new(nodes: usize, edges: impl ExactSizeIterator<Item = [u32; 2]> + Clone) -> Self {
        let words = edges.len().div_ceil(64).max(1);
        let incident =
            Lists::new(nodes + 1, (0..).zip(edges).flat_map(|(edge, ends)| ends.map(|end| (end, edge))));
        let (empty, mut spanning) = (vec![0; words], Vec::with_capacity((nodes / STRIDE + 1) * words));
        spanning.extend(&empty);
        for stored in 1..=nodes / STRIDE {
            spanning.extend_from_within((stored - 1) * words..);
            toggle(&mut spanning[stored * words..], incident.span((stored - 1) * STRIDE..stored * STRIDE));
        }
        let work = (spanning.len() / 16 + incident.all().len() / 2) as u64;
        let (incident, spanning) = (Arc::new(incident), Arc::new(spanning));
        Self { words, incident, spanning, sides: [empty.clone(), empty.clone()], odd: empty, work }
    }

    /// Calls `count(edge)` as often as the cut counts that edge.
    #[inline]
    pub fn for_each(&mut self, cut: &Cut, mut count: impl FnMut(usize)) {
        self.sum_below(cut, f64::INFINITY, |edge| {
            count(edge);
            0.0
        });
    }

    /// By how much edges of these values count more than they must, if that is below `limit`. It assumes
    /// that they violate no subtour cut.
    #[inline]
    pub fn slack_below(&mut self, cut: &Cut, limit: f64, value: impl FnMut(usize) -> f64) -> Option<f64> {
        Some(self.sum_below(cut, limit + 1.0, value)? - cut.least() as f64).filter(|&slack| slack < limit)
    }

    /// Gives up once the dominoes have `excess` more than three each.
    #[inline]
    fn sum_below(&mut self, cut: &Cut, mut excess: f64, mut value: impl FnMut(usize) -> f64) -> Option<f64> {
        let Self { words, incident, spanning, sides, odd, work } = self;
        let mut find_border = |set: &Set, border: &mut [u64]| {
            *work += 3 + (set.steps().len() * *words) as u64 / 32;
            border.fill(0);
            for run in set.runs() {
                if run.len() <= STRIDE {
                    toggle(border, incident.span(run));
                    continue;
                }
                let [first, end] = [run.start, run.end].map(|step| {
                    toggle(border, incident.span(step - step % STRIDE..step));
                    &spanning[step / STRIDE * *words..][..*words]
                });
                border.iter_mut().zip(first).zip(end).for_each(|((word, first), end)| *word ^= first ^ end);
            }
        };
        let mut sum = 0.0;
        odd.fill(0);
        for [first, second] in cut.dominoes() {
            let [a, b] = sides;
            find_border(first, a);
            find_border(second, b);
            for ((a, b), odd) in a.iter_mut().zip(b.iter()).zip(odd.iter_mut()) {
                (*odd, *a) = (*odd ^ (*a & b), *a | b);
            }
            for_each_rare_bit(a, |edge| sum += value(edge));
            excess += 3.0;
            if sum >= excess {
                return None;
            }
        }
        find_border(cut.handle(), &mut sides[0]);
        odd.iter_mut().zip(&sides[0]).for_each(|(odd, handle)| *odd ^= handle);
        for_each_rare_bit(odd, |edge| sum += value(edge));
        Some(sum)
    }
}

#[inline(always)]
fn toggle(words: &mut [u64], edges: &[u32]) {
    edges.iter().for_each(|&edge| words[edge as usize / 64] ^= 1 << (edge % 64));
}

#[inline(always)]
pub(super) fn for_each_rare_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (block, words) in words.chunks(64).enumerate() {
        // Most words are empty, and a branch for each would be hard to predict.
        let mut used = words.iter().rev().fold(0, |used, &word| used << 1 | u64::from(word != 0));
        while used != 0 {
            let place = used.trailing_zeros() as usize;
            let mut word = words[place];
            while word != 0 {
                visit(64 * (64 * block + place) + word.trailing_zeros() as usize);
                word &= word - 1;
            }
            used &= used - 1;
        }
    }
}
