use super::grid::Grid;
use super::layout::{Address, spot_of};
use super::open_ground::OpenPoints;
use crate::geometry::Point;
use crate::world::World;

/// The points that a search looks out for, under their places in a list.
#[derive(Default)]
pub(in crate::route) struct Goals {
    /// In order.
    pub(super) on_maps: Vec<(Address, u32)>,
    pub(super) on_open_ground: OpenPoints,
    pub(super) count: usize,
}

impl Goals {
    /// Keeps the memory of those on maps.
    pub fn set(&mut self, world: &World, grid: &Grid, points: &[Point]) {
        let on_maps = (0..)
            .zip(points)
            .filter_map(|(id, &point)| Some((grid.layout.address(spot_of(world, point)?), id)));
        self.on_maps.clear();
        self.on_maps.extend(on_maps);
        self.on_maps.sort_unstable();
        if self.on_maps.len() < points.len() || !self.on_open_ground.is_empty() {
            self.on_open_ground = OpenPoints::new(world, points);
        }
        self.count = points.len();
    }

    /// Those on maps from an address on.
    #[inline]
    pub(super) fn starting_at(&self, address: Address) -> &[(Address, u32)] {
        &self.on_maps[self.on_maps.partition_point(|goal| goal.0 < address)..]
    }
}
