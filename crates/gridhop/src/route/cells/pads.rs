//! The teleports, as a search of the cells meets them.

use std::collections::BTreeMap;

use super::layout::{Address, Layout, spot_of};
use super::open_ground::OpenPoints;
use crate::geometry::Point;
use crate::route::index::{BACKWARD, FORWARD, Graph, Hop};
use crate::world::{TeleportKind, World};

/// A *pad* is a cell of a map with any number of teleports' ends, or one end on open ground, or a hub, which stands
/// for a network or for "anywhere". They are numbered in that order. Teleports that are off are among them.
pub(super) struct Pads {
    /// Of those on maps, in order.
    pub addresses: Vec<Address>,
    /// Of all but the hubs.
    pub points: Vec<Point>,
    pub on_open_ground: OpenPoints,
    /// Each pad's hops in each direction, shortest first. Boarding at a station is a hop of that station.
    pub graphs: [Graph; 2],
    pub anywhere: Option<u32>,
}

impl Pads {
    /// O(n log n) for `n` teleports.
    pub fn new(world: &World, layout: &Layout) -> Self {
        let address = |point| spot_of(world, point).map(|spot| layout.address(spot));
        let ends =
            world.teleports().flat_map(|teleport| teleport.entrance().into_iter().chain([teleport.exit()]));
        let mut addresses: Vec<_> = ends.filter_map(address).collect();
        addresses.sort_unstable();
        addresses.dedup();

        let mut points = vec![Point::default(); addresses.len()];
        let mut pad_at = |point: Point| {
            let on_map = address(point).map(|address| addresses.partition_point(|&other| other < address));
            let pad = on_map.unwrap_or(points.len());
            points.resize(points.len().max(pad + 1), point);
            points[pad] = point;
            pad as u32
        };
        let ends: Vec<_> = world
            .teleports()
            .map(|teleport| (teleport.entrance().map(&mut pad_at), pad_at(teleport.exit())))
            .collect();

        let (mut hubs, mut hops) = (BTreeMap::new(), Vec::new());
        for (number, (teleport, (entrance, exit))) in (0..).zip(world.teleports().zip(ends)) {
            let (length, new_hub) = (world.length_of(&teleport), (points.len() + hubs.len()) as u32);
            let tail = entrance.unwrap_or_else(|| *hubs.entry(teleport.network()).or_insert(new_hub));
            hops.push((tail, Hop { length, head: exit, teleport: number }));
            if teleport.is_two_way() {
                hops.push((exit, Hop { length, head: tail, teleport: number }));
            } else if teleport.kind() == TeleportKind::Station {
                hops.push((exit, Hop { length: 0.0, head: tail, teleport: number }));
            }
        }
        let graphs = [FORWARD, BACKWARD].map(|direction| {
            let directed = hops.iter().map(|&(tail, hop)| {
                if direction == FORWARD { (tail, hop) } else { (hop.head, Hop { head: tail, ..hop }) }
            });
            let mut graph = Graph::new(points.len() + hubs.len(), directed);
            graph.sort_above(1);
            graph
        });
        let on_open_ground = OpenPoints::new(world, &points);
        Self { addresses, points, on_open_ground, graphs, anywhere: hubs.get(&None).copied() }
    }

    pub fn count(&self) -> usize {
        self.graphs[FORWARD].tails()
    }

    #[inline]
    pub fn at(&self, address: Address) -> Option<u32> {
        self.addresses.binary_search(&address).ok().map(|pad| pad as u32)
    }
}
