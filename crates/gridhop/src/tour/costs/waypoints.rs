use std::collections::HashSet;

use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::route::Planner;

/// For each site, the length of the best way there that begins with a waypoint.
pub(super) fn lengths_by_waypoint(
    planner: &Planner,
    sites: &[Point],
    options: &mut BatchOptions,
) -> Result<Vec<f64>, Error> {
    // From a layer that nothing is on, only the waypoints lead anywhere.
    let world = planner.world();
    let ends = world.teleports().flat_map(|teleport| [teleport.end(0), teleport.end(1)]);
    let in_use: HashSet<_> = sites
        .iter()
        .copied()
        .chain(ends)
        .map(|point| point.layer())
        .chain(world.maps().map(|(layer, _)| layer))
        .chain(world.layers_without_fast_travel())
        .collect();
    let nowhere = (0..).find(|layer| !in_use.contains(layer)).expect("there are more layers than points");
    planner.lengths(&[Point::default().on_layer(nowhere)], sites, options)
}
