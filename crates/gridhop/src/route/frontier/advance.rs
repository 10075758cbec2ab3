//! How a wave moves through its k-d tree.

use super::branch::Branch;
use super::state::{Frontier, NONE, SETTLE_PORT, priorities, task};
use super::watcher::Watcher;
use super::wave::{Via, Wave};
use crate::geometry::{Norm, Rect, Tree};
use crate::lanes::{LANES, greater, lesser, reduce};
use crate::route::index::Network;

impl Frontier {
    /// Enters those of a branch's subtrees that are due, drops the hopeless ones, and queues the rest.
    #[inline(always)]
    pub(super) fn advance<W: Watcher>(
        &mut self,
        norm: impl Norm,
        network: &Network,
        first: Branch,
        watcher: &mut W,
    ) {
        let wave = self.waves[first.wave as usize];
        let tree = network.forest.trees[wave.tree as usize];
        let mut next = Some(first);
        while let Some(mut branch) = next {
            let (mut unseen, mut least_due) = (branch.pending, f64::INFINITY);
            while unseen != 0 {
                let level = unseen.trailing_zeros();
                let (own, subtree) = branch.at(level);
                // Whatever is still unseen lies outside that cell.
                if level > 0
                    && least_due
                        <= wave.label
                            + W::LOOKAHEAD
                                * norm
                                    .along_axis(network.forest.nodes[tree.index(own)].cell.clearance(wave.at))
                {
                    break;
                }
                unseen &= unseen - 1;
                let due = self.due(norm, network, &wave, tree.index(subtree), watcher);
                if due > self.now {
                    least_due = lesser(due, least_due);
                    branch.pending ^= u32::from(due == f64::INFINITY) << level;
                    continue;
                }
                branch.pending ^= 1 << level;
                let deeper = self.enter(norm, network, branch.wave, subtree, watcher);
                if deeper.pending != 0 {
                    self.unfinished.push(deeper);
                }
            }
            if least_due < f64::INFINITY {
                self.postpone(branch, least_due);
            }
            next = self.unfinished.pop();
        }
    }

    #[inline(always)]
    pub(super) fn postpone(&mut self, branch: Branch, due: f64) {
        branch.pack(self.node_bits, |entry| self.queue.push(due, entry));
    }

    /// When the wave should enter a node; never, if it can improve no label there.
    #[inline(always)]
    fn due<W: Watcher>(
        &self,
        norm: impl Norm,
        network: &Network,
        wave: &Wave,
        index: usize,
        watcher: &mut W,
    ) -> f64 {
        let walk = norm.to_rect(wave.at, self.bounds(network, index));
        if wave.label + walk < self.marks[index].ceiling {
            wave.label + W::LOOKAHEAD * walk + watcher.node_estimate(index)
        } else {
            f64::INFINITY
        }
    }

    /// Follows the nearer child for as long as it is due, and returns the subtrees that were passed by.
    #[inline(always)]
    fn enter<W: Watcher>(
        &mut self,
        norm: impl Norm,
        network: &Network,
        number: u32,
        top: u32,
        watcher: &mut W,
    ) -> Branch {
        let wave = self.waves[number as usize];
        let tree = network.forest.trees[wave.tree as usize];
        let mut branch = Branch { wave: number, node: top, pending: 0 };
        loop {
            let (node, index) = (branch.node, tree.index(branch.node));
            if let Some(leaf) = tree.leaf(node) {
                let block = self.block_of(network, wave.tree as usize, leaf);
                self.flood_leaf(norm, network, number, node, block, watcher);
                return branch;
            }
            if !self.contest(norm, index, &{ *self.bounds(network, index) }, number) {
                return branch;
            }
            let low = self.due(norm, network, &wave, tree.index(2 * node), watcher);
            let high = self.due(norm, network, &wave, tree.index(2 * node + 1), watcher);
            branch.node = 2 * node + u32::from(high < low);
            branch.pending = branch.pending << 1 | u32::from(greater(low, high) < f64::INFINITY) << 1;
            if lesser(low, high) > self.now {
                branch.pending |= u32::from(lesser(low, high) < f64::INFINITY);
                return branch;
            }
        }
    }

    /// Whether a wave may beat the holder of an inner node somewhere in it.
    #[inline(always)]
    fn contest(&mut self, norm: impl Norm, index: usize, bounds: &Rect, number: u32) -> bool {
        let (wave, mark) = (&self.waves[number as usize], &mut self.marks[index]);
        let Some(holder) = self.waves.get(mark.holder as usize) else {
            mark.holder = number;
            self.touched_marks.push(index as u32);
            return true;
        };
        if norm.dominates((holder.at, holder.label), (wave.at, wave.label), bounds) {
            return false;
        }
        let centre = bounds.centre();
        if wave.label + norm.between(wave.at, centre) < holder.label + norm.between(holder.at, centre) {
            mark.holder = number;
        }
        true
    }

    #[inline(always)]
    pub(super) fn flood_leaf<W: Watcher>(
        &mut self,
        norm: impl Norm,
        network: &Network,
        number: u32,
        mut node: u32,
        block_number: usize,
        watcher: &mut W,
    ) {
        let wave = self.waves[number as usize];
        let block = &mut self.blocks[block_number];
        self.floods += 1;
        let (leaf, tree) =
            (&network.forest.leaves[block.leaf as usize], network.forest.trees[wave.tree as usize]);
        let (mut labels, mut vias) = (block.labels, block.vias);
        for lane in 0..LANES {
            let label = wave.label + norm.length(leaf.x[lane] - wave.at[0], leaf.y[lane] - wave.at[1]);
            vias[lane] = if label < labels[lane] { Via::new(Via::WAVE, number) } else { vias[lane] };
            labels[lane] = lesser(label, labels[lane]);
        }
        (block.labels, block.vias) = (labels, vias);
        let least = reduce(priorities(&labels, watcher.port_estimates(block.leaf as usize)), lesser);
        if least < block.queued {
            block.queued = least;
            self.queue.push(least, task(SETTLE_PORT, block_number as u32, 0));
        }
        watcher.leaf_improved(tree.index(node), &labels);
        let mut ceiling = reduce(labels, greater);
        while ceiling < self.marks[tree.index(node)].ceiling {
            let mark = &mut self.marks[tree.index(node)];
            if mark.ceiling == f64::INFINITY && mark.holder == NONE {
                self.touched_marks.push(tree.index(node) as u32);
            }
            mark.ceiling = ceiling;
            if node == Tree::ROOT {
                break;
            }
            ceiling = greater(ceiling, self.marks[tree.index(node ^ 1)].ceiling);
            node /= 2;
        }
    }
}
