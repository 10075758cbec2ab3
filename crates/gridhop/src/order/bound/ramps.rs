//! Moves all penalties at once, as a smooth field.
//!
//! Where a tour goes along a road and back, the best penalties fall all the way at the slope of the costs.
//! Steps at single terminals take for ever to build such a ramp. So the surpluses are fed as currents into
//! a circuit of the edges that trees have used, each as resistant as it is dear, and the penalties move by the
//! potentials. A step then changes every *slope* by a like share, in a street as between towns.

use super::circuit::Circuit;
use crate::order::model::{Edge, FORBIDDEN, Terminals};

pub(super) struct Ramps {
    /// Each terminal's node in the circuit, and last the hub's, which is the ground.
    nodes: Vec<u32>,
    /// The terminals that take part: all but the ends that are kept as leaves.
    members: Vec<u32>,
    /// In order, each with the share of the trees that it was in, of which the latest count most.
    wires: Vec<(Edge, f64)>,
    /// Added to each wire's cost, as an edge may be free.
    least_resistance: f64,
    /// A free start's edges cost nothing. Wired so, its penalty could only follow that of a neighbour.
    free_start: Option<(u32, f64)>,
    circuit: Circuit,
    potentials: Vec<f64>,
    /// For each terminal, the mean of its latest potentials.
    drift: Vec<f64>,
}

impl Ramps {
    /// `typical` is the cost of an edge of a tour, and none that matters costs more than `dearest`.
    pub fn new(terminals: &Terminals, typical: f64, dearest: f64) -> Self {
        let (start, ground) = (terminals.mates[0], terminals.len() as u32 >> u32::from(terminals.directed));
        let is_member = |terminal: u32| terminal != 0 && (terminal != start || terminals.directed);
        let node = |terminal: u32| terminal >> u32::from(terminals.directed);
        Self {
            nodes: terminals.all().map(node).chain([ground]).collect(),
            members: terminals.all().filter(|&terminal| is_member(terminal)).collect(),
            wires: Vec::new(),
            least_resistance: 0.3 * typical,
            free_start: terminals.site(start).is_none().then_some((start, dearest)),
            circuit: Circuit::new(1, std::iter::empty()),
            potentials: vec![0.0; ground as usize + 1],
            drift: vec![0.0; terminals.len()],
        }
    }

    /// Takes in some edges, each with the share of the latest trees that it was in.
    pub fn learn(&mut self, used: impl Iterator<Item = (Edge, f64)>) {
        let hub = self.drift.len() as u32;
        let takes_part = |end: &u32| *end == hub || self.members.binary_search(end).is_ok();
        self.wires.extend(used.filter(|(edge, _)| edge.cost < FORBIDDEN && edge.ends.iter().all(takes_part)));
        self.wires.sort_by_key(|&(edge, _)| edge);
        self.wires.dedup_by(|twin, kept| {
            kept.1 += if twin.0 == kept.0 { twin.1 } else { 0.0 };
            twin.0 == kept.0
        });
        self.wires.iter_mut().for_each(|(_, share)| *share /= 2.0);
    }

    /// Makes the circuit of what it has learnt, and returns the work.
    pub fn rewire(&mut self) -> u64 {
        let wires = self.wires.iter().map(|&(edge, share)| {
            let at_start = self.free_start.filter(|(start, _)| edge.ends.contains(start));
            let resistance =
                at_start.map_or(edge.cost as f64, |(_, dearest)| dearest) + self.least_resistance;
            (edge.ends.map(|end| self.nodes[end as usize]), share / resistance)
        });
        self.circuit = Circuit::new(self.potentials.len(), wires);
        self.drift.fill(0.0);
        10 * self.circuit.size() as u64
    }

    /// Moves the penalties of those members that are `chosen`, and returns the work. The tree that has this
    /// `surplus` costs `tree_cost`.
    pub fn step(
        &mut self,
        size: f64,
        (surplus, tree_cost): (&[f64], f64),
        chosen: impl Fn(u32) -> bool,
        penalties: &mut [f64],
    ) -> u64 {
        const MOMENTUM: f64 = 0.7;
        let members = || self.members.iter().filter(|&&member| chosen(member)).map(|&member| member as usize);
        self.potentials.fill(0.0);
        members().for_each(|member| self.potentials[self.nodes[member] as usize] += surplus[member]);
        self.circuit.solve(&mut self.potentials);
        let potential = |member: usize| self.potentials[self.nodes[member] as usize];
        // A ramp that is a little too steep draws a whole road's edges to its foot. Such a current is damped.
        let power: f64 = members().map(|member| potential(member) * surplus[member]).sum();
        let damping = if power > tree_cost { (tree_cost / power).sqrt() } else { 1.0 };
        for member in members() {
            let drift = &mut self.drift[member];
            *drift = MOMENTUM * *drift + (1.0 - MOMENTUM) * damping * potential(member);
            penalties[member] += size * *drift;
        }
        self.circuit.size() as u64 / 3
    }
}
