//! One step of the search: settle a node and follow its teleport or its hops, or let a wave go on.

use super::branch::Branch;
use super::state::{Frontier, RELEASE, SETTLE_JUNCTION, SETTLE_PORT, priorities, task};
use super::watcher::Watcher;
use super::wave::{Via, Wave};
use crate::geometry::{Norm, Point, Tree};
use crate::lanes::{LANES, lesser, reduce};
use crate::route::index::{FORWARD, HOPS_AT_A_TIME, Network};
use crate::world::World;

impl Frontier {
    /// Starts the search at `point` too. On open ground with ports, returns the wave that it sends.
    pub fn seed(
        &mut self,
        (world, network): (&World, &Network),
        number: u32,
        point: Point,
        watcher: &mut impl Watcher,
    ) -> Option<Wave> {
        let source = Via::new(Via::SEED, number);
        if self.direction == FORWARD
            && let Some(hub) = network.fast_travel_from(world, point)
        {
            self.improve(network, hub, 0.0, source, watcher);
        }
        network.junctions_near(point, |node, length| self.improve(network, node, length, source, watcher));
        let tree = network.forest.tree_of_zone(world.moves().zone(point))? as u32;
        self.postpone(Branch::whole_tree(self.waves.len() as u32), 0.0);
        self.waves.push(Wave { at: world.moves().project(point), label: 0.0, tree, source });
        self.waves.last().copied()
    }

    /// Lets a forward search that has yet to take a step use the waypoints after a way of `length`, which
    /// [`retrace`](Self::retrace) will leave out.
    pub fn seed_fast_travel(&mut self, network: &Network, length: f64, watcher: &mut impl Watcher) {
        if let Some(hub) = network.anywhere {
            self.improve(network, hub, length, Via::new(Via::SEED, 0), watcher);
        }
    }

    #[inline(always)]
    pub fn step<W: Watcher>(&mut self, norm: impl Norm, network: &Network, watcher: &mut W) {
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
            SETTLE_PORT => self.settle_port(norm, network, subject, watcher),
            kind @ RELEASE.. => {
                return self.expand_junction(network, subject, (kind == RELEASE).then_some(place), watcher);
            }
            _ => Some(Branch::unpack(entry, self.node_bits)),
        };
        if let Some(branch) = branch {
            self.advance(norm, network, branch, watcher);
        }
    }

    /// Settles a block's least open port. If a wave begins there, returns where it has yet to go.
    #[inline(always)]
    fn settle_port<W: Watcher>(
        &mut self,
        norm: impl Norm,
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
            watcher.wave_began(norm, wave_number, &wave);
            let node = network.forest.trees[tree as usize].node_of_leaf(leaf);
            self.flood_leaf(norm, network, wave_number, node, number as usize, watcher);
            began = Some(Branch::around(wave_number, node));
        }
        // A port that was reached by teleport could only go back.
        if let Some((head, length)) = network.ports[port as usize].jump(self.direction).filter(|_| walked) {
            self.improve(network, head, label + length, Via::new(Via::PORT, port), watcher);
        }
        began
    }

    /// Settles a junction and relaxes its first hops, or relaxes more of them from `resume` on.
    fn expand_junction<W: Watcher>(
        &mut self,
        network: &Network,
        junction: u32,
        resume: Option<u32>,
        watcher: &mut W,
    ) {
        let graph = &network.graphs[self.direction];
        let (mut hops, label) = (graph.range(junction), &mut self.junctions[junction as usize].0);
        if let Some(hop) = resume {
            hops.start = hop as usize;
        } else if label.is_sign_negative() {
            return;
        } else {
            *label = -*label;
            watcher.settled(network.first_junction() + junction);
        }
        let (label, end) = (label.abs(), hops.end.min(hops.start + HOPS_AT_A_TIME));
        for number in hops.start..end {
            let hop = graph.hops[number];
            self.improve(network, hop.head, label + hop.length, Via::new(Via::HOP, number as u32), watcher);
        }
        if end < hops.end {
            self.work += HOPS_AT_A_TIME / 4;
            self.queue
                .push(label + W::LOOKAHEAD * graph.hops[end].length, task(RELEASE, junction, end as u32));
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
}
