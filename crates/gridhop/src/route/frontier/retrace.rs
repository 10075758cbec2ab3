//! The way back from a node to a seed.

use super::state::Frontier;
use super::wave::Via;
use crate::route::index::{Network, Trail, WALK};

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
            Via::HOP => {
                let (graph, hop) = (&network.graphs[self.direction], via.number() as usize);
                Before::Node {
                    node: network.first_junction() + graph.tail_of(hop),
                    teleport: graph.hops[hop].teleport,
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
            trail.push((node, if let Before::Node { teleport, .. } = last { teleport } else { WALK }));
        }
        trail.reverse();
    }

    pub fn before_wave(&self, wave: u32) -> Before {
        let source = self.waves[wave as usize].source;
        match source.kind() {
            Via::SEED => Before::Seed(source.number()),
            _ => Before::Node { node: source.number(), teleport: WALK },
        }
    }
}
