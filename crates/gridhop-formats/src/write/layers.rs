//! The layers that the picture and the page show.

use crate::names::one_line;
use crate::scene::{Plan, Scene};

/// The layers that a plan touches, in the order in which it does. One that goes nowhere shows what it left out.
pub(super) fn layers_of(plan: &Plan) -> Vec<u32> {
    let mut seen = std::collections::HashSet::new();
    let first = plan.stops.first().map(|stop| &stop.place).or(plan.left_out().first());
    let first = first.map_or(0, |place| place.point.layer());
    std::iter::once(first)
        .chain(plan.legs.iter().map(|leg| leg.to().layer()))
        .filter(|&layer| seen.insert(layer))
        .collect()
}

pub(super) fn layer_title(scene: &Scene, layer: u32) -> String {
    if layer == 0 { "unnamed layer".into() } else { one_line(&scene.layer_name(layer)) }
}
