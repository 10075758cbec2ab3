//! The layers that the picture and the page show, and how much of each.

use std::collections::{HashMap, HashSet};

use gridhop::Point;

use super::subject::Subject;
use crate::names::one_line;
use crate::scene::Scene;

/// The layers that a plan touches, in the order in which it does. One that goes nowhere shows what it left out.
pub(super) fn layers_of(subject @ Subject { plan, .. }: Subject) -> Vec<u32> {
    let mut seen = HashSet::new();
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

/// The bounds of `point`, and of what is `known` so far.
pub(super) fn widened(known: Option<Bounds>, point: Point) -> Option<Bounds> {
    let at = [point.x(), point.y()];
    let (low, high) = known.unwrap_or((at, at));
    Some(([0, 1].map(|axis| low[axis].min(at[axis])), [0, 1].map(|axis| high[axis].max(at[axis]))))
}

/// Of all that must be in sight.
pub(super) fn bounds_by_layer(subject: Subject) -> HashMap<u32, Bounds> {
    let mut all = HashMap::new();
    for point in subject.points() {
        all.extend(widened(all.get(&point.layer()).copied(), point).map(|bounds| (point.layer(), bounds)));
    }
    all
}

pub(super) fn layer_title(scene: &Scene, layer: u32) -> String {
    if layer == 0 { "unnamed layer".into() } else { one_line(&scene.layer_name(layer)) }
}
