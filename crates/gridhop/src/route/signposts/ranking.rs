//! Which nodes become beacons next: those on the most best ways that pass none yet, judging by a sample of
//! them (Delling, Goldberg, Pajor and Werneck, 2014).

use std::collections::BinaryHeap;

use rand::seq::SliceRandom;

use crate::random::{Random, seeded};

/// A node of a tree of best ways. The root comes first, and its hop and parent mean nothing.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub length: f64,
    pub node: u32,
    pub hop: u32,
    /// An earlier visit.
    pub parent: u32,
}

/// Trees take turns at these tallies, and a node's greatest is left out. So lying near one root earns nothing.
const TALLIES: usize = 8;

const NO_PARENT: u32 = u32::MAX;

/// A node of a tree, followed by all that lie under it.
#[derive(Clone, Copy, Default)]
struct Fork {
    node: u32,
    parent: u32,
    /// The forks under it, and itself.
    extent: u32,
    /// How many of those no chosen node lies above.
    uncovered: u32,
    tally: u8,
}

pub(super) struct Sample {
    /// The nodes that are no beacons yet, in a random order.
    waiting: Vec<u32>,
    nodes: usize,
    /// How many of `waiting`, from its start, have a tree.
    trees: usize,
    forks: Vec<Fork>,
    random: Random,
}

impl Sample {
    pub fn new(nodes: usize) -> Self {
        let (mut waiting, mut random): (Vec<_>, _) = ((0..nodes as u32).collect(), seeded(1));
        waiting.shuffle(&mut random);
        Self { waiting, nodes, trees: 0, forks: Vec::new(), random }
    }

    /// The node whose tree is wanted, unless the sample is large enough.
    pub fn next_root(&self) -> Option<u32> {
        self.waiting.get(self.trees).copied().filter(|_| self.forks.len() < 8 * self.nodes)
    }

    pub fn add_tree(&mut self, visits: &[Visit]) {
        let mut extents = vec![1; visits.len()];
        (1..visits.len()).rev().for_each(|visit| extents[visits[visit].parent as usize] += extents[visit]);
        let (first, tally) = (self.forks.len() as u32, (self.trees % TALLIES) as u8);
        self.forks.resize(self.forks.len() + visits.len(), Fork::default());
        // For each visit its fork, and where the next one under it goes.
        let mut places: Vec<[u32; 2]> = Vec::with_capacity(visits.len());
        for (visit, &extent) in visits.iter().zip(&extents) {
            let (parent, place) = match places.get_mut(visit.parent as usize) {
                Some([parent, next]) => (*parent, std::mem::replace(next, *next + extent)),
                None => (NO_PARENT, first),
            };
            self.forks[place as usize] = Fork { node: visit.node, parent, extent, uncovered: extent, tally };
            places.push([place, place + 1]);
        }
        self.trees += 1;
    }

    /// The next beacons, best first: enough to cover half of the sample, or all that are left if it holds every
    /// way. Then it begins anew. O(sample × the depth of its trees).
    pub fn take_best(&mut self) -> Vec<u32> {
        let (mut tallies, mut forks_of) = (vec![[0_u32; TALLIES]; self.nodes], vec![Vec::new(); self.nodes]);
        for (place, fork) in (0_u32..).zip(&self.forks) {
            tallies[fork.node as usize][usize::from(fork.tally)] += fork.extent;
            forks_of[fork.node as usize].push(place);
        }
        let merit = |tallies: &[u32; TALLIES]| {
            let sum: u32 = tallies.iter().sum();
            (sum - tallies.iter().max().expect("there are some"), sum)
        };
        let mut queue: BinaryHeap<_> =
            self.waiting.iter().map(|&node| (merit(&tallies[node as usize]), node)).collect();
        let (is_complete, mut covered, mut best) = (self.trees == self.waiting.len(), 0, Vec::new());
        while let Some((queued, node)) = queue.pop() {
            if merit(&tallies[node as usize]) < queued {
                queue.push((merit(&tallies[node as usize]), node));
                continue;
            }
            best.push(node);
            covered +=
                forks_of[node as usize].iter().map(|&fork| self.cover(fork, &mut tallies)).sum::<usize>();
            if !is_complete && 2 * covered >= self.forks.len() {
                break;
            }
        }
        self.waiting = queue.into_iter().map(|(_, node)| node).collect();
        self.waiting.shuffle(&mut self.random);
        self.forks.clear();
        self.trees = 0;
        best
    }

    /// Takes the ways through a fork off the tallies, and returns how many they were.
    fn cover(&mut self, top: u32, tallies: &mut [[u32; TALLIES]]) -> usize {
        let Fork { parent: mut above, extent, uncovered: ways, tally, .. } = self.forks[top as usize];
        let mut take = |fork: &mut Fork, ways: u32| {
            fork.uncovered -= ways;
            tallies[fork.node as usize][usize::from(tally)] -= ways;
        };
        while let Some(fork) = self.forks.get_mut(above as usize).filter(|_| ways > 0) {
            take(fork, ways);
            above = fork.parent;
        }
        let mut place = top;
        while place < top + extent {
            let fork = &mut self.forks[place as usize];
            place += if fork.uncovered == 0 { fork.extent } else { 1 };
            take(fork, fork.uncovered);
        }
        ways as usize
    }
}
