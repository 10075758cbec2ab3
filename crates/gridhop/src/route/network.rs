//! The points that matter in a world, indexed for searching.
//!
//! A *node* is a *port* or a *junction*. A port is a teleport's end on open ground; walks between
//! ports are never stored, but found in a k-d tree. A junction has explicit arcs: it is a corner or a
//! teleport's end on a map, or a *hub*, which stands for a station network or for "anywhere".
//! Ports are numbered by their slots in the forest, and junctions after them.

use std::collections::BTreeMap;

use super::graph::{Arc, Graph};
use crate::geometry::{Forest, Site};
use crate::walls::Terrain;
use crate::world::Access;
use crate::{Point, World};

/// Searches from the start follow teleports; searches from the goal go against them.
pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

/// A junction's arcs are relaxed this many at a time, so that a huge hub costs only what is used.
pub(super) const ARCS_AT_A_TIME: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Port {
    length: f64,
    /// The teleport's other end, or its hub.
    partner: u32,
    /// Twice the teleport's number plus the side, under the flags.
    tag: u32,
}

impl Port {
    /// Shifted left by a direction: the teleport can be followed from here in that direction.
    const USABLE: u32 = 1 << 30;
    /// Following it forward is free, as stations charge on arrival.
    const BOARDING: u32 = 1 << 29;

    /// The node that this port's teleport leads to, and the length.
    #[inline(always)]
    pub fn jump(&self, direction: usize) -> Option<(u32, f64)> {
        let free = direction == FORWARD && self.tag & Self::BOARDING != 0;
        (self.tag & Self::USABLE << direction != 0)
            .then_some((self.partner, if free { 0.0 } else { self.length }))
    }

    fn end(&self) -> usize {
        (self.tag & (Self::BOARDING - 1)) as usize
    }

    pub fn teleport(&self) -> u32 {
        (self.end() / 2) as u32
    }
}

pub(super) struct Network {
    pub forest: Forest,
    pub ports: Vec<Port>,
    /// In the order of their layers, and of their junctions.
    terrains: Vec<Terrain>,
    /// The junctions' arcs, in each direction. Tails count from the first junction; heads are nodes.
    pub graphs: [Graph; 2],
    /// The node from which every waypoint is one arc away.
    pub anywhere: Option<u32>,
}

impl Network {
    /// Also makes a node of each of `sinks`, and returns those. O(n log n + cells).
    pub fn new(world: &World, sinks: &[Point]) -> (Self, Vec<u32>) {
        let teleports = world.teleport_list();
        let end_count = 2 * teleports.len();
        let point_of = |end: u32| match teleports.get(end as usize / 2) {
            Some(teleport) => teleport.end(end as usize % 2),
            None => sinks[end as usize - end_count],
        };
        let ends = (0..(end_count + sinks.len()) as u32).filter(|&end| {
            end % 2 == 1 || teleports.get(end as usize / 2).is_none_or(|t| t.entrance().is_some())
        });

        let mut sites = Vec::with_capacity(end_count + sinks.len());
        let mut marked: BTreeMap<u32, Vec<Point>> =
            world.maps().map(|(layer, _)| (layer, Vec::new())).collect();
        for end in ends.clone() {
            let point = point_of(end);
            match marked.get_mut(&point.layer()) {
                Some(points) => points.push(point),
                None => sites.push(Site { at: world.moves().project(point), id: end }),
            }
        }
        let (forest, ends_by_slot) = Forest::new(sites, |end| world.moves().zone(point_of(end)));
        let mut network = Self {
            forest,
            ports: vec![Port::default(); ends_by_slot.len()],
            terrains: Vec::new(),
            graphs: Default::default(),
            anywhere: None,
        };
        for (map, marked) in world.maps().zip(marked.values()) {
            network.terrains.push(Terrain::new(
                map,
                world.moves(),
                world.cuts_corners(),
                marked,
                network.first_hub(),
            ));
        }

        let mut node_of_end = vec![0; end_count + sinks.len()];
        for (slot, end) in ends_by_slot.into_iter().enumerate().filter(|&(_, end)| end != Forest::UNUSED) {
            node_of_end[end as usize] = slot as u32;
        }
        for end in ends.filter(|_| !network.terrains.is_empty()) {
            let point = point_of(end);
            if let Some(terrain) = network.terrain(point.layer()) {
                node_of_end[end as usize] =
                    terrain.junction_at(terrain.cell_at(point)).expect("it was marked");
            }
        }
        network.connect(world, &node_of_end);
        (network, node_of_end.split_off(end_count))
    }

