//! Partition crossover: takes from another tour those independent differences that are gains.

use std::collections::HashSet;

use super::array::Ring;
use crate::union_find::UnionFind;

/// Edges to take out and as many to put in, which leave every node with two.
#[derive(Default)]
pub(in crate::order) struct Patch {
    removed: Vec<[u32; 2]>,
    added: Vec<[u32; 2]>,
}

/// The connected parts of the difference between two tours of the nodes `0..n`, renamed by `name`. O(n).
pub(in crate::order) fn differences(old: &[u32], new: &[u32], name: impl Fn(u32) -> u32) -> Vec<Patch> {
    let missing = |tour: &[u32], other: &[u32]| -> Vec<[u32; 2]> {
        let edges = |tour: &[u32]| {
            tour.iter().zip(tour.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]).collect::<Vec<_>>()
        };
        let mut next = vec![0; other.len()];
        edges(other).into_iter().for_each(|[a, b]| next[a as usize] = b);
        edges(tour).into_iter().filter(|&[a, b]| next[a as usize] != b && next[b as usize] != a).collect()
    };
    let (removed, added) = (missing(old, new), missing(new, old));
    let mut parts = UnionFind::new(old.len());
    for &[a, b] in removed.iter().chain(&added) {
        parts.join(a, b);
    }
    let (part_of, count) = parts.into_labels();
    let mut patches: Vec<Patch> = std::iter::repeat_with(Patch::default).take(count).collect();
    removed
        .into_iter()
        .for_each(|edge| patches[part_of[edge[0] as usize] as usize].removed.push(edge.map(&name)));
    added
        .into_iter()
        .for_each(|edge| patches[part_of[edge[0] as usize] as usize].added.push(edge.map(&name)));
    patches.retain(|patch| !patch.added.is_empty());
    patches
}

/// A patch as an exchange on the current tour.
#[derive(Clone)]
struct Offer {
    gain: i64,
    stubs: Vec<u32>,
}

impl Offer {
    fn joined<'o>(offers: impl IntoIterator<Item = &'o Self>) -> Self {
        let mut all = Self { gain: 0, stubs: Vec::new() };
        for offer in offers {
            all.gain = all.gain.saturating_add(offer.gain);
            all.stubs.extend(&offer.stubs);
        }
        all
    }
}

impl Ring {
    /// `None` if the tour no longer has one of the edges to be removed.
    fn offer(&self, patch: &Patch, cost: &impl Fn(u32, u32) -> i64) -> Option<Offer> {
        let (mut gain, mut free) = (0_i64, HashSet::new());
        for &[a, b] in &patch.removed {
            let stub = self.stub_towards(a, b)?;
            free.extend([stub, stub ^ 1]);
            gain += self.costs[stub as usize / 2];
        }
        let gain = patch.added.iter().fold(gain, |gain, &[a, b]| gain.saturating_sub(cost(a, b)));
        let stubs = patch
            .added
            .as_flattened()
            .iter()
            .map(|&node| self.stubs(node).into_iter().find(|stub| free.remove(stub)));
        Some(Offer { gain, stubs: stubs.collect::<Option<_>>()? })
    }

    /// Applies a choice of `patches` that leaves one tour, and gains at least as much as all of them
    /// together would. Ties are taken, so that the search drifts across plateaus. Returns the gain.
    pub fn take_best(&mut self, patches: Vec<Patch>, cost: impl Fn(u32, u32) -> i64) -> i64 {
        /// Patches that split the tour on their own are tried in pairs, this many at most.
        const PAIRED: usize = 24;
        let mut offers: Vec<_> = patches.iter().filter_map(|patch| self.offer(patch, &cost)).collect();
        offers.sort_by_key(|offer| std::cmp::Reverse(offer.gain));
        let mut fits =
            |offer: &Offer| offer.gain >= 0 && (offer.stubs.is_empty() || self.stays_whole(&offer.stubs));
        let mut best = Offer::joined(offers.iter().filter(|offer| offer.gain >= 0));
        if !fits(&best) {
            let (simple, mut tangled): (Vec<&Offer>, Vec<&Offer>) =
                offers.iter().partition(|offer| fits(&Offer { gain: 0, ..(*offer).clone() }));
            let gaining = || simple.iter().copied().filter(|offer| offer.gain >= 0);
            best = Offer::joined(gaining());
            if !fits(&best) {
                best = gaining().fold(Offer::joined([]), |best, offer| {
                    Some(Offer::joined([&best, offer])).filter(&mut fits).unwrap_or(best)
                });
            }
            let mut choices =
                vec![Offer::joined(&offers), Offer::joined(tangled.iter().copied().chain([&best]))];
            tangled.truncate(PAIRED);
            while let Some(first) = tangled.pop() {
                let pair = tangled
                    .iter()
                    .enumerate()
                    .map(|(place, &second)| (place, Offer::joined([first, second])));
                let mut pair = pair
                    .filter(|(_, pair)| fits(pair))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .map(|(place, pair)| (place, Offer::joined([&best, &pair])));
                if let Some((place, more)) = pair.find(|(_, more)| fits(more)) {
                    tangled.remove(place);
                    best = more;
                }
            }
            choices.retain(&mut fits);
            best = choices
                .into_iter()
                .fold(best, |best, other| if other.gain > best.gain { other } else { best });
        }
        if !best.stubs.is_empty() {
            self.exchange(&best.stubs, cost);
            self.commit();
        }
        best.gain
    }
}
