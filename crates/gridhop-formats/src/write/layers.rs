//! The layers that the picture and the page show, and how much of each.

use gridhop::Point;

use super::subject::Subject;
use crate::names::one_line;
use crate::scene::Scene;

/// The layers that a plan touches, in the order in which it does. One that goes nowhere shows what it left out.
pub(super) fn layers_of(subject @ Subject { plan, .. }: Subject) -> Vec<u32> {
    let mut seen = std::collections::HashSet::new();
    let first = plan.stops.first().map(|stop| &stop.place).or(plan.left_out().first());
    let first = first.map_or(0, |place| place.point.layer());
    std::iter::once(first)
        .chain(plan.legs.iter().map(|leg| leg.to().layer()))
        .chain(subject.points().map(|point| point.layer()))
        .filter(|&layer| seen.insert(layer))
        .collect()
}

/// The least x and y, and the greatest.
pub(super) type Bounds = ([f64; 2], [f64; 2]);

pub(super) fn bounds(points: impl Iterator<Item = Point>) -> Option<Bounds> {
    points.map(|point| ([point.x(), point.y()], [point.x(), point.y()])).reduce(|(low, high), (at, _)| {
        ([0, 1].map(|axis| low[axis].min(at[axis])), [0, 1].map(|axis| high[axis].max(at[axis])))
    })
}

pub(super) fn layer_title(scene: &Scene, layer: u32) -> String {
    if layer == 0 { "unnamed layer".into() } else { one_line(&scene.layer_name(layer)) }
}