    fn connect(&mut self, world: &World, node_of_end: &[u32]) {
        let (first_junction, first_hub) = (self.first_junction(), self.first_hub());
        let mut arcs: Vec<(u32, Arc)> = Vec::new();
        for terrain in &self.terrains {
            for tail in terrain.junctions() {
                let walk = |head, length| arcs.push((tail, Arc { length, head, teleport: Arc::WALK }));
                terrain.scan(terrain.cell_of(tail), walk);
            }
        }
        let mut hubs = BTreeMap::new();
        for (number, teleport) in world.teleport_list().iter().enumerate() {
            let (entrance, exit) = (node_of_end[2 * number], node_of_end[2 * number + 1]);
            let length = world.length_of(teleport);
            let mut join = |tail: u32, head: u32, boarding: bool| {
                for (direction, here, there) in [(FORWARD, tail, head), (BACKWARD, head, tail)] {
                    if let Some(port) = self.ports.get_mut(here as usize) {
                        let end = 2 * number as u32 + u32::from(here == exit);
                        let flags = Port::USABLE << direction | if boarding { Port::BOARDING } else { 0 };
                        *port = Port { length, partner: there, tag: port.tag | end | flags };
                    }
                }
                if tail.max(head) >= first_junction {
                    let (length, teleport) =
                        if boarding { (0.0, Arc::WALK) } else { (length, number as u32) };
                    arcs.push((tail, Arc { length, head, teleport }));
                }
            };
            if teleport.entrance().is_some() {
                join(entrance, exit, false);
                if teleport.is_two_way() {
                    join(exit, entrance, false);
                }
            } else {
                let new_hub = first_hub + hubs.len() as u32;
                let hub = *hubs.entry(teleport.network()).or_insert(new_hub);
                join(hub, exit, false);
                if teleport.access != Access::Anywhere {
                    join(exit, hub, true);
                }
            }
        }
        self.anywhere = hubs.get(&None).copied();
        let junctions = (first_hub - first_junction) as usize + hubs.len();
        self.graphs = [FORWARD, BACKWARD].map(|direction| {
            let directed = arcs.iter().filter_map(|&(tail, arc)| {
                let (tail, head) = if direction == FORWARD { (tail, arc.head) } else { (arc.head, tail) };
                Some((tail.checked_sub(first_junction)?, Arc { head, ..arc }))
            });
            let mut graph = Graph::new(junctions, directed);
            graph.sort_above(ARCS_AT_A_TIME);
            graph
        });
    }

    #[inline(always)]
    pub fn first_junction(&self) -> u32 {
        self.ports.len() as u32
    }

    pub fn first_hub(&self) -> u32 {
        self.terrains.last().map_or(self.first_junction(), |terrain| terrain.junctions().end)
    }

    pub fn node_count(&self) -> usize {
        self.ports.len() + self.graphs[FORWARD].tails()
    }

    #[inline]
    pub fn terrain(&self, layer: u32) -> Option<&Terrain> {
        self.terrains
            .binary_search_by_key(&layer, |terrain| terrain.layer)
            .ok()
            .map(|found| &self.terrains[found])
    }

    /// Where a node is; hubs are nowhere.
    #[inline]
    pub fn point(&self, world: &World, node: u32) -> Option<Point> {
        if let Some(port) = self.ports.get(node as usize) {
            return Some(world.teleport_list()[port.end() / 2].end(port.end() % 2));
        }
        let terrain =
            self.terrains.get(self.terrains.partition_point(|terrain| terrain.junctions().end <= node))?;
        Some(terrain.point_at(terrain.cell_of(node)))
    }

    /// Calls `found(junction, length)` for the junctions through which a point joins its map's graph.
    #[inline]
    pub fn attach(terrain: &Terrain, point: Point, mut found: impl FnMut(u32, f64)) {
        let cell = terrain.cell_at(point);
        match terrain.junction_at(cell) {
            Some(junction) => found(junction, 0.0),
            None => terrain.scan(cell, found),
        }
    }

    /// The length of a walk that needs no node, if there is one and it is shorter than `limit`.
    #[inline]
    pub fn direct(&self, world: &World, from: Point, to: Point, limit: f64) -> Option<f64> {
        let length = world.moves().distance(from, to).filter(|&length| length < limit)?;
        self.terrain(from.layer()).is_none_or(|terrain| terrain.has_plain_walk(from, to)).then_some(length)
    }
}
