//! A* from leap to leap, guided by the anchors around the goal.

use multiversion::multiversion;

use super::engine::{Found, Trip};
use super::guides::Guides;
use super::workspace::Loan;
use crate::geometry::{Norm, Point, with_norm};
use crate::lanes::{greater, lesser};
use crate::queue::Queue;
use crate::route::index::{BACKWARD, FORWARD, Hop, Index, Network, Trail, WALK};
use crate::route::sparse::Anchors;

const START: u32 = u32::MAX;

/// So many take as long to read as a step of the search from both ends.
const ENTRIES_IN_A_STEP: usize = 64;

/// `None` if another engine is quicker.
pub(super) fn steer_by_anchors(
    anchors: &Anchors,
    index: &Index,
    trip: Trip,
    loan: &mut Loan,
) -> Option<Found> {
    let Trip { start, goals: &[goal], wants_trail } = trip else { return None };
    let (search, trail) = loan.workspace().search(|| AnchorSearch::new(index.network.node_count()));
    with_norm!(index.world.norm(), norm => begin(norm, search, index, anchors, [start, goal]))?;
    run(search, anchors)?;
    if wants_trail {
        search.retrace(index.network, trail);
    }
    Some(Found { length: search.best.0, goal: 0, work: 16 + search.entries / ENTRIES_IN_A_STEP })
}

#[derive(Clone, Copy)]
struct State {
    length: f64,
    /// The leap that led here: its tail, and what it has for a teleport.
    before: u32,
    by: u32,
}

const FRESH: State = State { length: f64::INFINITY, before: START, by: WALK };

/// The reusable state of one thread's queries. Nodes go by their numbers among the leaps.
#[derive(Default)]
struct AnchorSearch {
    states: Vec<State>,
    touched: Vec<u32>,
    /// By the least that a route through them can be. As rows are rounded, a node may come up more than once.
    queue: Queue,
    walks: Vec<(u32, f64)>,
    first_leaps: Vec<Hop>,
    guides: Guides,
    /// The shortest route so far, and its last node.
    best: (f64, u32),
    /// The best route is no longer than this.
    ceiling: f64,
    /// The entries of rows that it has read.
    entries: usize,
}

impl AnchorSearch {
    fn new(nodes: usize) -> Self {
        Self { states: vec![FRESH; nodes], ..Self::default() }
    }

    /// Queues the heads of some leaps. Most are ruled out first, in loops without branches. The leaps of the rest
    /// are fetched ahead.
    #[inline(always)]
    fn expand(&mut self, anchors: &Anchors, before: u32, length: f64, leaps: &[Hop]) {
        self.entries += 16 + leaps.len() * (1 + self.guides.guides.len());
        for leaps in leaps.chunks(64) {
            let mut left = [f64::INFINITY; 64];
            for guide in &self.guides.guides {
                let row = anchors.row(guide.anchor);
                for (left, leap) in left.iter_mut().zip(leaps) {
                    *left = lesser(row.length(leap.head) + guide.addend, *left);
                }
            }
            let least = |leap: usize| length + leaps[leap].length + greater(left[leap], 0.0);
            let mut hopeful = (0..leaps.len())
                .fold(0_u64, |bits, leap| bits | u64::from(least(leap) <= self.ceiling) << leap);
            while hopeful != 0 {
                let leap = hopeful.trailing_zeros() as usize;
                let (Hop { head, teleport: by, .. }, length) = (leaps[leap], length + leaps[leap].length);
                if length < self.states[head as usize].length {
                    self.touched.push(head);
                    std::hint::black_box(anchors.leaps.from(head).first().map(|leap| leap.head));
                    self.states[head as usize] = State { length, before, by };
                    self.queue.push(least(leap), u64::from(digest(length)) << 32 | u64::from(head));
                }
                hopeful &= hopeful - 1;
            }
        }
    }

    /// Writes the route that `run` found into `trail`.
    fn retrace(&self, network: &Network, trail: &mut Trail) {
        trail.clear();
        let mut node = self.best.1;
        while node != START {
            let State { before, by, .. } = self.states[node as usize];
            match network
                .ports
                .get(by as usize)
                .filter(|_| before == START || before < network.first_junction())
            {
                Some(door) => trail.extend([(network.mirror(node), door.teleport()), (by, WALK)]),
                None => trail.push((network.mirror(node), by)),
            }
            node = before;
        }
        trail.reverse();
    }
}

/// Tells most lengths apart.
#[inline(always)]
fn digest(length: f64) -> u32 {
    (length.to_bits() ^ length.to_bits() >> 32) as u32
}

/// Finds the first leaps and the guides.
#[multiversion(targets("x86_64+avx2"))]
fn begin(
    norm: impl Norm,
    this: &mut AnchorSearch,
    index: &Index,
    anchors: &Anchors,
    [start, goal]: [Point; 2],
) -> Option<()> {
    let Index { world, network, components } = index;
    this.best = (index.plain_walk(start, &[goal]).0, START);
    this.ceiling = lesser(this.best.0, f64::MAX);
    this.first_leaps.clear();
    this.entries = 0;
    if !components.may_join(world, network, start, goal) {
        return Some(());
    }
    anchors.access.ports_near(norm, index, goal, BACKWARD, &mut this.walks)?;
    index.junctions_from(goal, BACKWARD, &mut this.walks);
    this.guides.approach_by(network, anchors, &this.walks);
    anchors.access.ports_near(norm, index, start, FORWARD, &mut this.walks)?;
    index.junctions_from(start, FORWARD, &mut this.walks);
    this.first_leaps.extend(this.walks.iter().map(|&(node, walk)| {
        let jump = network.ports.get(node as usize).and_then(|door| door.jump(FORWARD));
        let (head, length, teleport) =
            jump.map_or((node, walk, WALK), |(head, length)| (head, walk + length, node));
        Hop { length, head: network.mirror(head), teleport }
    }));
    this.entries = this.guides.choose(index, anchors, &this.first_leaps, goal, &mut this.ceiling);
    Some(())
}

/// `None` if the estimates are so blurred that it takes more steps than there are nodes.
#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn run(this: &mut AnchorSearch, anchors: &Anchors) -> Option<()> {
    this.touched.drain(..).for_each(|node| this.states[node as usize] = FRESH);
    this.queue.clear();
    let first_leaps = std::mem::take(&mut this.first_leaps);
    this.expand(anchors, START, 0.0, &first_leaps);
    this.first_leaps = first_leaps;
    while let Some((least, entry)) = this.queue.pop()
        && least < this.best.0
    {
        let (node, length) = (entry as u32, this.states[entry as u32 as usize].length);
        // A stale entry that gets past this only repeats a step.
        if (entry >> 32) as u32 != digest(length) {
            continue;
        }
        if let Some(walk) = this.guides.last_walk(node).filter(|walk| length + walk < this.best.0) {
            (this.best, this.ceiling) = ((length + walk, node), lesser(length + walk, this.ceiling));
        }
        this.expand(anchors, node, length, anchors.leaps.from(node));
        if this.entries > ENTRIES_IN_A_STEP * this.states.len() {
            return None;
        }
    }
    Some(())
}
