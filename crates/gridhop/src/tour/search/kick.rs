//! Iterated local search: a small double bridge, repaired by chains, and then kept or taken back.

use rand::RngExt;

use super::chain::{Optimiser, WIDTH};
use super::ring::FIXED;
use crate::Random;
use crate::tour::clock::Clock;

impl Optimiser<'_> {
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
    pub fn anneal(&mut self, kicks: usize, temperature: f64, random: &mut Random, clock: &mut Clock) {
        self.keep();
        for done in 0..kicks {
            if !clock.spend(30) {
                return;
            }
            let Some(loss) = self.kick(random) else { continue };
            let loss = loss - self.descend(clock, true);
            let heat = temperature * (1.0 - done as f64 / kicks as f64);
            if loss as f64 <= -heat * (1.0 - random.random::<f64>()).ln() {
                self.keep()
            } else {
                self.take_back()
            }
        }
    }

    /// Cuts four edges that lie near each other, and swaps two pieces without turning either round.
    fn kick(&mut self, random: &mut Random) -> Option<i64> {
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
        let stubs = [0, 2, 1, 3].map(|first| [2 * cuts[first], 2 * cuts[(first + 2) % 4] + 1]);
        let added = stubs.map(|[a, b]| self.weights.between(self.ring.node_of(a), self.ring.node_of(b)));
        let removed = cuts.map(|edge| self.ring.costs[edge as usize]);
        added.iter().all(|&cost| cost < self.weights.ceiling()).then(|| {
            self.exchange(stubs.as_flattened());
            added.iter().sum::<i64>() - removed.iter().sum::<i64>()
        })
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
