//! What a search in one direction knows so far.

use super::branch::Branch;
use super::wave::{Via, Wave};
use crate::geometry::Rect;
use crate::lanes::LANES;
use crate::queue::Queue;
use crate::route::index::Network;

pub(super) const NONE: u32 = u32::MAX;

/// A search's state in one tree node.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// No open label in the subtree is higher.
    pub ceiling: f64,
    /// Of the waves that entered, the best at the centre. For a leaf, its block instead.
    pub holder: u32,
}

const FRESH: Mark = Mark { ceiling: f64::INFINITY, holder: NONE };

/// The labels of one leaf. Blocks are handed out as leaves are touched, so a small search stays in cache.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub labels: [f64; LANES],
    pub vias: [Via; LANES],
    /// The cost of this block's live queue entry: the least of its [`priorities`].
    pub queued: f64,
    pub leaf: u32,
    pub tree: u32,
}

/// The top bits of queue entries; those of a branch are lower. So on a tie walks come first, and ends
/// on one spot do not each start a wave.
pub(super) const RELEASE: u64 = 4;
pub(super) const SETTLE_PORT: u64 = 5;
pub(super) const SETTLE_JUNCTION: u64 = 6;

#[inline(always)]
pub(super) fn task(kind: u64, subject: u32, place: u32) -> u64 {
    kind << 61 | u64::from(subject) << 31 | u64::from(place)
}

/// When each port is due to be settled; never, if it already is.
#[inline(always)]
pub(super) fn priorities(labels: &[f64; LANES], estimates: &[f64; LANES]) -> [f64; LANES] {
    let mut priorities = *labels;
    for (label, estimate) in priorities.iter_mut().zip(estimates) {
        *label = if label.is_sign_negative() { f64::INFINITY } else { *label + estimate };
    }
    priorities
}

pub(in crate::route) struct Frontier {
    pub(super) direction: usize,
    pub(super) queue: Queue,
    pub(super) now: f64,
    pub(super) marks: Vec<Mark>,
    pub(super) touched_marks: Vec<u32>,
    /// Each tree node's box around its open ports alone, once the search has grown large enough to repay
    /// them. They keep waves from behind the front out of subtrees that have only far ports left.
    pub(super) open_boxes: Vec<Rect>,
    pub(super) blocks: Vec<Block>,
    pub(super) waves: Vec<Wave>,
    /// Enough bits for any node of any tree.
    pub(super) node_bits: u32,
    /// The branches that the current step has yet to look at.
    pub(super) unfinished: Vec<Branch>,
    pub(super) junctions: Vec<(f64, Via)>,
    pub(super) touched_junctions: Vec<u32>,
    /// Steps taken, and leaves entered by waves, since the last reset.
    pub work: usize,
    pub floods: usize,
}

impl Frontier {
    pub fn new(network: &Network, direction: usize) -> Self {
        Self {
            direction,
            queue: Queue::default(),
            now: 0.0,
            marks: vec![FRESH; network.forest.nodes.len()],
            touched_marks: Vec::new(),
            open_boxes: Vec::new(),
            blocks: Vec::new(),
            waves: Vec::new(),
            node_bits: network.forest.nodes.len().max(1).ilog2() + 1,
            unfinished: Vec::new(),
            junctions: vec![(f64::INFINITY, Via::default()); network.graphs[direction].tails()],
            touched_junctions: Vec::new(),
            work: 0,
            floods: 0,
        }
    }

    /// Takes time in proportion to the last search, and keeps all memory.
    pub fn reset(&mut self) {
        self.touched_marks.drain(..).for_each(|mark| self.marks[mark as usize] = FRESH);
        self.touched_junctions
            .drain(..)
            .for_each(|junction| self.junctions[junction as usize].0 = f64::INFINITY);
        self.queue.clear();
        self.blocks.clear();
        self.waves.clear();
        self.open_boxes.clear();
        (self.now, self.work, self.floods) = (0.0, 0, 0);
    }

    /// Every label below this is final.
    #[inline(always)]
    pub fn radius(&mut self) -> f64 {
        self.queue.least()
    }

    #[inline(always)]
    pub(super) fn block_of(&mut self, network: &Network, tree: usize, leaf: usize) -> usize {
        let shape = network.forest.trees[tree];
        let index = shape.index(shape.node_of_leaf(leaf));
        if self.marks[index].holder == NONE {
            self.marks[index].holder = self.blocks.len() as u32;
            self.touched_marks.push(index as u32);
            self.blocks.push(Block {
                labels: network.forest.leaves[leaf]
                    .x
                    .map(|x| if x.is_nan() { f64::NEG_INFINITY } else { f64::INFINITY }),
                vias: [Via::default(); LANES],
                queued: f64::INFINITY,
                leaf: leaf as u32,
                tree: tree as u32,
            });
        }
        self.marks[index].holder as usize
    }

    /// The labels of the leaf at `mark` in the forest's nodes, and its first port, if it has any yet.
    #[inline(always)]
    pub fn leaf_labels(&self, mark: usize) -> Option<(&[f64; LANES], u32)> {
        self.blocks
            .get(self.marks[mark].holder as usize)
            .map(|block| (&block.labels, block.leaf * LANES as u32))
    }

    #[inline(always)]
    pub(super) fn state(&self, network: &Network, node: u32) -> Option<(f64, Via)> {
        if let Some(junction) = node.checked_sub(network.first_junction()) {
            return Some(self.junctions[junction as usize]);
        }
        let (leaf, lane) = (node as usize / LANES, node as usize % LANES);
        let tree = network.forest.trees[network.forest.tree_of_leaf(leaf)];
        let block = self.blocks.get(self.marks[tree.index(tree.node_of_leaf(leaf))].holder as usize)?;
        Some((block.labels[lane], block.vias[lane]))
    }

    /// The length of the best way to a node so far, or infinity.
    #[inline(always)]
    pub fn label(&self, network: &Network, node: u32) -> f64 {
        self.state(network, node).map_or(f64::INFINITY, |(label, _)| label.abs())
    }

    pub fn waves(&self) -> &[Wave] {
        &self.waves
    }
}
