use crate::geometry::Tree;

/// Subtrees that a wave has yet to enter. They share one queue entry, since by the time the nearest is
/// due, most of the others have become hopeless.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub wave: u32,
    pub node: u32,
    /// Bit 0 stands for `node`, bit 1 for its sibling, bit 2 for its parent's sibling, and so on.
    pub pending: u32,
}

/// Of a queue entry, for a node and its pending subtrees. The 25 bits above them hold the wave: there
/// is at most one for each port and each goal.
const PLACE_BITS: u32 = 38;

impl Branch {
    pub fn whole_tree(wave: u32) -> Self {
        Self { wave, node: Tree::ROOT, pending: 1 }
    }

    /// Everything but `node`.
    #[inline(always)]
    pub fn around(wave: u32, node: u32) -> Self {
        Self { wave, node, pending: (2 << node.ilog2()) - 2 }
    }

    /// A branch travels in the queue entry itself, which spares a miss in the cache. Only in a huge
    /// tree does it need more than one.
    #[inline(always)]
    pub fn pack(mut self, node_bits: u32, mut emit: impl FnMut(u64)) {
        let levels = PLACE_BITS - node_bits;
        loop {
            let pending = u64::from(self.pending) & ((1 << levels) - 1);
            emit(u64::from(self.wave) << PLACE_BITS | pending << node_bits | u64::from(self.node));
            if u64::from(self.pending) >> levels == 0 {
                return;
            }
            (self.node, self.pending) = (self.node >> (levels - 1), self.pending >> levels << 1);
        }
    }

    #[inline(always)]
    pub fn unpack(entry: u64, node_bits: u32) -> Self {
        let place = entry & ((1 << PLACE_BITS) - 1);
        Self {
            wave: (entry >> PLACE_BITS) as u32,
            node: (place & ((1 << node_bits) - 1)) as u32,
            pending: (place >> node_bits) as u32,
        }
    }

    /// The node on the way up at a bit of `pending`, and the subtree that the bit stands for.
    #[inline(always)]
    pub fn at(&self, level: u32) -> (u32, u32) {
        let own = self.node >> level.saturating_sub(1);
        (own, own ^ u32::from(level > 0))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn subtrees(branch: Branch) -> impl Iterator<Item = (u32, u32)> {
        (0..32)
            .filter(move |level| branch.pending >> level & 1 == 1)
            .map(move |level| (branch.wave, branch.at(level).1))
    }

    #[test]
    fn packing_keeps_every_subtree_in_trees_of_any_size() {
        let random = &mut crate::random::seeded(1);
        for node_bits in (1..=27).cycle().take(2000) {
            let (wave, node) = (random.random_range(0..1 << 25), random.random_range(1..1 << node_bits));
            let branch = Branch {
                wave,
                node,
                pending: (Branch::around(wave, node).pending | 1) & random.random::<u32>(),
            };
            let mut unpacked = Vec::new();
            branch.pack(node_bits, |entry| unpacked.extend(subtrees(Branch::unpack(entry, node_bits))));
            assert!(subtrees(branch).eq(unpacked));
        }
    }
}
