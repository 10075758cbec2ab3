//! Putting up signposts by pruned searches (Akiba, Iwata and Yoshida, 2013).
//!
//! Every node becomes a beacon in its turn. A search from it signs the nodes that it reaches, and goes no farther
//! wherever an earlier beacon already gives a way as short.

use super::ranking::{Sample, Visit};
use crate::batch::Meter;
use crate::error::Error;
use crate::lanes::least_of;
use crate::queue::Queue;
use crate::route::index::{BACKWARD, FORWARD, Graph};

/// A line of a signpost.
#[derive(Clone, Copy)]
pub(in crate::route) struct Sign {
    pub length: f64,
    /// By its turn, so that the few that are on most signposts share the cache.
    pub beacon: u32,
    /// The first [`Step`] of the way there.
    pub step: u32,
}

/// The hop by which a beacon's search came to a node, and the step before it.
#[derive(Clone, Copy)]
struct Step {
    hop: u32,
    before: u32,
}

/// The step at a beacon itself.
const NO_STEP: u32 = u32::MAX;

/// What the searches in one direction found. Forward, that is the ways from beacons to nodes.
pub(in crate::route) struct Posts {
    graph: Graph,
    /// For each node, in the order of the beacons.
    signs: Vec<Vec<Sign>>,
    steps: Vec<Step>,
    /// The nodes, by their turns.
    pub beacons: Vec<u32>,
}

impl Posts {
    /// One for each direction, or one for both if the graph `is_two_way`. `None` if they would be too large, or take too long.
    /// A way may be `slack` times as long as another that it matches.
    pub fn new(
        graph: Graph,
        is_two_way: bool,
        slack: f64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Self>>, Error> {
        /// They take about 26 bytes each.
        const MOST_SIGNS: usize = 6_000_000;
        /// A few seconds.
        const MOST_WORK: u64 = 2_200_000_000;
        let count = graph.tails();
        let reversed = (!is_two_way).then(|| graph.reversed());
        let empty =
            |graph| Self { graph, signs: vec![Vec::new(); count], steps: Vec::new(), beacons: Vec::new() };
        let mut posts: Vec<_> = [graph].into_iter().chain(reversed).map(empty).collect();
        let (mut search, mut sample) = (PrunedSearch::new(count, slack), Sample::new(count));
        let mut turn = 0;
        while (turn as usize) < count {
            let share = |turn: u32| (1000.0 * (f64::from(turn) / count as f64).powf(0.25)) as usize;
            while let Some(root) = sample.next_root() {
                meter.tick(share(turn), 1000)?;
                sample.add_tree(search.run(&posts, FORWARD, root));
            }
            for beacon in sample.take_best() {
                meter.tick(share(turn), 1000)?;
                for direction in 0..posts.len() {
                    let visits = search.run(&posts, direction, beacon);
                    posts[direction].sign(turn, visits);
                    posts[direction].beacons.push(beacon);
                }
                (search.is_beacon[beacon as usize], turn) = (true, turn + 1);
                if posts.iter().map(|posts| posts.steps.len()).sum::<usize>() > MOST_SIGNS
                    || search.work > MOST_WORK
                {
                    return Ok(None);
                }
            }
        }
        for posts in &mut posts {
            posts.signs.iter_mut().for_each(Vec::shrink_to_fit);
            posts.steps.shrink_to_fit();
        }
        Ok(Some(posts))
    }

    fn sign(&mut self, beacon: u32, visits: &[Visit]) {
        let first = self.steps.len() as u32;
        // The first visit is to the beacon, and takes no step.
        let step_of = |visit: u32| visit.checked_sub(1).map_or(NO_STEP, |later| first + later);
        for (number, visit) in (0..).zip(visits) {
            let signs = &mut self.signs[visit.node as usize];
            if signs.len() == signs.capacity() {
                signs.reserve_exact(signs.len() / 4 + 8);
            }
            signs.push(Sign { length: visit.length, beacon, step: step_of(number) });
        }
        self.steps.extend(
            visits.iter().skip(1).map(|visit| Step { hop: visit.hop, before: step_of(visit.parent) }),
        );
    }

    #[inline(always)]
    pub fn signs(&self, node: u32) -> &[Sign] {
        &self.signs[node as usize]
    }

    /// The hops between a sign's node and its beacon, from the node on. Each is the end nearer to the node,
    /// with what it has for a teleport.
    #[inline]
    pub fn hops_to_beacon(&self, sign: &Sign) -> impl Iterator<Item = (u32, u32)> {
        let step = |number: u32| self.steps.get(number as usize);
        std::iter::successors(step(sign.step), move |later| step(later.before)).map(|step| {
            let hop = &self.graph.hops[step.hop as usize];
            (hop.head, hop.teleport)
        })
    }
}

struct PrunedSearch {
    slack: f64,
    is_beacon: Vec<bool>,
    /// For each beacon, its length on the root's signpost, or infinity.
    by_beacon: Vec<f64>,
    lengths: Vec<f64>,
    /// For each node, the hop to it and the visit that this leaves.
    arrivals: Vec<[u32; 2]>,
    touched: Vec<u32>,
    queue: Queue,
    visits: Vec<Visit>,
    /// About how many signs it has read.
    work: u64,
}

impl PrunedSearch {
    fn new(nodes: usize, slack: f64) -> Self {
        let ((touched, queue, visits), far) = (Default::default(), vec![f64::INFINITY; nodes]);
        let (is_beacon, arrivals) = (vec![false; nodes], vec![[0; 2]; nodes]);
        Self {
            slack,
            is_beacon,
            by_beacon: far.clone(),
            lengths: far,
            arrivals,
            touched,
            queue,
            visits,
            work: 0,
        }
    }

