//! What a page shows of a range.

use serde::Serialize;

use super::point::PagePoint;
use crate::figures::cost_in_words;
use crate::names::one_line;
use crate::scene::Scene;
use crate::write::range::Range;
use crate::write::raster::Patch;
use crate::write::shading::Shade;

#[derive(Serialize)]
pub(super) struct RangeView {
    key: Vec<Shade>,
    /// Each with its layer's place.
    patches: Vec<(usize, Patch)>,
    targets: Vec<Reached>,
}

#[derive(Serialize)]
struct Reached {
    name: String,
    label: String,
    cost: String,
    /// A place in the key.
    shade: usize,
    at: PagePoint,
}

impl RangeView {
    pub fn new(range: &Range, scene: &Scene, place_of: impl Fn(u32) -> usize) -> Self {
        let targets = range.targets.iter().map(|(place, cost)| Reached {
            name: one_line(&place.name),
            label: scene.label_of(place),
            cost: cost_in_words(*cost, scene.has_clock()),
            shade: range.shading.band(*cost),
            at: PagePoint::new(place.point, place_of(place.point.layer())),
        });
        Self {
            key: range.key(),
            patches: range.patches.iter().map(|(layer, patch)| (place_of(*layer), patch.clone())).collect(),
            targets: targets.collect(),
        }
    }
}
