//! How nodes got their labels, and the way back to a seed.

use super::Frontier;
use crate::route::graph::Arc;
use crate::route::network::Network;
use crate::route::trail::Trail;

/// How a node got its label: a kind in the top two bits, and a number.
#[derive(Clone, Copy, Default)]
pub(super) struct Via(u32);

impl Via {
    pub const WAVE: u32 = 0;
    pub const PORT: u32 = 1;
    pub const ARC: u32 = 2;
    pub const SEED: u32 = 3;

    #[inline(always)]
    pub fn new(kind: u32, number: u32) -> Self {
        Self(kind << 30 | number)
    }

    #[inline(always)]
    pub fn kind(self) -> u32 {
        self.0 >> 30
    }

    pub fn number(self) -> u32 {
        self.0 & ((1 << 30) - 1)
    }
}

/// The step before a node on its best way from the seeds.
#[derive(Clone, Copy)]
pub(in crate::route) enum Before {
    Seed(u32),
    Node { node: u32, teleport: u32 },
}

impl Frontier {
    pub fn before(&self, network: &Network, node: u32) -> Before {
        let (_, via) = self.state(network, node).expect("a node on a route has a label");
        match via.kind() {
            Via::WAVE => self.before_wave(via.number()),
            Via::PORT => {
                Before::Node { node: via.number(), teleport: network.ports[via.number() as usize].teleport() }
            }
            Via::ARC => {
                let (graph, arc) = (&network.graphs[self.direction], via.number() as usize);
                Before::Node {
                    node: network.first_junction() + graph.tail_of(arc),
                    teleport: graph.arcs[arc].teleport,
                }
            }
            _ => Before::Seed(via.number()),
        }
    }

    /// Fills `trail` with the way from a seed to the step `last`.
    pub fn retrace(&self, network: &Network, mut last: Before, trail: &mut Trail) {
        trail.clear();
        while let Before::Node { node, .. } = last {
            last = self.before(network, node);
            trail.push((node, if let Before::Node { teleport, .. } = last { teleport } else { Arc::WALK }));
        }
        trail.reverse();
    }

    pub fn before_wave(&self, wave: u32) -> Before {
        let source = self.waves[wave as usize].source;
        match source.kind() {
            Via::SEED => Before::Seed(source.number()),
            _ => Before::Node { node: source.number(), teleport: Arc::WALK },
        }
    }
}
