//! What lies on each layer. It is dealt out once, so that no panel has to look through the whole plan.

use std::collections::{HashMap, HashSet};

use gridhop::{Leg, Teleport};

use crate::scene::{Place, Scene, Step, Stop, Unlocking};
use crate::write::layers::{Bounds, bounds_by_layer};
use crate::write::raster::Patch;
use crate::write::subject::Subject;

/// Each list keeps its order. What leads from one layer to another is on both.
#[derive(Default)]
pub(super) struct Contents<'a> {
    /// Of all that must be in sight.
    pub bounds: Option<Bounds>,
    pub jumps: Vec<Step<'a>>,
    /// In the whole plan.
    pub jump_count: usize,
    /// Those that are no jumps.
    pub legs: Vec<Leg<'a>>,
    /// The numbers of the teleports that are on, but are not taken.
    pub unused: Vec<u32>,
    pub stops: Vec<&'a Stop>,
    pub left_out: Vec<&'a Place>,
    pub unlocks: Vec<&'a Unlocking>,
    pub patches: Vec<&'a Patch>,
    pub reached: Vec<&'a (Place, f64)>,
}

/// For each of `layers`, in their order.
pub(super) fn contents_of<'a>(subject: Subject<'a>, scene: &'a Scene, layers: &[u32]) -> Vec<Contents<'a>> {
    let (plan, bounds) = (subject.plan, bounds_by_layer(subject));
    let taken: Vec<_> = plan.legs.iter().filter_map(|leg| leg.teleport()).collect();
    let empty = |layer| Contents {
        bounds: bounds.get(layer).copied(),
        jump_count: taken.len(),
        ..Contents::default()
    };
    let mut all: Vec<_> = layers.iter().map(empty).collect();
    let places: HashMap<u32, usize> = layers.iter().copied().zip(0..).collect();
    let mut deal = |[first, second]: [u32; 2], add: &dyn Fn(&mut Contents<'a>)| {
        let layers = std::iter::once(first).chain((second != first).then_some(second));
        layers.filter_map(|layer| places.get(&layer)).for_each(|&place| add(&mut all[place]));
    };

    for step in plan.steps(scene) {
        deal([step.leg.from().layer(), step.leg.to().layer()], &|on| match step.teleport {
            Some(_) => on.jumps.push(step),
            None => on.legs.push(step.leg),
        });
    }
    let taken: HashSet<_> = taken.into_iter().collect();
    let is_unused = |(number, teleport): &(usize, Teleport)| teleport.is_on() && !taken.contains(number);
    for (number, teleport) in plan.world(scene).teleports().enumerate().filter(is_unused) {
        let ends = [teleport.entrance().unwrap_or(teleport.exit()), teleport.exit()];
        deal(ends.map(|end| end.layer()), &|on| on.unused.push(number as u32));
    }
    for stop in &plan.stops {
        deal([stop.place.point.layer(); 2], &|on| on.stops.push(stop));
    }
    for place in plan.left_out() {
        deal([place.point.layer(); 2], &|on| on.left_out.push(place));
    }
    for unlock in plan.unlocks.iter().flatten() {
        deal([unlock.point.layer(); 2], &|on| on.unlocks.push(unlock));
    }
    if let Some(range) = subject.range {
        for (layer, patch) in &range.patches {
            deal([*layer; 2], &|on| on.patches.push(patch));
        }
        for target in &range.targets {
            deal([target.0.point.layer(); 2], &|on| on.reached.push(target));
        }
    }
    all
}
