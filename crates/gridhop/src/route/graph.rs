use std::ops::Range;

/// A step of a search: a walk between junctions of a map, or a teleport.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub length: f64,
    pub head: u32,
    /// [`Arc::WALK`] unless the step ends with a teleport.
    pub teleport: u32,
}

impl Arc {
    pub const WALK: u32 = u32::MAX;
}

/// Arcs grouped by their tails.
#[derive(Default)]
pub(super) struct Graph {
    firsts: Vec<u32>,
    pub arcs: Vec<Arc>,
}

impl Graph {
    /// Goes through `arcs`, pairs of a tail below `tails` and an arc, twice. O(tails + arcs).
    pub fn new(tails: usize, arcs: impl Iterator<Item = (u32, Arc)> + Clone) -> Self {
        let mut firsts = vec![0; tails + 2];
        arcs.clone().for_each(|(tail, _)| firsts[tail as usize + 2] += 1);
        for tail in 2..firsts.len() {
            firsts[tail] += firsts[tail - 1];
        }
        let mut grouped = vec![Arc { length: 0.0, head: 0, teleport: Arc::WALK }; firsts[tails + 1] as usize];
        arcs.for_each(|(tail, arc)| {
            grouped[firsts[tail as usize + 1] as usize] = arc;
            firsts[tail as usize + 1] += 1;
        });
        firsts.pop();
        Self { firsts, arcs: grouped }
    }

    /// Puts the shortest arcs first, wherever a tail has more than `degree`.
    pub fn sort_above(&mut self, degree: usize) {
        for ends in self.firsts.windows(2).filter(|ends| (ends[1] - ends[0]) as usize > degree) {
            self.arcs[ends[0] as usize..ends[1] as usize].sort_by(|a, b| a.length.total_cmp(&b.length));
        }
    }

    pub fn tails(&self) -> usize {
        self.firsts.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn range(&self, tail: u32) -> Range<usize> {
        self.firsts[tail as usize] as usize..self.firsts[tail as usize + 1] as usize
    }

    #[inline(always)]
    pub fn from(&self, tail: u32) -> &[Arc] {
        &self.arcs[self.range(tail)]
    }

    /// O(log tails).
    pub fn tail_of(&self, arc: usize) -> u32 {
        self.firsts.partition_point(|&first| first as usize <= arc) as u32 - 1
    }
}