    /// The nodes whose best ways from `root` pass no beacon, nearest first.
    fn run(&mut self, posts: &[Posts], direction: usize, root: u32) -> &[Visit] {
        let (own, opposite) = (&posts[direction], &posts[(BACKWARD - direction) % posts.len()]);
        opposite.signs(root).iter().for_each(|sign| self.by_beacon[sign.beacon as usize] = sign.length);
        self.visits.clear();
        self.queue.clear();
        self.queue.push(0.0, root.into());
        self.lengths[root as usize] = 0.0;
        self.touched.push(root);
        while let Some((length, node)) = self.queue.pop() {
            let node = node as u32;
            self.work += 32 + own.signs(node).len() as u64;
            if length > self.lengths[node as usize] || self.is_matched(own.signs(node), length) {
                continue;
            }
            let ([hop, parent], visit) = (self.arrivals[node as usize], self.visits.len() as u32);
            self.visits.push(Visit { length, node, hop, parent });
            for (number, hop) in own.graph.range(node).zip(own.graph.from(node)) {
                let (known, onward) = (&mut self.lengths[hop.head as usize], length + hop.length);
                if onward < *known && !self.is_beacon[hop.head as usize] {
                    if std::mem::replace(known, onward) == f64::INFINITY {
                        self.touched.push(hop.head);
                        // Reading ahead lets the misses in the cache overlap.
                        std::hint::black_box(own.signs(hop.head).last().map(|sign| sign.beacon));
                    }
                    self.arrivals[hop.head as usize] = [number as u32, visit];
                    self.queue.push(onward, hop.head.into());
                }
            }
        }
        self.touched.drain(..).for_each(|node| self.lengths[node as usize] = f64::INFINITY);
        opposite.signs(root).iter().for_each(|sign| self.by_beacon[sign.beacon as usize] = f64::INFINITY);
        &self.visits
    }

    /// The latest beacons lie nearest, and are the likeliest to match.
    #[inline]
    fn is_matched(&self, signs: &[Sign], length: f64) -> bool {
        let limit = length * self.slack;
        let matches = |signs| {
            least_of(signs, |sign: &Sign| self.by_beacon[sign.beacon as usize] + sign.length) <= limit
        };
        let (earlier, latest) = signs.split_at(signs.len().saturating_sub(8));
        matches(latest) || earlier.chunks(32).any(matches)
    }
}
