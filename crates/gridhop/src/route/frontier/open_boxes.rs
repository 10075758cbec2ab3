//! Boxes that shrink as the ports in them are settled.

use super::state::{Block, Frontier};
use crate::geometry::{Leaf, Rect, Tree};
use crate::lanes::{LANES, greater, lesser, reduce};
use crate::route::index::Network;

#[inline(always)]
fn around_open(block: &Block, leaf: &Leaf) -> Rect {
    let open = |values: &[f64; LANES], otherwise: f64| {
        let mut kept = *values;
        for (value, label) in kept.iter_mut().zip(&block.labels) {
            *value = if label.is_sign_negative() { otherwise } else { *value };
        }
        kept
    };
    Rect {
        low: [reduce(open(&leaf.x, f64::INFINITY), lesser), reduce(open(&leaf.y, f64::INFINITY), lesser)],
        high: [
            reduce(open(&leaf.x, f64::NEG_INFINITY), greater),
            reduce(open(&leaf.y, f64::NEG_INFINITY), greater),
        ],
    }
}

impl Frontier {
    /// A box around the open ports of a tree node.
    #[inline(always)]
    pub(super) fn bounds<'a>(&'a self, network: &'a Network, index: usize) -> &'a Rect {
        self.open_boxes.get(index).unwrap_or_else(|| &network.forest.nodes[index].bounds)
    }

    /// O(tree nodes).
    #[inline(never)]
    pub(super) fn measure_open_boxes(&mut self, network: &Network) {
        self.open_boxes.extend(network.forest.nodes.iter().map(|node| node.bounds));
        for (tree, node) in
            network.forest.trees.iter().flat_map(|tree| tree.bottom_up().map(move |node| (tree, node)))
        {
            let index = tree.index(node);
            match (tree.leaf(node), self.blocks.get(self.marks[index].holder as usize)) {
                (None, _) => {
                    self.open_boxes[index] = self.open_boxes[tree.index(2 * node)]
                        .union(&self.open_boxes[tree.index(2 * node + 1)])
                }
                (Some(leaf), Some(block)) => {
                    self.open_boxes[index] = around_open(block, &network.forest.leaves[leaf])
                }
                (Some(_), None) => {}
            }
        }
    }

    /// Takes a port that has just been settled out of the boxes around it.
    #[inline(always)]
    pub(super) fn shrink_boxes(&mut self, network: &Network, block: usize, lane: usize) {
        let block = &self.blocks[block];
        let (leaf, tree) =
            (&network.forest.leaves[block.leaf as usize], network.forest.trees[block.tree as usize]);
        let mut node = tree.node_of_leaf(block.leaf as usize);
        if self.open_boxes[tree.index(node)].clearance([leaf.x[lane], leaf.y[lane]]) > 0.0 {
            return;
        }
        let mut shrunk = around_open(block, leaf);
        while std::mem::replace(&mut self.open_boxes[tree.index(node)], shrunk) != shrunk
            && node != Tree::ROOT
        {
            shrunk = shrunk.union(&self.open_boxes[tree.index(node ^ 1)]);
            node /= 2;
        }
    }
}
