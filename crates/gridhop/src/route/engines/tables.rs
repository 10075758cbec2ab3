//! What takes seconds to prepare, and then answers a query in microseconds.

use std::sync::Arc;

use super::anchor_search::steer_by_anchors;
use super::engine::{Found, Trip};
use super::map_landmarks::MapLandmarks;
use super::signpost_search::follow_signposts;
use super::workspace::Loan;
use crate::batch::Meter;
use crate::error::Error;
use crate::limits::room;
use crate::route::index::{BACKWARD, FORWARD, Index, Network};
use crate::route::signposts::Signposts;
use crate::route::sparse::{Anchors, SparseGraph};

/// They hold only for the teleports that were on. Either kind serves any world, but each is far quicker in its own.
pub(super) enum Tables {
    /// For a world that lies mostly on maps, with few links.
    Signposts(Box<Signposts>, Arc<MapLandmarks>),
    /// For one that is mostly open ground, or has so many links that signposts would be long.
    Anchors(Box<Anchors>),
}

const MOST_BYTES: usize = 180_000_000;

/// So many nodes get signposts in a few seconds, even among scattered walls.
const CORE: usize = 10_000;

impl Tables {
    /// For a world that they [may suit](Self::may_suit). `None` if it turns out too tangled.
    pub fn new(
        index: &Index,
        landmarks: Option<&Arc<MapLandmarks>>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        /// A few seconds.
        const MOST_WORK: u64 = 600_000_000;
        let wants_anchors = Self::wants_anchors(index);
        let share = if wants_anchors { 0.2 } else { 0.02 };
        let Some(graph) = SparseGraph::new(index, MOST_WORK, &mut meter.part(0.0, share))? else {
            return Ok(None);
        };
        let meter = &mut meter.part(share, 1.0);
        if wants_anchors {
            Self::anchors(index, &graph, Anchors::count_within(&graph, MOST_BYTES), meter)
        } else {
            Self::signposts(index, &graph, landmarks, CORE, meter)
        }
    }

    pub fn may_suit(network: &Network) -> bool {
        (1..=1 << 18).contains(&network.node_count()) && network.ports.len() <= SparseGraph::MOST_PORTS
    }

    fn wants_anchors(Index { world, network, .. }: &Index) -> bool {
        let links = world.teleports().filter(|teleport| teleport.entrance().is_some()).count();
        network.ports.len() > network.grounds.junction_count() as usize || links >= 256
    }

    /// Whether there is the memory for them just now.
    pub fn have_room(index: &Index) -> bool {
        let nodes = index.network.node_count() as u64;
        let for_each_node = 8000 + if Self::wants_anchors(index) { 2 * nodes } else { 0 };
        room::is_there((nodes * for_each_node).min(MOST_BYTES as u64 + 700 * nodes))
    }

    /// About how many steps of a search take as long as making them.
    pub fn work_to_make(index: &Index) -> usize {
        let nodes = index.network.node_count();
        nodes * if Self::wants_anchors(index) { (200 + nodes / 3).min(2500) } else { 1000 }
    }

    fn anchors(
        index: &Index,
        graph: &SparseGraph,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        Ok(Anchors::new(index, graph, count, meter)?.map(|anchors| Self::Anchors(Box::new(anchors))))
    }

    fn signposts(
        index: &Index,
        graph: &SparseGraph,
        landmarks: Option<&Arc<MapLandmarks>>,
        core: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        let Some(signposts) = Signposts::new(index, graph, core, &mut meter.part(0.0, 0.95))? else {
            return Ok(None);
        };
        let (graphs, meter) =
            ([FORWARD, BACKWARD].map(|direction| graph.towards(direction)), &mut meter.part(0.95, 1.0));
        let landmarks = match landmarks {
            Some(landmarks) => Arc::clone(landmarks),
            None => Arc::new(MapLandmarks::of_graphs(index.world, graphs, meter)?),
        };
        Ok(Some(Self::Signposts(Box::new(signposts), landmarks)))
    }

    /// As an [`Engine`](super::engine::Engine), or `None` if another is quicker.
    #[inline]
    pub fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Option<Found> {
        match self {
            Self::Signposts(signposts, landmarks) => {
                follow_signposts(signposts, landmarks, index, trip, loan)
            }
            Self::Anchors(anchors) => steer_by_anchors(anchors, index, trip, loan),
        }
    }
}

#[cfg(test)]
mod tests;
