//! The lines that divide a k-d tree into cells.

use crate::geometry::{Forest, Tree};
use crate::lanes::greater;

/// They take a fourteenth of the memory of the tree's nodes, and so mostly stay in the cache.
pub(super) struct Cuts {
    tree: Tree,
    /// For each inner node, the coordinate that parts its children, and along which axis.
    places: Vec<f64>,
    axes: Vec<u8>,
}

impl Cuts {
    /// Those of the forest's first tree. O(leaves).
    pub fn new(forest: &Forest) -> Self {
        let (mut places, mut axes) = (vec![0.0; forest.leaves.len()], vec![0; forest.leaves.len()]);
        for node in Tree::ROOT as usize..forest.leaves.len() {
            let axis = forest.nodes[node].bounds.longer_axis();
            (places[node], axes[node]) = (forest.nodes[2 * node].cell.high[axis], axis as u8);
        }
        Self { tree: forest.trees[0], places, axes }
    }

    /// How far `at` lies past the cut of an inner node, on the side of its second child.
    #[inline(always)]
    fn offset(&self, node: u32, at: &[f64; 2]) -> f64 {
        at[usize::from(self.axes[node as usize] & 1)] - self.places[node as usize]
    }

    /// Reads the cuts nearest to a leaf, which are the least likely to be in the cache.
    #[inline(always)]
    pub(super) fn fetch(&self, leaf: usize) -> u64 {
        let node = self.tree.node_of_leaf(leaf) as usize;
        let axes = self.axes[node >> 1] ^ self.axes[node >> 2];
        (1..6).fold(axes.into(), |bits, level| bits ^ self.places[node >> level].to_bits())
    }

    /// A leaf whose cell holds `at`.
    pub(super) fn locate(&self, at: [f64; 2]) -> usize {
        let mut node = Tree::ROOT;
        loop {
            match self.tree.leaf(node) {
                Some(leaf) => return leaf,
                None => node = 2 * node + u32::from(self.offset(node, &at) > 0.0),
            }
        }
    }

    /// Calls `found(leaf, gap)` for the leaves but `own` whose gap it `reaches` from a point in the cell of `own`.
    /// A gap is measured along one axis, and so is no more than the distance to the leaf's cell.
    #[inline(always)]
    pub(super) fn around(
        &self,
        (own, at): (usize, &[f64; 2]),
        reaches: impl Fn(f64) -> bool,
        stack: &mut Vec<(u32, f64)>,
        mut found: impl FnMut(usize, f64),
    ) {
        let own = self.tree.node_of_leaf(own);
        let mut crossed = 0_u32;
        for level in 0..own.ilog2() {
            crossed |= u32::from(reaches(self.offset(own >> level >> 1, at).abs())) << level;
        }
        while crossed != 0 {
            let sibling = own >> crossed.trailing_zeros() ^ 1;
            crossed &= crossed - 1;
            let mut next = Some((sibling, self.offset(sibling / 2, at).abs()));
            while let Some((mut node, gap)) = next {
                let leaf = loop {
                    if let Some(leaf) = self.tree.leaf(node) {
                        break leaf;
                    }
                    let offset = self.offset(node, at);
                    node = 2 * node + u32::from(offset > 0.0);
                    if reaches(offset.abs()) {
                        stack.push((node ^ 1, greater(gap, offset.abs())));
                    }
                };
                found(leaf, gap);
                next = stack.pop();
            }
        }
    }
}
