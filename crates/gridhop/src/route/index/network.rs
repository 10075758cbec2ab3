//! The points that matter in a world, indexed for searching.
//!
//! A *node* is a *port* or a *junction*. A port is a teleport's end on open ground; walks between
//! ports are never stored, but found in a k-d tree. A junction has stored *hops*: it is a corner or a
//! teleport's end on a map, or a *hub*, which stands for a station network or for "anywhere".
//! Ports are numbered by their slots in the forest, and junctions after them.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Graph, Hop, WALK};
use crate::geometry::{Forest, Item, Point};
use crate::ground::Grounds;
use crate::world::{TeleportKind, World};

/// Searches from the start follow teleports; searches from the goal go against them.
pub(in crate::route) const FORWARD: usize = 0;
pub(in crate::route) const BACKWARD: usize = 1;

/// A junction's hops are relaxed this many at a time, so that a huge hub costs only what is used.
pub(in crate::route) const HOPS_AT_A_TIME: usize = 64;

#[derive(Clone, Copy, Default)]
pub(in crate::route) struct Port {
    length: f64,
    /// The teleport's other end, or its hub.
    partner: u32,
    /// Its [`End`], under the flags.
    tag: u32,
}

impl Port {
    /// Shifted left by a direction: the teleport can be followed from here in that direction.
    const USABLE: u32 = 1 << 30;
    /// Following it forward is free, as stations charge on arrival.
    const BOARDING: u32 = 1 << 29;
    /// The teleport is switched off.
    const OFF: u32 = 1 << 28;

    /// The node that this port's teleport leads to, and the length.
    #[inline(always)]
    pub fn jump(&self, direction: usize) -> Option<(u32, f64)> {
        let free = direction == FORWARD && self.tag & Self::BOARDING != 0;
        let usable = Self::USABLE << direction;
        (self.tag & (usable | Self::OFF) == usable)
            .then_some((self.partner, if free { 0.0 } else { self.length }))
    }

    /// It only marks a destination, and has no [`End`].
    fn is_sink(&self) -> bool {
        self.tag == 0
    }

    fn end(&self) -> End {
        End(self.tag & (Self::OFF - 1))
    }

    pub fn teleport(&self) -> u32 {
        self.end().teleport() as u32
    }
}

/// One end of a teleport. Side 0 is the entrance, and side 1 the exit.
#[derive(Clone, Copy)]
struct End(u32);

impl End {
    fn new(teleport: usize, side: usize) -> Self {
        Self((2 * teleport + side) as u32)
    }

    fn teleport(self) -> usize {
        self.0 as usize / 2
    }

    fn side(self) -> usize {
        self.0 as usize % 2
    }
}

pub(in crate::route) struct Network {
    pub forest: Forest,
    pub ports: Vec<Port>,
    pub grounds: Grounds,
    /// The junctions' hops, in each direction. Tails count from the first junction; heads are nodes.
    pub graphs: [Graph; 2],
    /// The node from which every waypoint is one hop away.
    pub anywhere: Option<u32>,
    /// The port at each teleport's exit, once one has been switched.
    exit_ports: Vec<u32>,
}

impl Network {
    /// Also makes a node of each of `sinks`, and returns those. O(n log n + cells).
    ///
    /// Teleports that are off count as on, until [`switch`](Self::switch) is called for them.
    pub fn new(world: &World, sinks: &[Point]) -> (Self, Vec<u32>) {
        let (teleports, moves) = (world.teleport_list(), world.moves());
        // The sinks are numbered after the ends.
        let end_count = End::new(teleports.len(), 0).0 as usize;
        let point_of = |end: u32| match teleports.get(End(end).teleport()) {
            Some(teleport) => teleport.end(End(end).side()),
            None => sinks[end as usize - end_count],
        };
        let ends = (0..(end_count + sinks.len()) as u32).filter(|&end| {
            End(end).side() == 1 || teleports.get(End(end).teleport()).is_none_or(|t| t.entrance().is_some())
        });
        let grounds = Grounds::new(
            moves,
            world.units.pace,
            world.cuts_corners(),
            world.maps(),
            ends.clone().map(point_of),
        );

        let (mut on_open_ground, mut on_maps) = (Vec::with_capacity(end_count + sinks.len()), Vec::new());
        for end in ends {
            let point = point_of(end);
            match grounds.under(point).junction_at(point) {
                Some(junction) => on_maps.push((end, junction)),
                None => on_open_ground.push(Item { at: moves.project(point), id: end }),
            }
        }
        let (forest, ends_by_slot) = Forest::new(on_open_ground, |end| moves.zone(point_of(end)));
        let ports = vec![Port::default(); ends_by_slot.len()];
        let mut network = Self {
            forest,
            ports,
            grounds,
            graphs: Default::default(),
            anywhere: None,
            exit_ports: Vec::new(),
        };

        let mut node_of_end = vec![0; end_count + sinks.len()];
        for (slot, end) in ends_by_slot.into_iter().enumerate().filter(|&(_, end)| end != Forest::UNUSED) {
            node_of_end[end as usize] = slot as u32;
        }
        for (end, junction) in on_maps {
            node_of_end[end as usize] = network.first_junction() + junction;
        }
        network.connect(world, &node_of_end);
        (network, node_of_end.split_off(end_count))
    }

