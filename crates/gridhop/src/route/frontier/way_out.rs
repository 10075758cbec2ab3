//! The shortest way off the layers that have no fast travel.

use multiversion::multiversion;

use super::state::Frontier;
use super::watcher::Watcher;
use crate::geometry::{Norm, Point, with_norm};
use crate::route::index::Network;
use crate::world::World;

/// The nearest point from which waypoints can be used. No walk changes the layer, so it is a teleport's end.
#[derive(Clone, Copy)]
pub(in crate::route) struct WayOut {
    pub node: u32,
    pub point: Point,
    pub length: f64,
}

struct Lookout<'a> {
    world: &'a World,
    network: &'a Network,
    found: Option<(u32, Point)>,
}

impl Watcher for Lookout<'_> {
    const LOOKAHEAD: f64 = 1.0;

    #[inline(always)]
    fn settled(&mut self, node: u32) {
        let point = self.network.point(self.world, node);
        self.found = point.filter(|&point| self.world.has_fast_travel_from(point)).map(|point| (node, point));
    }
}

impl Frontier {
    /// Searches forward afresh from a `start` without fast travel, up to the way out but not as far as `limit`.
    pub fn find_way_out(
        &mut self,
        (world, network): (&World, &Network),
        start: Point,
        limit: f64,
    ) -> Option<WayOut> {
        let mut lookout = Lookout { world, network, found: None };
        self.reset();
        self.seed((world, network), 0, start, &mut lookout);
        with_norm!(world.norm(), norm => search(norm, self, &mut lookout, limit));
        lookout.found.map(|(node, point)| WayOut { node, point, length: self.label(network, node) })
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+lzcnt"))]
fn search(norm: impl Norm, frontier: &mut Frontier, lookout: &mut Lookout, limit: f64) {
    while lookout.found.is_none() && frontier.radius() < limit {
        frontier.step(norm, lookout.network, lookout);
    }
}
