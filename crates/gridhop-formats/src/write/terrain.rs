//! What the cells of maps cost, as images.

use gridhop::{Map, World};

use super::raster::{Patch, Window};
use super::shading::Shading;

/// One for all these layers, so that a shade means the same on each. There is none unless a map has costs.
pub(super) fn terrain_shading(world: &World, layers: &[u32]) -> Option<Shading> {
    let maps = layers.iter().filter_map(|&layer| world.map(layer));
    let plain = maps.clone().any(|map| !map.has_costs()).then_some(1.0);
    let with_costs: Vec<_> = maps.filter(|map| map.has_costs()).collect();
    let costs = with_costs.iter().flat_map(|map| {
        (0..map.height()).flat_map(move |row| (0..map.width()).map(move |column| map.cost(column, row)))
    });
    (!with_costs.is_empty()).then(|| Shading::of_terrain(costs.filter(|cost| cost.is_finite()).chain(plain)))
}

/// Where cells share a pixel, it shows the middle one. A mean would be a shade that the ground does not have.
pub(super) fn terrain_patch(
    map: &Map,
    window: &Window,
    shading: &Shading,
    longest_side: usize,
    y_up: bool,
) -> Patch {
    window.patch(map, (longest_side, y_up), &shading.palette(), |columns, rows| {
        shading.pixel(map.cost(columns.start.midpoint(columns.end - 1), rows.start.midpoint(rows.end - 1)))
    })
}

/// Whether walks on a layer may pass over cells. Their paths then list each landing.
pub(super) fn has_leaps(world: &World, layer: u32) -> bool {
    world.map(layer).is_some() && world.steps().any(|(dx, dy, _)| dx.abs().max(dy.abs()) > 1)
}
