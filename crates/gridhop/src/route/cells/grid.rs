use super::layout::{Layout, Spot};
use super::pads::Pads;
use crate::ground::Steps;
use crate::limits;
use crate::world::World;

/// What every search of the cells reads besides the world. It takes nothing for each cell, and outlasts all changes.
pub(in crate::route) struct Grid {
    pub(super) steps: Steps,
    /// As [`Steps::lower_bounds`] gives them.
    pub(super) lower_bounds: [[f64; 2]; 4],
    /// For each set of legal steps to neighbours, the lengths to three rows of four cells; infinity where there is none.
    pub(super) lengths: Box<[[[f64; 4]; 3]; 256]>,
    /// Whether every step into every cell has a whole length.
    pub(super) is_whole: bool,
    pub(super) layout: Layout,
    pub(super) pads: Pads,
    /// No step into any cell is shorter.
    pub(super) least_step: f64,
}

impl Grid {
    /// O(n log n) for `n` teleports.
    pub fn new(world: &World) -> Self {
        let (steps, layout) = (world.steps_on_maps(), Layout::new(world));
        let mut lengths = Box::new([[[f64::INFINITY; 4]; 3]; 256]);
        for (step, &([dx, dy], distance)) in steps.list.iter().enumerate().filter(|_| steps.legal.is_some()) {
            for (_, rows) in lengths.iter_mut().enumerate().filter(|(legal, _)| legal >> step & 1 == 1) {
                rows[(dy + 1) as usize][(dx + 1) as usize] = distance * world.units.pace;
            }
        }
        let least_cost = world.maps().map(|(_, map)| map.least_cost).fold(limits::COST, f64::min);
        Self {
            lower_bounds: steps.lower_bounds(),
            lengths,
            is_whole: steps.list.iter().all(|step| step.1.trunc() == step.1)
                && world.maps().all(|(_, map)| map.has_whole_costs()),
            pads: Pads::new(world, &layout),
            layout,
            least_step: steps.least_distance() * world.units.pace * least_cost,
            steps,
        }
    }

    /// To be called for each cost that a cell is given.
    pub fn allow_for(&mut self, world: &World, cost: f64) {
        self.least_step = self.least_step.min(self.steps.least_distance() * world.units.pace * cost);
        self.is_whole &= cost.trunc() == cost;
    }

    pub fn has_teleport_at(&self, spot: Spot) -> bool {
        self.pads.at(self.layout.address(spot)).is_some()
    }
}
