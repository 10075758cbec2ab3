//! How the ports of a leaf pass their new lengths on.

use super::labels::{Lanes, each};
use super::look_back::margin;
use super::state::{Best, RingSearch};
use crate::geometry::{Detour, Norm, Tree};
use crate::lanes::{LANES, greater, lesser, reduce};
use crate::route::index::{FORWARD, Network};

impl RingSearch {
    /// Takes the teleports of changed ports, and the walks within the leaf, until no port changes.
    #[inline(always)]
    pub(super) fn spread(&mut self, norm: impl Detour, network: &Network, node: u32, place: usize) {
        let leaf = self.labels[place].leaf as usize;
        let mut new_sources = 0;
        while self.labels[place].changed != 0 {
            let labels = &mut self.labels[place];
            let entrances = labels.changed & !labels.sources;
            labels.changed &= labels.sources;
            for lane in each(entrances) {
                self.jump(norm, network, leaf * LANES + lane, self.labels[place].lengths[lane]);
            }
            let labels = &mut self.labels[place];
            let (sources, earlier) = (std::mem::take(&mut labels.changed), *labels);
            self.steps += labels.flood_from(norm, &network.forest, &earlier, sources);
            labels.note_walks(&earlier.lengths);
            new_sources |= sources;
        }
        self.post_ceiling(node, reduce(self.labels[place].lengths, greater));
        new_sources &= self.labels[place].sources;
        let (mut least, mut saving) = (f64::INFINITY, f64::NEG_INFINITY);
        for lane in each(new_sources) {
            let (port, length) = (leaf * LANES + lane, self.labels[place].lengths[lane]);
            let at = network.forest.point(port);
            (least, saving) = (lesser(least, length), greater(saving, self.saving(norm, at, length)));
            self.walk_to_goals(norm, port as u32, at, length);
        }
        if new_sources != 0 {
            self.post_saving(node, saving);
            self.correct_others(norm, network, node, place, new_sources, least);
        }
    }

    #[inline(always)]
    fn saving(&self, norm: impl Detour, at: [f64; 2], length: f64) -> f64 {
        norm.between(self.start, at) * (1.0 + margin(norm)) - length
    }

    #[inline(always)]
    pub(super) fn walk_to_goals(&mut self, norm: impl Norm, last: u32, at: [f64; 2], length: f64) {
        for (goal, &point) in self.goals.iter().enumerate() {
            let length = length + norm.between(at, point);
            if length < self.best.length {
                self.best = Best { length, last, goal };
            }
        }
    }

    #[inline(always)]
    fn jump(&mut self, norm: impl Detour, network: &Network, entrance: usize, length: f64) {
        let Some((exit, jump)) = network.ports[entrance].jump(FORWARD) else { return };
        let (length, lane) = (length + jump, exit as usize % LANES);
        let place = self.touch(norm, network, exit as usize / LANES);
        let labels = &mut self.labels[place];
        if length < lesser(labels.lengths[lane], self.best.length) {
            (labels.lengths[lane], labels.before[lane]) = (length, entrance as u32);
            (labels.sources, labels.changed) = (labels.sources | 1 << lane, labels.changed | 1 << lane);
            let saving = self.saving(norm, network.forest.point(exit as usize), length);
            self.most_saved = greater(self.most_saved, saving);
            self.revisit(norm, network, place);
        }
    }

    /// Offers `sources`, of which the shortest has the length `least`, to the other open leaves.
    #[inline(always)]
    fn correct_others(
        &mut self,
        norm: impl Norm,
        network: &Network,
        own: u32,
        place: usize,
        sources: Lanes,
        least: f64,
    ) {
        let (forest, labels, mut sifter) =
            (&network.forest, self.labels[place], std::mem::take(&mut self.sifter));
        let own_bounds = &forest.nodes[own as usize].bounds;
        sifter.surround(own);
        let (tests, leaves) = sifter.sift(
            self.tree,
            #[inline(always)]
            |node| {
                let [dx, dy] = own_bounds.gaps_to(&forest.nodes[node as usize].bounds);
                least + norm.length(dx, dy) < self.marks[node as usize].ceiling
            },
        );
        self.steps += tests;
        let tree = self.tree;
        for leaf in leaves.iter().filter_map(|&node| tree.leaf(node)) {
            let place = self.places[leaf] as usize;
            let (earlier, other) = (self.labels[place].lengths, &mut self.labels[place]);
            self.steps += other.flood_from(norm, forest, &labels, sources);
            other.note_walks(&earlier);
            self.revisit(norm, network, place);
        }
        self.sifter = sifter;
    }

    #[inline(always)]
    fn post_ceiling(&mut self, mut node: u32, mut ceiling: f64) {
        while std::mem::replace(&mut self.marks[node as usize].ceiling, ceiling) != ceiling
            && node != Tree::ROOT
        {
            ceiling = greater(ceiling, self.marks[node as usize ^ 1].ceiling);
            node /= 2;
        }
    }
}
