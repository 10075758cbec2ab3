//! A plan as one self-contained page. The plan goes in as JSON, and the page's script shows it as text.

use std::collections::HashMap;

use gridhop::{LegKind, Point, World};
use serde::Serialize;

use super::json::Number;
use super::layers::{layer_title, layers_of};
use super::walls::wall_image;
use super::words::{describe, stop_label, title, totals, unlock_notes, verdict};
use crate::figures::cost_in_words;
use crate::names::one_line;
use crate::scene::{Plan, Role, Scene};

/// Past this many teleports, the page shows an even sample of them behind the route.
const BACKGROUND_TELEPORTS: usize = 50_000;

/// Coordinates, and the layer's place in [`Data::layers`].
type PagePoint = (Number, Number, usize);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    title: String,
    summary: Vec<String>,
    y_up: bool,
    layers: Vec<Layer>,
    legs: Vec<PageLeg>,
    stops: Vec<PageStop>,
    /// What is unlocked at the start, in words.
    start_notes: String,
    /// Where something is unlocked, and whether that takes a detour.
    unlocks: Vec<(PagePoint, bool)>,
    left_out: Vec<LeftOut>,
}

/// A target that is not visited. It keeps its tick, as another plan may visit it.
#[derive(Serialize)]
struct LeftOut {
    name: String,
    label: String,
    row: usize,
    /// Unless the tour does not touch its layer.
    at: Option<PagePoint>,
}

#[derive(Serialize)]
struct Layer {
    name: String,
    /// The map's origin, its size, and its image.
    walls: Option<((i64, i64), [usize; 2], String)>,
    /// x and y of each teleport's end.
    ends: Vec<Number>,
    /// x1, y1, x2 and y2 of each link within the layer.
    links: Vec<Number>,
}

#[derive(Serialize)]
struct PageLeg {
    text: String,
    cost: String,
    total: String,
    jump: bool,
    stay: bool,
    points: Vec<PagePoint>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageStop {
    /// S, G or the target's number.
    badge: String,
    name: String,
    label: String,
    /// For a visit that is done backwards, the label that it has forwards. Its tick is kept under that.
    #[serde(skip_serializing_if = "Option::is_none")]
    own_label: Option<String>,
    row: Option<usize>,
    at: PagePoint,
    after_legs: usize,
}

pub fn page(plan: &Plan, scene: &Scene) -> String {
    let numbers = layers_of(plan);
    let places: HashMap<u32, usize> = numbers.iter().copied().zip(0..).collect();
    let located = |point: Point| (Number(point.x()), Number(point.y()), places[&point.layer()]);
    let legs = plan.steps(scene).map(|step| PageLeg {
        text: describe(&step, scene) + &unlock_notes(step.unlocked, step.names[1], scene),
        cost: cost_in_words(step.leg.cost(), scene.has_clock()),
        total: cost_in_words(step.total, scene.has_clock()),
        jump: step.teleport.is_some(),
        stay: step.leg.kind() == LegKind::Stay,
        points: match step.leg.path() {
            [] => vec![located(step.leg.from()), located(step.leg.to())],
            path => path.iter().copied().map(located).collect(),
        },
    });
    let stops = plan.stops.iter().map(|stop| {
        let (badge, row) = match stop.role {
            Role::Start => ("S".into(), None),
            Role::Goal => ("G".into(), None),
            Role::Target(number) => (number.to_string(), Some(stop.place.row)),
        };
        let name = one_line(&stop.place.name);
        PageStop {
            badge,
            name,
            label: stop_label(stop, scene),
            own_label: stop.is_backwards.then(|| scene.label(stop.exit, stop.place.given_name())),
            row,
            at: located(stop.place.point),
            after_legs: stop.after_legs,
        }
    });
    let left_out = plan.left_out().iter().map(|place| LeftOut {
        name: one_line(&place.name),
        label: scene.label_of(place),
        row: place.row,
        at: places.contains_key(&place.point.layer()).then(|| located(place.point)),
    });
    let data = Data {
        title: title(plan, scene),
        summary: [vec![verdict(plan, scene.has_clock())], totals(plan, scene)].concat(),
        y_up: scene.y_up(),
        layers: background(scene, plan.world(scene), &numbers, &places),
        legs: legs.collect(),
        stops: stops.collect(),
        start_notes: unlock_notes(plan.unlocks_after(0), None, scene),
        unlocks: plan
            .unlocks
            .iter()
            .flatten()
            .map(|unlock| (located(unlock.point), unlock.is_detour))
            .collect(),
        left_out: left_out.collect(),
    };
    // With no `<` in it, the data cannot end its script element or begin a comment.
    let data = serde_json::to_string(&data).expect("the data is plain").replace('<', "\\u003c");
    let script = concat!(include_str!("map.js"), include_str!("list.js"));
    format!(include_str!("page.html"), style = include_str!("page.css"), data = data, script = script)
}

fn background(scene: &Scene, world: &World, numbers: &[u32], places: &HashMap<u32, usize>) -> Vec<Layer> {
    let layer = |&number: &u32| Layer {
        name: layer_title(scene, number),
        walls: world
            .map(number)
            .map(|map| (map.origin(), [map.width(), map.height()], wall_image(map, scene.y_up()))),
        ends: Vec::new(),
        links: Vec::new(),
    };
    let mut layers: Vec<_> = numbers.iter().map(layer).collect();
    let xy = |point: Point| [Number(point.x()), Number(point.y())];
    for teleport in world.teleports().step_by(world.teleports().len().div_ceil(BACKGROUND_TELEPORTS).max(1)) {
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
