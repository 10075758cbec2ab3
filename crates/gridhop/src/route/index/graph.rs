use std::ops::Range;

/// Stands where a teleport's number would.
pub(in crate::route) const WALK: u32 = u32::MAX;

/// The nodes between a start and a goal, each with the teleport that leads to it, or [`WALK`].
pub(in crate::route) type Trail = Vec<(u32, u32)>;

/// A stored way from one node to another: a walk between junctions of a map, or a teleport.
#[derive(Clone, Copy)]
pub(in crate::route) struct Hop {
    pub length: f64,
    pub head: u32,
    /// [`WALK`] unless it ends with a teleport. A graph whose hops stand for several keeps its key to those here.
    pub teleport: u32,
}

/// Hops grouped by their tails.
#[derive(Default)]
pub(in crate::route) struct Graph {
    firsts: Vec<u32>,
    pub hops: Vec<Hop>,
}

impl Graph {
    /// Goes through `hops`, pairs of a tail below `tails` and a hop, twice. O(tails + hops).
    pub fn new(tails: usize, hops: impl Iterator<Item = (u32, Hop)> + Clone) -> Self {
        let mut firsts = vec![0; tails + 2];
        hops.clone().for_each(|(tail, _)| firsts[tail as usize + 2] += 1);
        for tail in 2..firsts.len() {
            firsts[tail] += firsts[tail - 1];
        }
        let mut grouped = vec![Hop { length: 0.0, head: 0, teleport: WALK }; firsts[tails + 1] as usize];
        hops.for_each(|(tail, hop)| {
            grouped[firsts[tail as usize + 1] as usize] = hop;
            firsts[tail as usize + 1] += 1;
        });
        firsts.pop();
        Self { firsts, hops: grouped }
    }

    /// Puts the shortest hops first, wherever a tail has more than `degree`.
    pub fn sort_above(&mut self, degree: usize) {
        for ends in self.firsts.windows(2).filter(|ends| (ends[1] - ends[0]) as usize > degree) {
            self.hops[ends[0] as usize..ends[1] as usize].sort_by(|a, b| a.length.total_cmp(&b.length));
        }
    }

    /// Gives the hops from `tail` the lengths for their heads, and puts the shortest first.
    pub fn set_lengths(&mut self, tail: u32, length: impl Fn(u32) -> f64) {
        let range = self.range(tail);
        let hops = &mut self.hops[range];
        hops.iter_mut().for_each(|hop| hop.length = length(hop.head));
        hops.sort_by(|a, b| a.length.total_cmp(&b.length));
    }

    pub fn tails(&self) -> usize {
        self.firsts.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn range(&self, tail: u32) -> Range<usize> {
        self.firsts[tail as usize] as usize..self.firsts[tail as usize + 1] as usize
    }

    #[inline(always)]
    pub fn from(&self, tail: u32) -> &[Hop] {
        &self.hops[self.range(tail)]
    }

    /// Every hop with its tail.
    pub fn all(&self) -> impl Iterator<Item = (u32, Hop)> + Clone {
        (0..self.tails() as u32).flat_map(|tail| self.from(tail).iter().map(move |&hop| (tail, hop)))
    }

    /// For a graph whose heads are numbered as its tails are.
    pub fn reversed(&self) -> Self {
        Self::new(self.tails(), self.all().map(|(tail, hop)| (hop.head, Hop { head: tail, ..hop })))
    }

    /// O(log tails).
    pub fn tail_of(&self, hop: usize) -> u32 {
        self.firsts.partition_point(|&first| first as usize <= hop) as u32 - 1
    }
}
