use super::gates::Gates;
use super::layout::{Layout, Spot};
use crate::ground::Steps;
use crate::world::World;

/// What every search of the cells reads besides the world. It takes nothing for each cell, and outlasts all changes.
pub(in crate::route) struct Grid {
    pub(super) steps: Steps,
    /// As [`Steps::lower_bounds`] gives them.
    pub(super) lower_bounds: [[f64; 2]; 4],
    pub(super) layout: Layout,
    pub(super) gates: Gates,
    /// No step into any cell is shorter.
    pub(super) least_step: f64,
}

impl Grid {
    /// O(n log n) for `n` teleports.
    pub fn new(world: &World) -> Self {
        let layout = Layout::new(world);
        let gates = Gates::new(world, &layout);
        let steps = world.steps_on_maps();
        let mut grid =
            Self { lower_bounds: steps.lower_bounds(), steps, layout, gates, least_step: f64::MAX };
        world.maps().for_each(|(_, map)| grid.allow_for(world, map.least_cost));
        grid
    }

    /// To be called for each cost that a cell is given.
    pub fn allow_for(&mut self, world: &World, cost: f64) {
        self.least_step = self.least_step.min(self.steps.least_distance() * world.units.pace * cost);
    }

    pub fn has_teleport_at(&self, spot: Spot) -> bool {
        self.gates.at(self.layout.address(spot)).is_some()
    }
}
