//! What a page shows behind a plan: walls and teleports.

use std::collections::HashMap;

use gridhop::{Point, World};
use serde::Serialize;

use crate::scene::Scene;
use crate::write::json::Number;
use crate::write::layers::layer_title;
use crate::write::walls::{Walls, wall_image, wall_tiles};

/// Past this many teleports, the page shows an even sample of them behind the route.
const BACKGROUND_TELEPORTS: usize = 50_000;

#[derive(Serialize)]
pub struct LayerView {
    /// Its number in the scene.
    id: u32,
    name: String,
    walls: Option<Walls>,
    tiles: Vec<Walls>,
    /// x and y of each teleport's end.
    ends: Vec<Number>,
    /// x1, y1, x2 and y2 of each link within the layer.
    links: Vec<Number>,
}

/// Every layer that the scene knows so far, each at the place of its number.
pub fn layer_views(scene: &Scene) -> Vec<LayerView> {
    LayerView::of_layers(scene, scene.world(), &Vec::from_iter(0..scene.layer_count()))
}

/// The same with only their names, to go with each of many plans.
pub fn bare_layer_views(scene: &Scene) -> Vec<LayerView> {
    (0..scene.layer_count()).map(|id| LayerView::bare(scene, id)).collect()
}

impl LayerView {
    fn bare(scene: &Scene, id: u32) -> Self {
        let (walls, tiles, ends, links) = Default::default();
        Self { id, name: layer_title(scene, id), walls, tiles, ends, links }
    }

    pub(super) fn of_layers(scene: &Scene, world: &World, numbers: &[u32]) -> Vec<Self> {
        let layer = |&id: &u32| Self {
            walls: world
                .map(id)
                .map(|map| (map.origin(), [map.width(), map.height()], wall_image(map, scene.y_up()))),
            tiles: world.map(id).map_or_else(Vec::new, |map| wall_tiles(map, scene.y_up())),
            ..Self::bare(scene, id)
        };
        let mut layers: Vec<_> = numbers.iter().map(layer).collect();
        let places: HashMap<u32, usize> = numbers.iter().copied().zip(0..).collect();
        let xy = |point: Point| [Number(point.x()), Number(point.y())];
        for teleport in
            world.teleports().step_by(world.teleports().len().div_ceil(BACKGROUND_TELEPORTS).max(1))
        {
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
