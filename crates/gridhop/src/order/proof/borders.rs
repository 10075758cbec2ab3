use std::sync::Arc;

use super::cut::Cut;
use super::set::Set;

/// Finds which of some edges a cut counts, in time that does not grow with the size of its sets.
#[derive(Clone)]
pub(super) struct Borders {
    words: usize,
    /// For each step, a bit for each edge that has just one end before it. Those of a set's steps cancel
    /// down to its border.
    spanning: Arc<Vec<u64>>,
    sides: [Vec<u64>; 2],
    odd: Vec<u64>,
    /// In units of the clock.
    pub work: u64,
}

impl Borders {
    /// An end may be the hub, which follows the `nodes`. O(nodes × edges / 64).
    pub fn new(nodes: usize, edges: impl ExactSizeIterator<Item = [u32; 2]>) -> Self {
        let words = edges.len().div_ceil(64).max(1);
        let mut spanning = vec![0; (nodes + 2) * words];
        for (edge, ends) in edges.enumerate() {
            ends.into_iter()
                .for_each(|end| spanning[(end as usize + 1) * words + edge / 64] ^= 1 << (edge % 64));
        }
        for step in 1..=nodes {
            let (before, here) = spanning[(step - 1) * words..].split_at_mut(words);
            here.iter_mut().zip(before).for_each(|(word, before)| *word ^= *before);
        }
        let (work, empty) = (spanning.len() as u64 / 16, vec![0; words]);
        Self { words, spanning: Arc::new(spanning), sides: [empty.clone(), empty.clone()], odd: empty, work }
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
        let Self { words, spanning, sides, odd, work } = self;
        let mut find_border = |set: &Set, border: &mut [u64]| {
            *work += 3 + (set.steps().len() * *words) as u64 / 32;
            border.fill(0);
            for run in set.runs() {
                let [first, end] = [run.start, run.end].map(|step| &spanning[step * *words..][..*words]);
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
            for_each_bit(a, |edge| sum += value(edge));
            excess += 3.0;
            if sum >= excess {
                return None;
            }
        }
        find_border(cut.handle(), &mut sides[0]);
        odd.iter_mut().zip(&sides[0]).for_each(|(odd, handle)| *odd ^= handle);
        for_each_bit(odd, |edge| sum += value(edge));
        Some(sum)
    }
}

#[inline(always)]
pub(super) fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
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
