//! The lengths from every node to thousands of *anchors*, which are nodes too.
//!
//! An anchor is a landmark, but some always lie close to the goal. Their rows then tell so nearly what is left of a
//! route that A* hardly strays, even among links that make every place about equally far from every other.

use rand::seq::SliceRandom;

use super::access::Access;
use super::graph::SparseGraph;
use super::lane_search::LaneSearch;
use super::origins::Origins;
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::Point;
use crate::lanes::{LANES, greater, lesser};
use crate::route::index::{BACKWARD, FORWARD, Graph, Hop, Index, WALK};

/// The lengths to one anchor, in whole units.
#[derive(Clone, Copy)]
pub(in crate::route) struct Row<'a> {
    pub anchor: u32,
    pub unit: f64,
    lengths: &'a [u16],
}

impl Row<'_> {
    /// From a node, by its number among the leaps: rounded down, and no more than the [`cut_off`](Self::cut_off).
    #[inline(always)]
    pub fn length(&self, node: u32) -> f64 {
        f64::from(self.lengths[node as usize]) * self.unit
    }

    #[inline(always)]
    pub fn cut_off(&self) -> f64 {
        f64::from(u16::MAX) * self.unit
    }
}

/// They hold only for the teleports that were on.
pub(in crate::route) struct Anchors {
    /// As [`SparseGraph::leaps`] makes them.
    pub leaps: Graph,
    pub access: Access,
    /// An estimate that is this much too low misleads a search into only a few leaps.
    pub tolerance: f64,
    /// Each anchor, with its unit.
    anchors: Vec<(u32, f64)>,
    /// Row by row.
    lengths: Vec<u16>,
    /// For each node, the number of the anchor that is nearest from it, and the length.
    nearest: Vec<(u32, f64)>,
}

impl Anchors {
    /// How many fit into some `bytes` beside the graphs, and take a few seconds at most.
    pub fn count_within(graph: &SparseGraph, bytes: usize) -> usize {
        let (nodes, hops) = (graph.towards(FORWARD).tails(), graph.towards(FORWARD).hops.len());
        let for_the_rest = (graph.directions() + 2) * hops * size_of::<Hop>() + 1000 * nodes + 40_000_000;
        (bytes.saturating_sub(for_the_rest) / (2 * nodes)).min(1_500_000_000 / (hops + 8 * nodes))
    }

    /// With at most `count` anchors, and one search for every 16. `None` if there would be none, or if each query
    /// would go through so many waypoints or stations that a plain search is quicker.
    pub fn new(
        index: &Index,
        graph: &SparseGraph,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        const MOST_STOPS: usize = 4096;
        let (nodes, forward) = (index.network.node_count(), graph.towards(FORWARD));
        let chosen = spread_out(index, forward, count);
        if chosen.is_empty()
            || (index.network.first_hub()..nodes as u32).any(|hub| forward.from(hub).len() > MOST_STOPS)
        {
            return Ok(None);
        }
        let count = chosen.len();
        let leaps = graph.leaps(index.network);
        let mut lengths: Vec<_> =
            leaps.hops.iter().step_by(leaps.hops.len() / 256 + 1).map(|leap| leap.length).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        let mut anchors = Self {
            leaps,
            tolerance: lengths.get(lengths.len() / 2).map_or(0.0, |median| median / 5.0),
            access: Access::new(index, graph, &mut meter.part(0.0, 0.3))?,
            anchors: Vec::with_capacity(count),
            lengths: Vec::with_capacity(count * nodes),
            nearest: vec![(0, f64::INFINITY); nodes],
        };
        let (backward, mut search) = (anchors.leaps.reversed(), LaneSearch::new(nodes));
        for group in chosen.chunks(LANES) {
            meter.part(0.3, 1.0).tick(anchors.anchors.len(), count)?;
            search.reset();
            Origins::new(index.world, group.iter().map(|&(_, point)| point)).seed(
                index,
                &mut search,
                BACKWARD,
            );
            search.settle_all(&backward);
            anchors.add_rows(&search, group.iter().map(|&(node, _)| node));
        }
        anchors.nearest =
            (0..nodes as u32).map(|node| anchors.nearest[index.network.mirror(node) as usize]).collect();
        Ok(Some(anchors))
    }

    fn add_rows(&mut self, search: &LaneSearch, anchors: impl Iterator<Item = u32>) {
        let (nodes, first) = (self.nearest.len(), self.anchors.len());
        for (lane, anchor) in anchors.enumerate() {
            let sample = (0..nodes as u32).step_by(nodes / 64 + 1).map(|node| search.labels(node)[lane]);
            let mut sample: Vec<_> = sample.filter(|&length| 0.0 < length && length.is_finite()).collect();
            sample.sort_unstable_by(f64::total_cmp);
            // A few nodes that lie very far away must not blur the rest.
            let farthest =
                sample.last().map_or(1.0, |&last| lesser(4.0 * last, 16.0 * sample[sample.len() / 2]));
            self.anchors.push((anchor, greater(farthest / f64::from(u16::MAX), f64::MIN_POSITIVE)));
        }
        self.lengths.resize(self.anchors.len() * nodes, 0);
        for (node, nearest) in self.nearest.iter_mut().enumerate() {
            for (number, (&(_, unit), &length)) in
                (first..).zip(self.anchors[first..].iter().zip(search.labels(node as u32)))
            {
                self.lengths[number * nodes + node] = (length / unit) as u16;
                *nearest = if length < nearest.1 { (number as u32, length) } else { *nearest };
            }
        }
    }

    /// The number of the anchor that is nearest from a node, and the length.
    #[inline(always)]
    pub fn nearest(&self, node: u32) -> (u32, f64) {
        self.nearest[node as usize]
    }

    #[inline(always)]
    pub fn row(&self, number: u32) -> Row<'_> {
        let ((anchor, unit), nodes) = (self.anchors[number as usize], self.nearest.len());
        Row { anchor, unit, lengths: &self.lengths[number as usize * nodes..][..nodes] }
    }
}

/// At most `count` nodes with their points, in order. Nodes get a random rank, and those that are the shortest
/// walk from one of a lower rank are left out.
fn spread_out(Index { world, network, .. }: &Index, graph: &Graph, count: usize) -> Vec<(u32, Point)> {
    let mut ranks: Vec<_> = (0..network.node_count() as u32).collect();
    ranks.shuffle(&mut crate::random::seeded(1));
    let mut nodes: Vec<_> =
        (0..ranks.len() as u32).filter_map(|node| Some((node, network.point(world, node)?))).collect();
    nodes.sort_by_cached_key(|&(node, _)| {
        let rank = ranks[node as usize];
        let walks =
            graph.from(node).iter().filter(|hop| hop.teleport == WALK && ranks[hop.head as usize] < rank);
        (std::cmp::Reverse(walks.fold(f64::INFINITY, |least, hop| lesser(hop.length, least)).to_bits()), rank)
    });
    nodes.truncate(count);
    nodes.sort_unstable_by_key(|&(node, _)| node);
    nodes
}
