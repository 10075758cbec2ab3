//! Dijkstra's algorithm in one direction, on a complete graph of walks that is never built.
//!
//! By the triangle inequality, only a port that is reached by teleport needs to walk on. It sends
//! out a *wave*, which enters the other subtrees of its k-d tree, nearest first and only when the
//! search has come that far. A wave is dropped from a subtree in which it can improve no label, or in
//! which another wave is at least as good everywhere. A wave then costs about O(log n) steps, or O(√n)
//! if links beat walking so narrowly that waves hardly ever die.

mod branch;
mod open_boxes;
mod via;
mod watcher;
mod waves;

use self::branch::Branch;
pub(super) use self::via::Before;
use self::via::Via;
pub(super) use self::watcher::Watcher;
use super::network::{ARCS_AT_A_TIME, Network};
use crate::geometry::{LANES, Norm, Rect, Tree, lesser, reduce};
use crate::queue::Queue;
use crate::{Point, World};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub at: [f64; 2],
    pub label: f64,
    pub tree: u32,
    /// A port or a seed.
    source: Via,
}

/// A search's state in one tree node.
#[derive(Clone, Copy)]
struct Mark {
    /// No open label in the subtree is higher.
    ceiling: f64,
    /// Of the waves that entered, the best at the centre. For a leaf, its block instead.
    holder: u32,
}

const FRESH: Mark = Mark { ceiling: f64::INFINITY, holder: NONE };

/// The labels of one leaf. Blocks are handed out as leaves are touched, so a small search stays in cache.
#[derive(Clone, Copy)]
struct Block {
    labels: [f64; LANES],
    vias: [Via; LANES],
    /// The cost of this block's live queue entry: the least of its [`priorities`].
    queued: f64,
    leaf: u32,
    tree: u32,
}

/// The top bits of queue entries; those of a branch are lower. So on a tie walks come first, and ends
/// on one spot do not each start a wave.
const RELEASE: u64 = 4;
const SETTLE_PORT: u64 = 5;
const SETTLE_JUNCTION: u64 = 6;

#[inline(always)]
fn task(kind: u64, subject: u32, place: u32) -> u64 {
    kind << 61 | u64::from(subject) << 31 | u64::from(place)
}

/// When each port is due to be settled; never, if it already is.
#[inline(always)]
fn priorities(labels: &[f64; LANES], estimates: &[f64; LANES]) -> [f64; LANES] {
    let mut priorities = *labels;
    for (label, estimate) in priorities.iter_mut().zip(estimates) {
        *label = if label.is_sign_negative() { f64::INFINITY } else { *label + estimate };
    }
    priorities
}

pub(super) struct Frontier {
    direction: usize,
    queue: Queue,
    now: f64,
    marks: Vec<Mark>,
    touched_marks: Vec<u32>,
    /// Each tree node's box around its open ports alone, once the search has grown large enough to repay
    /// them. They keep waves from behind the front out of subtrees that have only far ports left.
    open_boxes: Vec<Rect>,
    blocks: Vec<Block>,
    waves: Vec<Wave>,
    /// Enough bits for any node of any tree.
    node_bits: u32,
    /// The branches that the current step has yet to look at.
    unfinished: Vec<Branch>,
    junctions: Vec<(f64, Via)>,
    touched_junctions: Vec<u32>,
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

    /// Starts the search at `point` too. On open ground with ports, returns the wave that it sends.
    pub fn seed(
        &mut self,
        (world, network): (&World, &Network),
        number: u32,
        point: Point,
        watcher: &mut impl Watcher,
    ) -> Option<Wave> {
        let source = Via::new(Via::SEED, number);
        if let Some(hub) = network.anywhere.filter(|_| self.direction == super::network::FORWARD) {
            self.improve(network, hub, 0.0, source, watcher);
        }
        if let Some(terrain) = network.terrain(point.layer()) {
            Network::attach(terrain, point, |node, length| {
                self.improve(network, node, length, source, watcher)
            });
            return None;
        }
        let tree = network.forest.tree_of_zone(world.moves().zone(point))? as u32;
        self.postpone(Branch::whole_tree(self.waves.len() as u32), 0.0);
        self.waves.push(Wave { at: world.moves().project(point), label: 0.0, tree, source });
        self.waves.last().copied()
    }

    #[inline(always)]
    pub fn step<N: Norm, W: Watcher>(&mut self, network: &Network, watcher: &mut W) {
        let Some((cost, entry)) = self.queue.pop() else { return };
        (self.now, self.work) = (cost, self.work + 1);
        if self.open_boxes.is_empty() && self.work > 2 * self.marks.len() {
            self.measure_open_boxes(network);
            // Growing step by step from here would leave large holes in the heap.
            self.blocks.reserve_exact(network.forest.leaves.len() - self.blocks.len());
            self.waves.reserve_exact((network.ports.len() / 2).saturating_sub(self.waves.len()));
        }
        let (subject, place) = ((entry >> 31) as u32 & ((1 << 30) - 1), entry as u32 & ((1 << 31) - 1));
        let branch = match entry >> 61 {
            SETTLE_PORT => self.settle_port::<N, W>(network, subject, watcher),
            kind @ RELEASE.. => {
                return self.expand_junction(network, subject, (kind == RELEASE).then_some(place), watcher);
            }
            _ => Some(Branch::unpack(entry, self.node_bits)),
        };
        if let Some(branch) = branch {
            self.advance::<N, W>(network, branch, watcher);
        }
    }

