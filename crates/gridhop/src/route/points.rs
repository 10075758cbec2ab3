//! The search of the points that matter, with all that it has built for a world.

use super::engines::Engines;
use super::index::{Components, Index, Network};
use crate::world::World;

pub(super) struct Points {
    pub network: Network,
    components: Components,
    pub engines: Engines,
}

impl Points {
    /// O(n log n) for `n` teleports, plus O(cells). Beside maps, every teleport must be on.
    pub fn new(world: &World) -> Self {
        let (mut network, _) = Network::new(world, &[]);
        // Components count every teleport as on, so that switching one leaves them true.
        let components = Components::new(&network);
        network.switch_off(world);
        let engines = Engines::new(&Index { world, network: &network, components: &components });
        Self { network, components, engines }
    }

    #[inline(always)]
    pub fn index<'a>(&'a self, world: &'a World) -> Index<'a> {
        Index { world, network: &self.network, components: &self.components }
    }

    /// Follows the switching of a teleport, in a world without maps.
    pub fn switch(&mut self, world: &World, number: usize) {
        self.network.switch(world, std::iter::once(number));
        self.engines.switch(&Index { world, network: &self.network, components: &self.components });
    }
}
