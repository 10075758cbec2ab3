//! Which parts of a world are joined at all, so that most hopeless queries need no search.

use super::graph::WALK;
use super::network::{FORWARD, Network};
use crate::geometry::Point;
use crate::lanes::LANES;
use crate::union_find::UnionFind;
use crate::world::World;

/// A *component* is a part within which one can walk anywhere; a hub is one too. An *island* is a set of
/// components that teleports join, whichever way they lead.
pub(in crate::route) struct Components {
    /// For each tree, and then for each junction.
    component_of: Vec<u32>,
    island_of: Vec<u32>,
    /// For each component, whether a teleport leaves it for another, and whether one arrives from another.
    doors: Vec<[bool; 2]>,
}

impl Components {
    pub fn new(network: &Network) -> Self {
        let (graph, first_junction) = (&network.graphs[FORWARD], network.first_junction());
        let junction_hops = graph.all().map(|(tail, hop)| (first_junction + tail, hop));
        let mut joined = UnionFind::new(network.forest.trees.len() + graph.tails());
        for (tail, hop) in junction_hops.clone() {
            if hop.teleport == WALK && hop.head < network.first_hub() {
                joined.join(Self::entry(network, tail), Self::entry(network, hop.head));
            }
        }
        let (component_of, count) = joined.into_labels();
        let (mut islands, mut doors) = (UnionFind::new(count), vec![[false; 2]; count]);
        let port_hops =
            (0..).zip(&network.ports).filter_map(|(tail, port)| Some((tail, port.jump(FORWARD)?.0)));
        if count > 1 {
            for (tail, head) in port_hops.chain(junction_hops.map(|(tail, hop)| (tail, hop.head))) {
                let [from, to] = [tail, head].map(|node| component_of[Self::entry(network, node) as usize]);
                if from != to {
                    islands.join(from, to);
                    (doors[from as usize][0], doors[to as usize][1]) = (true, true);
                }
            }
        }
        Self { component_of, island_of: islands.into_labels().0, doors }
    }

    /// A node's place in `component_of`.
    fn entry(network: &Network, node: u32) -> u32 {
        match node.checked_sub(network.first_junction()) {
            Some(junction) => network.forest.trees.len() as u32 + junction,
            None => network.forest.tree_of_leaf(node as usize / LANES) as u32,
        }
    }

    fn of_node(&self, network: &Network, node: u32) -> usize {
        self.component_of[Self::entry(network, node) as usize] as usize
    }

    /// Some node that a walk joins to `point`, if there is one.
    fn node_near(world: &World, network: &Network, point: Point) -> Option<u32> {
        let tree = network.forest.tree_of_zone(world.moves().zone(point));
        let mut node = tree.map(|tree| network.forest.trees[tree].first_slot());
        network.junctions_near(point, |junction, _| node = Some(junction));
        node
    }

    /// False only if no route through any node leads from `start` to `goal`.
    pub fn may_join(&self, world: &World, network: &Network, start: Point, goal: Point) -> bool {
        let near = |point: Point| Self::node_near(world, network, point);
        self.doors.len() <= 1 || self.may_join_nodes(network, near(start), near(goal))
    }

    /// The same, given a node in the component of each, where it has one.
    pub fn may_join_nodes(&self, network: &Network, start: Option<u32>, goal: Option<u32>) -> bool {
        let Some(goal) = goal.map(|node| self.of_node(network, node)) else { return false };
        start.into_iter().chain(network.anywhere).map(|node| self.of_node(network, node)).any(|start| {
            start == goal
                || self.doors[start][0]
                    && self.doors[goal][1]
                    && self.island_of[start] == self.island_of[goal]
        })
    }
}
