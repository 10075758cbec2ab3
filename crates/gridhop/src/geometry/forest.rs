//! One k-d tree for each zone, in shared flat arrays.
//!
//! A tree is implicit, like a binary heap: node 1 is the root, node `i` has the children `2i` and
//! `2i + 1`, and the last `leaves` nodes are leaves. Searches keep their own state in arrays beside
//! `nodes`. Building takes O(n log n), and the result 28 bytes a point.

use super::moves::Zone;
use super::norm::Rect;
use crate::lanes::LANES;

/// A point to be indexed, and the caller's number for it.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub at: [f64; 2],
    pub id: u32,
}

/// The points that a search handles in one pass. Unused lanes hold NaN, which fails every comparison.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Leaf {
    pub x: [f64; LANES],
    pub y: [f64; LANES],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Node {
    /// The smallest box around the node's points.
    pub bounds: Rect,
    /// The node's share of the plane. No other point of the tree lies strictly inside.
    pub cell: Rect,
}

#[derive(Clone, Copy)]
pub(crate) struct Tree {
    first_leaf: u32,
    leaves: u32,
}

impl Tree {
    pub const ROOT: u32 = 1;

    /// Where a node of this tree is in [`Forest::nodes`].
    #[inline(always)]
    pub fn index(self, node: u32) -> usize {
        (2 * self.first_leaf + node) as usize
    }

    /// Where a node is in [`Forest::leaves`], if it is a leaf.
    #[inline(always)]
    pub fn leaf(self, node: u32) -> Option<usize> {
        (node >= self.leaves).then(|| (self.first_leaf + node - self.leaves) as usize)
    }

    #[inline(always)]
    pub fn node_of_leaf(self, leaf: usize) -> u32 {
        leaf as u32 - self.first_leaf + self.leaves
    }

    pub fn first_slot(self) -> u32 {
        self.first_leaf * LANES as u32
    }

    pub fn slots(self) -> std::ops::Range<u32> {
        self.first_slot()..(self.first_leaf + self.leaves) * LANES as u32
    }

    /// The nodes that share out an inner node, at most `levels` below it: so far that the leaves lie a multiple of
    /// `levels` lower still.
    pub fn descendants(self, node: u32, levels: u32) -> Vec<u32> {
        let height = (2 * self.leaves - 1).ilog2() - node.ilog2();
        let split = |&node: &u32| if node < self.leaves { 2 * node..2 * node + 2 } else { node..node + 1 };
        (0..=(height - 1) % levels).fold(vec![node], |nodes, _| nodes.iter().flat_map(split).collect())
    }

    /// Every node, each after its children.
    pub fn bottom_up(self) -> impl Iterator<Item = u32> {
        (Self::ROOT..2 * self.leaves).rev()
    }

    fn leaves_under(self, node: u32) -> usize {
        let (mut first, mut end, mut count) = (node as usize, node as usize + 1, 0);
        let leaves = self.leaves as usize;
        while first < 2 * leaves {
            count += end.min(2 * leaves).saturating_sub(first.max(leaves));
            (first, end) = (2 * first, 2 * end);
        }
        count
    }
}

#[derive(Default)]
pub(crate) struct Forest {
    pub zones: Vec<Zone>,
    pub trees: Vec<Tree>,
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
}

impl Forest {
    /// What an unused lane has for an id.
    pub const UNUSED: u32 = u32::MAX;

    /// Returns the forest, and the id in each slot; slot `leaf * LANES + lane` holds one point.
    pub fn new(mut items: Vec<Item>, zone_of: impl Fn(u32) -> Zone) -> (Self, Vec<u32>) {
        if !items.is_sorted_by_key(|item| zone_of(item.id)) {
            items.sort_by_cached_key(|item| zone_of(item.id));
        }
        let (mut forest, mut ids) = (Self::default(), Vec::new());
        for group in items.chunk_by_mut(|a, b| zone_of(a.id) == zone_of(b.id)) {
            let tree =
                Tree { first_leaf: forest.leaves.len() as u32, leaves: group.len().div_ceil(LANES) as u32 };
            let leaves = (tree.first_leaf + tree.leaves) as usize;
            forest.zones.push(zone_of(group[0].id));
            forest.trees.push(tree);
            forest.nodes.resize(2 * leaves, Node { bounds: Rect::EMPTY, cell: Rect::PLANE });
            forest.leaves.resize(leaves, Leaf { x: [f64::NAN; LANES], y: [f64::NAN; LANES] });
            ids.resize(leaves * LANES, Self::UNUSED);
            forest.split(tree, Tree::ROOT, Rect::PLANE, group, &mut ids);
        }
        (forest, ids)
    }

    fn split(&mut self, tree: Tree, node: u32, cell: Rect, items: &mut [Item], ids: &mut [u32]) {
        let bounds = Rect::around(items.iter().map(|item| item.at));
        self.nodes[tree.index(node)] = Node { bounds, cell };
        if let Some(leaf) = tree.leaf(node) {
            for (lane, item) in items.iter().enumerate() {
                [self.leaves[leaf].x[lane], self.leaves[leaf].y[lane]] = item.at;
                ids[leaf * LANES + lane] = item.id;
            }
            return;
        }
        let axis = bounds.longer_axis();
        let middle = tree.leaves_under(2 * node) * LANES;
        let cut = items.select_nth_unstable_by(middle, |a, b| a.at[axis].total_cmp(&b.at[axis])).1.at[axis];
        let (mut low_cell, mut high_cell) = (cell, cell);
        (low_cell.high[axis], high_cell.low[axis]) = (cut, cut);
        let (low, high) = items.split_at_mut(middle);
        self.split(tree, 2 * node, low_cell, low, ids);
        self.split(tree, 2 * node + 1, high_cell, high, ids);
    }

    /// Where a zone's tree is in `trees`, if the zone has points.
    #[inline]
    pub fn tree_of_zone(&self, zone: Zone) -> Option<usize> {
        self.zones.binary_search(&zone).ok()
    }

    #[inline(always)]
    pub fn tree_of_leaf(&self, leaf: usize) -> usize {
        self.trees.partition_point(|tree| tree.first_leaf as usize <= leaf) - 1
    }

    #[inline(always)]
    pub fn point(&self, slot: usize) -> [f64; 2] {
        let leaf = &self.leaves[slot / LANES];
        [leaf.x[slot % LANES], leaf.y[slot % LANES]]
    }
}
