//! The reusable state of one thread's queries.

use super::labels::{Labels, START};
use super::sifter::Sifter;
use crate::geometry::{Norm, Tree};
use crate::lanes::LANES;
use crate::queue::Queue;
use crate::route::index::{Network, Trail, WALK};

const NONE: u32 = u32::MAX;

/// A search's state in one tree node.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    /// No source in the subtree saves more over the plain walk to it.
    pub saving: f64,
    /// No port of an open leaf in the subtree has a greater length.
    pub ceiling: f64,
}

const FRESH: Mark = Mark { saving: f64::NEG_INFINITY, ceiling: f64::NEG_INFINITY };

/// The best route so far.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub length: f64,
    /// The source from which it walks to its goal.
    pub last: u32,
    pub goal: usize,
}

/// It serves a network with one tree and no junctions.
pub(super) struct RingSearch {
    pub(super) tree: Tree,
    pub(super) start: [f64; 2],
    pub(super) goals: Vec<[f64; 2]>,
    pub(super) best: Best,
    /// Tree nodes, by their distance from the start.
    pub(super) queue: Queue,
    pub(super) marks: Vec<Mark>,
    /// Handed out as leaves are touched, so that those of a ring lie together.
    pub(super) labels: Vec<Labels>,
    /// For each leaf, its place in `labels`.
    pub(super) places: Vec<u32>,
    /// The greatest saving of any port, in open leaves or not.
    pub(super) most_saved: f64,
    pub(super) sifter: Sifter,
    /// Boxes tested and leaves flooded.
    pub(super) steps: usize,
}

impl RingSearch {
    pub fn new(network: &Network) -> Self {
        Self {
            tree: network.forest.trees[0],
            start: [0.0; 2],
            goals: Vec::new(),
            best: Best { length: f64::INFINITY, last: START, goal: 0 },
            queue: Queue::default(),
            marks: vec![FRESH; network.forest.nodes.len()],
            labels: Vec::new(),
            places: vec![NONE; network.forest.leaves.len()],
            most_saved: 0.0,
            sifter: Sifter::default(),
            steps: 0,
        }
    }

    /// Takes time in proportion to the last search, and keeps all memory.
    pub(super) fn reset(&mut self) {
        for labels in self.labels.drain(..) {
            self.places[labels.leaf as usize] = NONE;
            let mut node = self.tree.node_of_leaf(labels.leaf as usize);
            while std::mem::replace(&mut self.marks[node as usize], FRESH) != FRESH {
                node /= 2;
            }
        }
        self.queue.clear();
        self.goals.clear();
        (self.best.length, self.most_saved, self.steps) = (f64::INFINITY, 0.0, 0);
    }

    /// The place of a leaf's labels, which begin as the plain walks.
    #[inline(always)]
    pub(super) fn touch(&mut self, norm: impl Norm, network: &Network, leaf: usize) -> usize {
        if self.places[leaf] == NONE {
            self.places[leaf] = self.labels.len() as u32;
            self.labels.push(Labels::new(norm, self.start, leaf as u32, &network.forest.leaves[leaf]));
        }
        self.places[leaf] as usize
    }

    /// In steps of the search from both ends, which take about four times as long.
    pub fn work(&self) -> usize {
        self.steps / 4
    }

    /// Writes the route that was found into `trail`, and returns which goal it reaches.
    pub fn retrace(&self, network: &Network, trail: &mut Trail) -> usize {
        trail.clear();
        let mut port = self.best.last;
        while port != START {
            let (labels, lane) =
                (&self.labels[self.places[port as usize / LANES] as usize], port as usize % LANES);
            let is_source = labels.sources >> lane & 1 == 1;
            trail.push((port, if is_source { network.ports[port as usize].teleport() } else { WALK }));
            port = labels.before[lane];
        }
        trail.reverse();
        self.best.goal
    }
}
