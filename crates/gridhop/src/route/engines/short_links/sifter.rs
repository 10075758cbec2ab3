//! A way down the tree that has no branch on the outcome of a test.

use crate::geometry::Tree;

/// Whether a node passes is unpredictable, and its test is long. Going breadth first, and only counting
/// whether to keep its children, lets the processor work on many nodes at once.
#[derive(Default)]
pub(super) struct Sifter {
    /// The subtrees to be sifted.
    pub nodes: Vec<u32>,
    queue: Vec<u32>,
    passed: Vec<u32>,
}

impl Sifter {
    /// Begins with the rest of the tree around `own`, the nearest part last.
    #[inline(always)]
    pub fn surround(&mut self, own: u32) {
        self.nodes.extend((0..own.ilog2()).rev().map(|level| own >> level ^ 1));
    }

    /// Empties `nodes`. Returns how many tests it took, and the leaves under them that pass with all their ancestors.
    #[inline(always)]
    pub fn sift(&mut self, tree: Tree, passes: impl Fn(u32) -> bool) -> (usize, &[u32]) {
        let (mut next, mut end, mut passed) = (0, self.nodes.len(), 0);
        self.make_room(end);
        self.queue[..end].copy_from_slice(&self.nodes);
        self.nodes.clear();
        while next < end {
            self.make_room(end);
            let node = self.queue[next];
            let (is_kept, is_leaf) = (passes(node), tree.leaf(node).is_some());
            self.queue[end..end + 2].copy_from_slice(&[2 * node, 2 * node + 1]);
            self.passed[passed] = node;
            (next, end) = (next + 1, end + 2 * usize::from(is_kept & !is_leaf));
            passed += usize::from(is_kept & is_leaf);
        }
        (end, &self.passed[..passed])
    }

    #[inline(always)]
    fn make_room(&mut self, end: usize) {
        if self.queue.len() < end + 2 {
            self.queue.resize(2 * end + 2, 0);
            self.passed.resize(2 * end + 2, 0);
        }
    }
}
