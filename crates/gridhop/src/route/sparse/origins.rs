//! Where the lanes of a search of the [leaps](super::SparseGraph::leaps) begin.

use multiversion::multiversion;

use super::lane_search::LaneSearch;
use super::sieve::{doors, walks};
use crate::geometry::{Norm, Point, Zone, with_norm};
use crate::lanes::LANES;
use crate::route::index::{FORWARD, Index, Network};
use crate::world::World;

/// A point in each lane. Lanes that are left over repeat the first.
pub(super) struct Origins {
    pub points: [Point; LANES],
    at: [[f64; LANES]; 2],
    zones: [Zone; LANES],
}

impl Origins {
    /// For 1 to 16 points.
    pub fn new(world: &World, mut points: impl Iterator<Item = Point> + Clone) -> Self {
        let (first, moves) = (points.clone().next().expect("there is one"), world.moves());
        let points = std::array::from_fn(|_| points.next().unwrap_or(first));
        let at = [0, 1].map(|axis| points.map(|point| moves.project(point)[axis]));
        Self { points, at, zones: points.map(|point| moves.zone(point)) }
    }

    /// On open ground, to a projected point.
    #[inline(always)]
    pub fn walks(&self, norm: impl Norm, to: [f64; 2], zone: Zone) -> [f64; LANES] {
        let mut walks = walks(norm, &self.at, to);
        for (walk, &own) in walks.iter_mut().zip(&self.zones) {
            *walk = if own == zone { *walk } else { f64::INFINITY };
        }
        walks
    }

    /// Starts a search with every first leap or, backward, every last walk. It leaves out fast travel. O(ports).
    pub fn seed(&self, Index { world, network, .. }: &Index, search: &mut LaneSearch, direction: usize) {
        for (lane, &point) in self.points.iter().enumerate() {
            network.junctions_near(point, |junction, length| search.seed_lane(junction, lane, length));
        }
        with_norm!(world.norm(), norm => seed_ports(norm, self, network, search, direction));
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn seed_ports(
    norm: impl Norm,
    origins: &Origins,
    network: &Network,
    search: &mut LaneSearch,
    direction: usize,
) {
    for same in origins.zones.chunk_by(Zone::eq) {
        let Some(tree) = network.forest.tree_of_zone(same[0]) else { continue };
        for port in doors(network, tree, direction) {
            let jump = network.ports[port as usize].jump(FORWARD).filter(|_| direction == FORWARD);
            let (node, length) = jump.unwrap_or((port, 0.0));
            let mut lengths = origins.walks(norm, network.forest.point(port as usize), same[0]);
            lengths.iter_mut().for_each(|walk| *walk += length);
            search.seed(network.mirror(node), lengths);
        }
    }
}