    fn connect(&mut self, world: &World, node_of_end: &[u32]) {
        let (first_junction, first_hub) = (self.first_junction(), self.first_hub());
        let mut hops: Vec<(u32, Hop)> = Vec::new();
        self.grounds.for_each_walk(|from, to, length| {
            hops.push((first_junction + from, Hop { length, head: first_junction + to, teleport: WALK }));
        });
        let mut hubs = BTreeMap::new();
        for (number, teleport) in world.teleport_list().iter().enumerate() {
            let [entrance, exit] = [0, 1].map(|side| node_of_end[End::new(number, side).0 as usize]);
            let length = world.length_of(teleport);
            let mut join = |tail: u32, head: u32, boarding: bool| {
                for (direction, here, there) in [(FORWARD, tail, head), (BACKWARD, head, tail)] {
                    if let Some(port) = self.ports.get_mut(here as usize) {
                        let end = End::new(number, usize::from(here == exit)).0;
                        let flags = Port::USABLE << direction | if boarding { Port::BOARDING } else { 0 };
                        *port = Port { length, partner: there, tag: port.tag | end | flags };
                    }
                }
                if tail.max(head) >= first_junction {
                    let (length, teleport) = if boarding { (0.0, WALK) } else { (length, number as u32) };
                    hops.push((tail, Hop { length, head, teleport }));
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
                if teleport.kind() == TeleportKind::Station {
                    join(exit, hub, true);
                }
            }
        }
        self.anywhere = hubs.get(&None).copied();
        let junctions = (first_hub - first_junction) as usize + hubs.len();
        self.graphs = [FORWARD, BACKWARD].map(|direction| {
            let directed = hops.iter().filter_map(|&(tail, hop)| {
                let (tail, head) = if direction == FORWARD { (tail, hop.head) } else { (hop.head, tail) };
                Some((tail.checked_sub(first_junction)?, Hop { head, ..hop }))
            });
            let mut graph = Graph::new(junctions, directed);
            graph.sort_above(HOPS_AT_A_TIME);
            graph
        });
    }

    /// Follows the switching of some teleports, in a world without maps. The first takes O(ports), and each other O(1).
    /// Then the hops of their hubs are sorted again.
    pub fn switch(&mut self, world: &World, numbers: impl Iterator<Item = usize>) {
        let mut hubs = BTreeSet::new();
        for number in numbers {
            if self.exit_ports.is_empty() {
                self.exit_ports = vec![0; world.teleports().len()];
                for (slot, port) in (0..).zip(&self.ports).filter(|(_, port)| port.end().side() == 1) {
                    self.exit_ports[port.end().teleport()] = slot;
                }
            }
            let (exit, is_on) = (self.exit_ports[number], world.teleport_list()[number].is_on());
            for node in [exit, self.ports[exit as usize].partner] {
                match self.ports.get_mut(node as usize) {
                    Some(port) => port.tag = port.tag & !Port::OFF | if is_on { 0 } else { Port::OFF },
                    None => _ = hubs.insert(node - self.first_junction()),
                }
            }
        }
        for (hub, direction) in hubs.into_iter().flat_map(|hub| [(hub, FORWARD), (hub, BACKWARD)]) {
            // The hop from a hub is the jump to it, in the other direction.
            let length = |port: u32| {
                self.ports[port as usize].jump(1 - direction).map_or(f64::INFINITY, |jump| jump.1)
            };
            self.graphs[direction].set_lengths(hub, length);
        }
    }

    /// The same for all that are off.
    pub fn switch_off(&mut self, world: &World) {
        self.switch(
            world,
            (0..world.teleports().len()).filter(|&number| !world.teleport_list()[number].is_on()),
        );
    }

    #[inline(always)]
    pub fn first_junction(&self) -> u32 {
        self.ports.len() as u32
    }

    pub fn first_hub(&self) -> u32 {
        self.first_junction() + self.grounds.junction_count()
    }

    pub fn node_count(&self) -> usize {
        self.ports.len() + self.graphs[FORWARD].tails()
    }

    /// The other end of a link between two ports, and any other node itself.
    #[inline(always)]
    pub fn mirror(&self, node: u32) -> u32 {
        let port = self
            .ports
            .get(node as usize)
            .filter(|port| !port.is_sink() && port.partner < self.first_junction());
        port.map_or(node, |port| port.partner)
    }

    /// The hub of the waypoints, if there is one and it can be entered from `point`.
    #[inline]
    pub fn fast_travel_from(&self, world: &World, point: Point) -> Option<u32> {
        self.anywhere.filter(|_| world.has_fast_travel_from(point))
    }

    /// Whether there are waypoints that can be used only after leaving the layer of `point`.
    #[inline]
    pub fn withholds_fast_travel(&self, world: &World, point: Point) -> bool {
        self.anywhere.is_some() && !world.has_fast_travel_from(point)
    }

    /// Where a node is. Hubs are nowhere, and the points of sinks on open ground are not kept.
    #[inline]
    pub fn point(&self, world: &World, node: u32) -> Option<Point> {
        match self.ports.get(node as usize) {
            Some(port) if port.is_sink() => None,
            Some(port) => Some(world.teleport_list()[port.end().teleport()].end(port.end().side())),
            None => self.grounds.point(node - self.first_junction()),
        }
    }

    /// Calls `found(node, length)` for the junctions that a walk from `point` can meet first.
    #[inline(always)]
    pub fn junctions_near(&self, point: Point, mut found: impl FnMut(u32, f64)) {
        let first = self.first_junction();
        self.grounds.under(point).junctions_near(point, |junction, length| found(first + junction, length));
    }
}
