//! Moves single nodes between the sets of a cut, so that it counts less of a solution.
//!
//! A solution often slips past a new cut by a small change, and then violates a close relative.

use rand::seq::SliceRandom;

use super::cut::Cut;
use super::support::Support;
use crate::random::Random;

/// The sets that a node is in: bit 0 for the handle, and bits `i` and `32 + i` for the `i`th domino.
type Place = u64;

fn bit_of(set: usize) -> usize {
    set.div_ceil(2) + if set > 0 && set.is_multiple_of(2) { 32 } else { 0 }
}

/// How often the cut counts an edge whose ends' places have this difference.
#[inline(always)]
fn count(difference: Place) -> f64 {
    let (first, second) = (difference as u32, (difference >> 32) as u32);
    let (joined, odd) = ((first | second) & !1, first & (second | 1));
    // One word counts the bits of both.
    let mut bits = u64::from(joined) | u64::from(odd) << 32;
    bits -= (bits >> 1) & 0x5555_5555_5555_5555;
    bits = (bits & 0x3333_3333_3333_3333) + ((bits >> 2) & 0x3333_3333_3333_3333);
    bits = ((bits + (bits >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101);
    f64::from((bits >> 24) as u8 + ((bits >> 56) as u8 & 1))
}

pub(super) struct Tightener<'a> {
    support: &'a Support,
    /// All 0 between cuts.
    places: Vec<Place>,
    /// For each node, the last cut in which it made a move that gained nothing. It may make only one.
    drifted: Vec<u32>,
    is_open: Vec<bool>,
    cuts: u32,
    pub work: u64,
}

impl<'a> Tightener<'a> {
    pub fn new(support: &'a Support) -> Self {
        let nodes = support.hub() as usize + 1;
        Self {
            support,
            places: vec![0; nodes],
            drifted: vec![0; nodes],
            is_open: vec![false; nodes],
            cuts: 0,
            work: 0,
        }
    }

    /// A cut that counts over `least_gain` less, if one is found. `open` has the ends of the edges that `cut` counts.
    pub fn tighten(
        &mut self,
        cut: &Cut,
        open: &mut Vec<u32>,
        least_gain: f64,
        random: &mut Random,
    ) -> Option<Cut> {
        let mut sizes = [0; 64];
        for (number, set) in cut.sets().iter().enumerate() {
            let bit = bit_of(number);
            set.runs().for_each(|run| self.places[run].iter_mut().for_each(|place| *place |= 1 << bit));
            sizes[bit] = set.len();
        }
        self.cuts += 1;
        self.work += sizes.iter().sum::<usize>() as u64 / 16;
        open.retain(|&node| !std::mem::replace(&mut self.is_open[node as usize], true));
        open.shuffle(random);
        let (mut moves, mut gained, mut useful) = (Vec::new(), 0.0, 0);
        let mut drifts = 2 * open.len();
        while let Some(node) = open.pop() {
            self.is_open[node as usize] = false;
            let Some((gain, change)) = self.best_move(node, &sizes) else { continue };
            if gain > 1e-6 {
                useful = moves.len() + 1;
            } else if drifts == 0
                || std::mem::replace(&mut self.drifted[node as usize], self.cuts) == self.cuts
            {
                continue;
            } else {
                drifts -= 1;
            }
            gained += gain;
            moves.push((node, change));
            self.places[node as usize] ^= change;
            for bit in bits(change) {
                sizes[bit] = sizes[bit] + 2 * (self.places[node as usize] >> bit & 1) as usize - 1;
            }
            for &(other, _) in self.support.at(node) {
                open.extend((!std::mem::replace(&mut self.is_open[other as usize], true)).then_some(other));
            }
        }
        moves.iter().for_each(|&(node, _)| self.places[node as usize] = 0);
        cut.sets().iter().flat_map(|set| set.runs()).for_each(|run| self.places[run].fill(0));
        if useful == 0 || gained <= least_gain {
            return None;
        }
        let sets = cut.sets().iter().enumerate().map(|(number, set)| {
            let changed = moves[..useful].iter().filter(|&&(_, change)| change >> bit_of(number) & 1 == 1);
            set.toggled(changed.map(|&(node, _)| node))
        });
        self.work += 30 * cut.sets().len() as u64;
        Cut::new(sets.collect(), self.support.terminals())
    }

    /// The gain and the change of place, unless all moves lose. A node may take the place of a neighbour.
    #[inline]
    fn best_move(&mut self, node: u32, sizes: &[usize; 64]) -> Option<(f64, Place)> {
        if node == self.support.hub() {
            return None;
        }
        let (around, here) = (self.support.at(node), self.places[node as usize]);
        let counted = |place: Place| -> f64 {
            around.iter().map(|&(other, value)| value * count(place ^ self.places[other as usize])).sum()
        };
        let (mut best, mut now, mut last) = (None, None, here);
        self.work += 2;
        for there in around.iter().map(|&(other, _)| self.places[other as usize]) {
            if there == here
                || there == std::mem::replace(&mut last, there)
                || bits(here & !there).any(|bit| sizes[bit] == 1)
            {
                continue;
            }
            self.work += around.len() as u64 / 2;
            let gain = *now.get_or_insert_with(|| counted(here)) - counted(there);
            if gain > best.map_or(-1e-9, |(most, _)| most) {
                best = Some((gain, here ^ there));
            }
        }
        best
    }
}

fn bits(place: Place) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(place), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
