//! Iterated local search: a kick, repaired by chains, and then kept or taken back.

use rand::RngExt;

use super::advice::WIDTH;
use super::chain::Optimiser;
use crate::order::clock::Clock;
use crate::order::model::Lengths;
use crate::order::ring::FIXED;
use crate::random::Random;

/// Of the kicks, once there are other tours to borrow from.
const BORROWED_SHARE: f64 = 0.8;

impl<C: Lengths> Optimiser<'_, C> {
    /// Runs chains until no node waits or the clock stops, and returns the gain.
    pub fn descend(&mut self, clock: &mut Clock, undoable: bool) -> i64 {
        let mut total = 0;
        while let Some(gain) = self.improve_next() {
            total += gain;
            if !undoable {
                self.ring.commit();
            }
            if !clock.spend(std::mem::take(&mut self.work)) {
                self.clear_waiting();
            }
        }
        total
    }

    /// Anneals: a kick that loses is kept with a chance that falls from `temperature` to nothing.
    /// `donors(tour, node)` gives a node's neighbours in each of `donor_count` other tours.
    pub fn anneal(
        &mut self,
        kicks: usize,
        temperature: f64,
        (donor_count, donors): (usize, impl Fn(usize, u32) -> [u32; 2]),
        random: &mut Random,
        clock: &mut Clock,
    ) {
        self.keep();
        for done in 0..kicks {
            if !clock.spend(30) {
                return;
            }
            let borrows = donor_count > 0 && random.random_bool(BORROWED_SHARE);
            let stubs = if borrows {
                let tour = random.random_range(0..donor_count as u32) as usize;
                self.borrowing(|node| donors(tour, node), random)
            } else {
                self.double_bridge(random)
            };
            let Some((loss, stubs)) = stubs.and_then(|stubs| Some((self.loss_of(&stubs)?, stubs))) else {
                continue;
            };
            // Chains would most often just take such a kick back.
            if borrows && loss as f64 > 3.0 * temperature {
                continue;
            }
            self.exchange(&stubs);
            let loss = loss - self.descend(clock, true);
            let heat = temperature * (1.0 - done as f64 / kicks as f64);
            if loss as f64 <= -heat * (1.0 - random.random::<f64>()).ln() {
                self.keep()
            } else {
                self.take_back()
            }
        }
    }

    /// `None` if the exchange adds an edge that no sensible tour has.
    fn loss_of(&self, stubs: &[u32]) -> Option<i64> {
        let removed: i64 =
            stubs.iter().filter(|&&stub| stub % 2 == 0).map(|&stub| self.ring.costs[stub as usize / 2]).sum();
        let added = stubs
            .chunks_exact(2)
            .map(|pair| self.weights.between(self.ring.node_of(pair[0]), self.ring.node_of(pair[1])));
        added
            .map(|weight| (weight < self.weights.ceiling()).then_some(weight))
            .try_fold(-removed, |loss, weight| Some(loss + weight?))
    }

    /// Cuts four edges that lie near each other, and swaps two pieces without turning either round.
    fn double_bridge(&self, random: &mut Random) -> Option<Vec<u32>> {
        let len = self.ring.nodes.len();
        let origin = random.random_range(0..len as u32);
        // Of all sizes: small kicks are cheap to repair, and only large ones change how clusters are joined.
        let steps = random.random_range(32..64_u32) << random.random_range(0..4);
        let mut cuts = [u32::MAX; 4];
        for place in 0..4 {
            let mut node = origin;
            cuts[place] = (0..8).find_map(|_| {
                node = (0..steps).fold(node, |node, _| self.wander(node, random));
                let mut edges = self.ring.stubs(node).into_iter().map(|stub| stub / 2);
                edges.find(|edge| self.ring.costs[*edge as usize] != FIXED && !cuts.contains(edge))
            })?;
        }
        cuts.sort_unstable();
        Some([0, 2, 1, 3].map(|first| [2 * cuts[first], 2 * cuts[(first + 2) % 4] + 1]).concat())
    }

    /// A random candidate of a node, or one of its neighbours in the tour.
    fn wander(&self, node: u32, random: &mut Random) -> u32 {
        let (choice, candidates) =
            (random.random_range(0..WIDTH as u32) as usize, &self.candidates[node as usize]);
        if candidates.costs[choice] < i64::MAX {
            candidates.nodes[choice]
        } else {
            self.ring.node_of(self.ring.stubs(node)[choice % 2] ^ 1)
        }
    }
}