    /// Settles a block's least open port. If a wave begins there, returns where it has yet to go.
    #[inline(always)]
    fn settle_port<N: Norm, W: Watcher>(
        &mut self,
        network: &Network,
        number: u32,
        watcher: &mut W,
    ) -> Option<Branch> {
        let block = &mut self.blocks[number as usize];
        if block.queued != self.now {
            return None;
        }
        let mut priorities = priorities(&block.labels, watcher.port_estimates(block.leaf as usize));
        let hits =
            (0..LANES).fold(0_u32, |hits, lane| hits | u32::from(priorities[lane] == self.now) << lane);
        let lane = hits.trailing_zeros() as usize % LANES;
        let label = block.labels[lane];
        block.labels[lane] = -label;
        let (leaf, tree, walked) = (block.leaf as usize, block.tree, block.vias[lane].kind() == Via::WAVE);
        let port = (leaf * LANES + lane) as u32;
        watcher.settled(port);
        if !self.open_boxes.is_empty() {
            self.shrink_boxes(network, number as usize, lane);
        }
        let (block, mut began) = (&mut self.blocks[number as usize], None);
        if walked {
            priorities[lane] = f64::INFINITY;
            block.queued = reduce(priorities, lesser);
            if block.queued < f64::INFINITY {
                self.queue.push(block.queued, task(SETTLE_PORT, number, 0));
            }
        } else {
            block.queued = f64::INFINITY;
            let wave = Wave {
                at: network.forest.point(port as usize),
                label,
                tree,
                source: Via::new(Via::PORT, port),
            };
            let wave_number = self.waves.len() as u32;
            self.waves.push(wave);
            watcher.wave_began::<N>(wave_number, &wave);
            let node = network.forest.trees[tree as usize].node_of_leaf(leaf);
            self.flood_leaf::<N, W>(network, wave_number, node, number as usize, watcher);
            began = Some(Branch::around(wave_number, node));
        }
        // A port that was reached by teleport could only go back.
        if let Some((head, length)) = network.ports[port as usize].jump(self.direction).filter(|_| walked) {
            self.improve(network, head, label + length, Via::new(Via::PORT, port), watcher);
        }
        began
    }

    /// Settles a junction and relaxes its first arcs, or relaxes more of them from `resume` on.
    fn expand_junction<W: Watcher>(
        &mut self,
        network: &Network,
        junction: u32,
        resume: Option<u32>,
        watcher: &mut W,
    ) {
        let graph = &network.graphs[self.direction];
        let (mut arcs, label) = (graph.range(junction), &mut self.junctions[junction as usize].0);
        if let Some(arc) = resume {
            arcs.start = arc as usize;
        } else if label.is_sign_negative() {
            return;
        } else {
            *label = -*label;
            watcher.settled(network.first_junction() + junction);
        }
        let (label, end) = (label.abs(), arcs.end.min(arcs.start + ARCS_AT_A_TIME));
        for number in arcs.start..end {
            let arc = graph.arcs[number];
            self.improve(network, arc.head, label + arc.length, Via::new(Via::ARC, number as u32), watcher);
        }
        if end < arcs.end {
            self.work += ARCS_AT_A_TIME / 4;
            self.queue
                .push(label + W::LOOKAHEAD * graph.arcs[end].length, task(RELEASE, junction, end as u32));
        }
    }

    #[inline(always)]
    fn improve(&mut self, network: &Network, node: u32, label: f64, via: Via, watcher: &mut impl Watcher) {
        if let Some(junction) = node.checked_sub(network.first_junction()) {
            let known = &mut self.junctions[junction as usize];
            if label < known.0 {
                if known.0 == f64::INFINITY {
                    self.touched_junctions.push(junction);
                }
                *known = (label, via);
                self.queue.push(label, task(SETTLE_JUNCTION, junction, 0));
                watcher.node_improved(node, label);
            }
            return;
        }
        let (leaf, lane) = (node as usize / LANES, node as usize % LANES);
        let tree = network.forest.tree_of_leaf(leaf);
        self.fetch_around(network, network.forest.trees[tree], leaf);
        let number = self.block_of(network, tree, leaf);
        let block = &mut self.blocks[number];
        if label < block.labels[lane] {
            (block.labels[lane], block.vias[lane]) = (label, via);
            let priority = label + watcher.port_estimates(leaf)[lane];
            if priority < block.queued {
                block.queued = priority;
                self.queue.push(priority, task(SETTLE_PORT, number as u32, 0));
            }
            watcher.node_improved(node, label);
        }
    }

    /// A wave is about to begin in this leaf. Reading now what it will need lets the misses in the cache
    /// overlap, which in a large world would otherwise come one after another.
    #[inline(always)]
    fn fetch_around(&self, network: &Network, tree: Tree, leaf: usize) {
        if network.ports.len() > 1 << 16 {
            let (points, nodes) = (&network.forest.leaves[leaf], &network.forest.nodes);
            let mut sum = points.x[0] + points.x[LANES - 1] + points.y[0] + points.y[LANES - 1];
            for level in 0..5 {
                let pair = tree.index(tree.node_of_leaf(leaf) >> level & !1);
                sum += nodes[pair].cell.low[0] + nodes[pair + 1].cell.low[0] + self.marks[pair].ceiling;
            }
            std::hint::black_box(sum);
        }
    }

    #[inline(always)]
    fn block_of(&mut self, network: &Network, tree: usize, leaf: usize) -> usize {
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
    fn state(&self, network: &Network, node: u32) -> Option<(f64, Via)> {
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
