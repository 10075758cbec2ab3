//! What a page shows behind a plan: terrain, walls and teleports.

use std::collections::HashMap;

use gridhop::{Map, Point, World};
use serde::Serialize;

use crate::scene::Scene;
use crate::write::json::Number;
use crate::write::layers::{Bounds, bounds_by_layer, layer_title};
use crate::write::raster::{Patch, Window};
use crate::write::shading::{Shade, Shading};
use crate::write::subject::Subject;
use crate::write::terrain::{terrain_patch, terrain_shading};
use crate::write::walls::{LONGEST_SIDE, wall_patch, wall_tiles};

/// Past this many teleports, the page shows an even sample of them behind the route.
const BACKGROUND_TELEPORTS: usize = 50_000;
const SIDE_IN_A_FILE: usize = 1024;

#[derive(Serialize)]
pub struct LayerView {
    /// Its number in the scene.
    id: u32,
    name: String,
    walls: Option<Patch>,
    tiles: Vec<Patch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<Terrain>,
    /// x and y of each teleport's end.
    ends: Vec<Number>,
    /// x1, y1, x2 and y2 of each link within the layer.
    links: Vec<Number>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Terrain {
    /// The same for each layer of a page.
    key: Vec<Shade>,
    whole: Patch,
    /// Where `whole` is scaled down, the ground around the plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    close_up: Option<Patch>,
}

impl Terrain {
    /// `side` is the longest of an image, and `plan` the bounds of what is shown on the map.
    fn new(map: &Map, shading: &Shading, side: usize, plan: Option<&Bounds>, y_up: bool) -> Self {
        const MARGIN: f64 = 64.0;
        let patch = |window: &Window| terrain_patch(map, window, shading, side, y_up);
        let around = plan
            .map(|(low, high)| Window::between(map, low.map(|at| at - MARGIN), high.map(|at| at + MARGIN)));
        let is_sharper = |window: &Window| {
            let mut sides = window.size().into_iter().zip([map.width(), map.height()]);
            sides.any(|(part, whole)| 4 * part.max(side) <= 3 * whole || (part <= side && whole > side))
        };
        Self {
            key: shading.key(),
            whole: patch(&Window::whole(map)),
            close_up: around.filter(is_sharper).as_ref().map(patch),
        }
    }
}

/// Every layer that the scene knows so far, each at the place of its number.
pub fn layer_views(scene: &Scene) -> Vec<LayerView> {
    LayerView::of_layers(scene, scene.world(), &Vec::from_iter(0..scene.layer_count()), None)
}

/// The same with only their names, to go with each of many plans.
pub fn bare_layer_views(scene: &Scene) -> Vec<LayerView> {
    (0..scene.layer_count()).map(|id| LayerView::bare(scene, id)).collect()
}

impl LayerView {
    fn bare(scene: &Scene, id: u32) -> Self {
        let (walls, tiles, terrain, ends, links) = Default::default();
        Self { id, name: layer_title(scene, id), walls, tiles, terrain, ends, links }
    }

    pub(super) fn of_layers(
        scene: &Scene,
        world: &World,
        numbers: &[u32],
        subject: Option<Subject>,
    ) -> Vec<Self> {
        // A page for one subject is a file, and should be small. Without one, any part may be looked at closely.
        let side = if subject.is_some() { SIDE_IN_A_FILE } else { LONGEST_SIDE };
        let bounds = subject.map(bounds_by_layer).unwrap_or_default();
        let (shading, y_up) = (terrain_shading(world, numbers), scene.y_up());
        let layer = |&id: &u32| Self {
            walls: world.map(id).map(|map| wall_patch(map, &Window::whole(map), LONGEST_SIDE, y_up)),
            tiles: world.map(id).map_or_else(Vec::new, |map| wall_tiles(map, y_up)),
            terrain: (world.map(id).filter(|map| map.has_costs()).zip(shading.as_ref()))
                .map(|(map, shading)| Terrain::new(map, shading, side, bounds.get(&id), y_up)),
            ..Self::bare(scene, id)
        };
        let mut layers: Vec<_> = numbers.iter().map(layer).collect();
        let places: HashMap<u32, usize> = numbers.iter().copied().zip(0..).collect();
        let xy = |point: Point| [Number(point.x()), Number(point.y())];
        let stride = world.teleports().len().div_ceil(BACKGROUND_TELEPORTS).max(1);
        for teleport in world.teleports().step_by(stride).filter(|teleport| teleport.is_on()) {
            let (entrance, exit) = (teleport.entrance(), teleport.exit());
            for end in entrance.into_iter().chain([exit]) {
                if let Some(&place) = places.get(&end.layer()) {
                    layers[place].ends.extend(xy(end));
                }
            }
            if let Some((entrance, &place)) =
                entrance.filter(|end| end.layer() == exit.layer()).zip(places.get(&exit.layer()))
            {
                layers[place].links.extend([xy(entrance), xy(exit)].concat());
            }
        }
        layers
    }
}
