//! Kicks that borrow from another good tour, as edge assembly crossover does (Nagata and Kobayashi, 1997).
//!
//! A random kick seldom changes how distant parts are joined. A cycle that alternates between this tour's
//! edges and another's does, and adds only edges that are good somewhere.

use rand::RngExt;

use super::chain::Optimiser;
use crate::order::model::Lengths;
use crate::order::ring::FIXED;
use crate::random::Random;
use crate::union_find::UnionFind;

/// The most edges that one kick borrows.
const LONGEST: usize = 80;

/// A subtour looks for a way into another from about this many of its nodes.
const LOOKS: usize = 100;

impl<C: Lengths> Optimiser<'_, C> {
    /// An exchange that leaves one tour. `donor` gives a node's neighbours in the other tour; one that
    /// is outside the region has a number past the last.
    pub(super) fn borrowing(
        &mut self,
        donor: impl Fn(u32) -> [u32; 2],
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let len = self.ring.nodes.len() as u32;
        let mut stubs = (0..20).find_map(|_| self.alternate(random.random_range(0..len), &donor, random))?;
        while self.join_smallest_subtour(&mut stubs)? {}
        Some(stubs)
    }

    fn alternate(
        &mut self,
        first: u32,
        donor: &impl Fn(u32) -> [u32; 2],
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (ring, mut stubs, mut added, mut here) = (&self.ring, Vec::<u32>::new(), Vec::new(), first);
        while stubs.len() < 2 * LONGEST {
            self.work += 4;
            let side = usize::from(random.random::<bool>());
            let (own, others) = (ring.stubs(here), donor(here));
            let differs = |&stub: &u32| !others.contains(&ring.node_of(stub ^ 1)) && !stubs.contains(&stub);
            let cut = [own[side], own[1 - side]]
                .into_iter()
                .find(differs)
                .filter(|&stub| ring.costs[stub as usize / 2] != FIXED)?;
            stubs.extend([cut, cut ^ 1]);
            let (from, side) = (ring.node_of(cut ^ 1), usize::from(random.random::<bool>()));
            let is_new = |&to: &u32| {
                ring.stub_towards(from, to).is_none() && !added.contains(&[to.min(from), to.max(from)])
            };
            here = [donor(from)[side], donor(from)[1 - side]]
                .into_iter()
                .find(is_new)
                .filter(|&to| (to as usize) < ring.nodes.len())?;
            added.push([here.min(from), here.max(from)]);
            if here == first {
                stubs.rotate_left(1);
                return Some(stubs);
            }
        }
        None
    }

    /// Adds the cheapest two cuts that join the smallest subtour to another. `Some(false)` if there is only one.
    fn join_smallest_subtour(&mut self, stubs: &mut Vec<u32>) -> Option<bool> {
        let (ring, len) = (&self.ring, self.ring.nodes.len());
        let mut cuts: Vec<_> =
            stubs.iter().filter(|&&stub| stub % 2 == 0).map(|&stub| stub as usize / 2).collect();
        cuts.sort_unstable();
        // Piece `k` ends at cut `k`.
        let piece_at = |position: usize| cuts.partition_point(|&cut| cut < position) % cuts.len();
        let positions = |piece: usize| {
            if piece == 0 {
                cuts[cuts.len() - 1] + 1..cuts[0] + len + 1
            } else {
                cuts[piece - 1] + 1..cuts[piece] + 1
            }
        };
        let mut joined = UnionFind::new(cuts.len());
        for pair in stubs.chunks_exact(2) {
            let [a, b] = [pair[0], pair[1]].map(|stub| piece_at(stub.div_ceil(2) as usize) as u32);
            joined.join(a, b);
        }
        let (subtour_of, count) = joined.into_labels();
        let mut sizes = vec![0; count];
        (0..cuts.len()).for_each(|piece| sizes[subtour_of[piece] as usize] += positions(piece).len());
        let smallest = (0..count as u32).min_by_key(|&subtour| sizes[subtour as usize])?;
        if count == 1 {
            return Some(false);
        }
        let may_cut = |stub: &u32| {
            ring.costs[*stub as usize / 2] != FIXED && cuts.binary_search(&(*stub as usize / 2)).is_err()
        };
        let inside = (0..cuts.len()).filter(|&piece| subtour_of[piece] == smallest).flat_map(positions);
        let mut best = None;
        for node in inside
            .step_by(sizes[smallest as usize].div_ceil(LOOKS))
            .map(|position| ring.nodes[position % len])
        {
            self.work += 10;
            let candidates = &self.candidates[node as usize];
            for (&cost, &other) in
                candidates.costs.iter().zip(&candidates.nodes).take_while(|(cost, _)| **cost < i64::MAX)
            {
                if subtour_of[piece_at(ring.positions[other as usize] as usize)] == smallest {
                    continue;
                }
                for own in ring.stubs(node).into_iter().filter(may_cut) {
                    for its in ring.stubs(other).into_iter().filter(may_cut) {
                        let closing = self.weights.between(ring.node_of(own ^ 1), ring.node_of(its ^ 1));
                        let loss =
                            cost + closing - ring.costs[own as usize / 2] - ring.costs[its as usize / 2];
                        best = best
                            .filter(|&(least, _)| least <= loss)
                            .or(Some((loss, [own, its, own ^ 1, its ^ 1])));
                    }
                }
            }
        }
        stubs.extend(best?.1);
        Some(true)
    }
}
