//! The edges that are not in the programme, and are not ruled out either.

use super::set::Set;
use crate::order::clock::Clock;
use crate::order::model::{Edge, FixedPoint, fixed};

/// A node with more edges to later nodes has them worked out afresh each time, which keeps memory linear.
const MOST_LISTED: usize = 200;

/// The far end of an edge, and its cost.
pub(super) type Partner = (u32, i64);

/// Adds all useful edges from a node to later ones, in their order.
pub(super) type AllPartners<'a> = Box<dyn Fn(u32, &mut Vec<Partner>) + 'a>;

pub(super) struct SpareEdges<'a> {
    all: AllPartners<'a>,
    /// For each node, in order; `None` for all that are not in the programme.
    listed: Vec<Option<Vec<Partner>>>,
}

/// What the duals take off an edge's cost at most: something for each end, and for each border that it crosses.
pub(super) struct Tolls<'a> {
    pub nodes: &'a [FixedPoint],
    pub borders: Vec<(&'a Set, FixedPoint)>,
}

/// For the edges from one node, by how much the borders' tolls change at each later step and block of steps.
struct Changes {
    steps: Vec<FixedPoint>,
    blocks: Vec<FixedPoint>,
}

impl Changes {
    const BLOCK: usize = 16;

    /// An edge crosses a border from the first of these steps on, and no longer does from the second.
    fn add(&mut self, steps: &[u32], mut toll: FixedPoint) {
        for &step in steps {
            self.steps[step as usize] += toll;
            self.blocks[step as usize / Self::BLOCK] += toll;
            toll = -toll;
        }
    }

    #[inline]
    fn sum(&self, mut first: usize, end: usize) -> FixedPoint {
        let mut sum = 0;
        if first + 2 * Self::BLOCK < end {
            let blocks = first.div_ceil(Self::BLOCK)..end / Self::BLOCK;
            sum += self.steps[first..blocks.start * Self::BLOCK].iter().sum::<FixedPoint>();
            first = blocks.end * Self::BLOCK;
            sum += self.blocks[blocks].iter().sum::<FixedPoint>();
        }
        sum + self.steps[first..end].iter().sum::<FixedPoint>()
    }
}

impl<'a> SpareEdges<'a> {
    pub fn new(nodes: usize, all: AllPartners<'a>) -> Self {
        Self { all, listed: vec![None; nodes] }
    }

    /// An edge has joined the programme.
    pub fn remove(&mut self, Edge { ends: [a, b], .. }: Edge) {
        self.listed[a as usize].iter_mut().for_each(|list| list.retain(|partner| partner.0 != b));
    }

    /// Calls `keep` with each edge, a lower bound on its reduced cost, and the clock. One that it refuses may be
    /// ruled out. `None` if the clock stops first.
    pub fn scan(
        &mut self,
        in_programme: impl Iterator<Item = [u32; 2]>,
        tolls: &Tolls,
        clock: &mut Clock,
        mut keep: impl FnMut(Edge, FixedPoint, &mut Clock) -> bool,
    ) -> Option<()> {
        let nodes = self.listed.len();
        if self.listed.iter().all(|list| list.as_ref().is_some_and(Vec::is_empty)) {
            return Some(());
        }
        let mut known: Vec<_> = in_programme.filter(|ends| self.listed[ends[0] as usize].is_none()).collect();
        known.sort_unstable();
        let mut changes = Changes { steps: vec![0; nodes + 1], blocks: vec![0; nodes / Changes::BLOCK + 1] };
        let mut passed = Vec::new();
        for (border, &(set, toll)) in (0_u32..).zip(&tolls.borders) {
            changes.add(set.steps(), toll);
            passed.extend((1_u32..).zip(set.steps()).map(|(place, &step)| (step, border, place)));
        }
        passed.sort_unstable_by_key(|&(step, ..)| step);
        clock.spend(4 * passed.len() as u64);
        let (mut passed, mut known) = (passed.into_iter().peekable(), known.into_iter().peekable());
        let mut fresh = Vec::new();
        for (from, listed) in (0..).zip(&mut self.listed) {
            while let Some((_, border, place)) = passed.next_if(|&(step, ..)| step <= from) {
                let (set, toll) = tolls.borders[border as usize];
                changes.add(&set.steps()[place as usize..], 2 * toll);
            }
            let mut work = 0;
            if listed.is_none() {
                fresh.clear();
                (self.all)(from, &mut fresh);
                while let Some([_, to]) = known.next_if(|ends| ends[0] == from) {
                    fresh
                        .binary_search_by_key(&to, |partner| partner.0)
                        .into_iter()
                        .for_each(|place| _ = fresh.remove(place));
                }
                work = (nodes - from as usize) / 2;
            }
            let list = listed.as_mut().unwrap_or(&mut fresh);
            work += list.len().min(MOST_LISTED) + list.len() / 2;
            let (mut step, mut taken) = (from as usize + 1, tolls.nodes[from as usize]);
            list.retain(|&(to, cost)| {
                taken += changes.sum(step, to as usize + 1);
                step = to as usize + 1;
                keep(Edge { ends: [from, to], cost }, fixed(cost) - taken - tolls.nodes[to as usize], clock)
            });
            if listed.is_none() && fresh.len() <= MOST_LISTED {
                *listed = Some(fresh.clone());
            }
            clock.spend(work as u64).then_some(())?;
        }
        Some(())
    }
}
