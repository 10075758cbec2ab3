//! A scene as bytes that need none of its files, so that Python can pickle it.

use std::sync::Arc;

use gridhop::{Map, Planner, Point, TeleportKind, World};
use serde::{Deserialize, Serialize};

use super::axes::AxesByStem;
use super::catalogue::Catalogue;
use super::layers::Layers;
use super::model::Scene;
use super::places::{Place, Places};
use super::source::Reader;
use super::world_file::QuestionFiles;
use crate::error::Result;
use crate::fault;
use crate::read::DecimalMark;

/// The first byte. People keep pickles, so any change below needs a new version, and this one must
/// stay readable.
const VERSION: u8 = 1;

type Spot = (f64, f64, u32);

#[derive(Serialize, Deserialize)]
enum Access {
    BothEnds(Spot),
    Entrance(Spot),
    Anywhere,
    Network(u32),
}

#[derive(Serialize, Deserialize)]
struct Walls {
    layer: u32,
    size: [usize; 2],
    origin: (i64, i64),
    /// One bit a cell, row by row.
    bits: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    moves: String,
    speed: f64,
    cut_corners: bool,
    maps: Vec<Walls>,
    open_layers: Vec<u32>,
    teleports: Vec<(Access, Spot, f64)>,
    layers: Vec<String>,
    catalogue: Catalogue,
    /// Each with its name, its row and its source.
    places: Vec<(Spot, String, usize, String)>,
    axes: Vec<String>,
    decimal_mark: Option<DecimalMark>,
    y_up: bool,
    questions: QuestionFiles,
}

fn spot(point: Point) -> Spot {
    (point.x(), point.y(), point.layer())
}

fn point((x, y, layer): Spot) -> Point {
    Point::new(x, y).on_layer(layer)
}

impl Scene {
    pub fn snapshot(&self) -> Vec<u8> {
        let world = self.world();
        let maps = world.maps().map(|(layer, map)| {
            let mut bits = vec![0; (map.width() * map.height()).div_ceil(8)];
            for cell in 0..map.width() * map.height() {
                bits[cell / 8] |= u8::from(map.is_wall(cell % map.width(), cell / map.width())) << (cell % 8);
            }
            Walls { layer, size: [map.width(), map.height()], origin: map.origin(), bits }
        });
        let teleports = world.teleports().map(|teleport| {
            let access = match (teleport.kind(), teleport.entrance().map(spot)) {
                (TeleportKind::Link, Some(entrance)) if teleport.is_two_way() => Access::BothEnds(entrance),
                (TeleportKind::Link, Some(entrance)) => Access::Entrance(entrance),
                _ => teleport.network().map_or(Access::Anywhere, Access::Network),
            };
            (access, spot(teleport.exit()), teleport.cost())
        });
        let places =
            self.places.entries.iter().map(|(place, source)| {
                (spot(place.point), place.name.clone(), place.row, source.to_string())
            });
        let snapshot = Snapshot {
            moves: world.moves().to_string(),
            speed: world.speed(),
            cut_corners: world.cuts_corners(),
            maps: maps.collect(),
            open_layers: world.open_layers().collect(),
            teleports: teleports.collect(),
            layers: self.layers.spellings(),
            catalogue: self.catalogue.clone(),
            places: places.collect(),
            axes: self.reader.axes.typed().map(String::from).collect(),
            decimal_mark: self.reader.decimal_mark,
            y_up: self.y_up,
            questions: self.questions.clone(),
        };
        postcard::to_extend(&snapshot, vec![VERSION])
            .expect("every part has a known length, and paths come from text")
    }

    pub fn restore(bytes: &[u8]) -> Result<Self> {
        let [VERSION, bytes @ ..] = bytes else {
            return Err(fault!("this world was saved by a later release of gridhop"));
        };
        let saved: Snapshot =
            postcard::from_bytes(bytes).map_err(|error| fault!("the saved world is damaged: {error}"))?;
        let mut builder = World::builder(saved.moves.parse()?);
        builder.speed(saved.speed)?.cut_corners(saved.cut_corners);
        for Walls { layer, size: [width, height], origin, bits } in saved.maps {
            let is_wall = |cell: usize| bits.get(cell / 8).is_none_or(|byte| byte >> (cell % 8) & 1 == 1);
            builder.map(
                layer,
                Map::from_fn(width, height, |x, y| is_wall(y * width + x))?
                    .with_origin(origin.0, origin.1)?,
            )?;
        }
        saved.open_layers.into_iter().try_for_each(|layer| builder.open_layer(layer).map(drop))?;
        for (access, exit, cost) in saved.teleports {
            match access {
                Access::BothEnds(entrance) => builder.link(point(entrance), point(exit), cost),
                Access::Entrance(entrance) => builder.one_way_link(point(entrance), point(exit), cost),
                Access::Anywhere => builder.waypoint(point(exit), cost),
                Access::Network(network) => builder.station(network, point(exit), cost),
            }?;
        }
        let (layers, mut places) = (Layers::default(), Places::default());
        saved.layers.iter().for_each(|name| _ = layers.number(name));
        for (at, name, row, source) in saved.places {
            places.add(Place { point: point(at), name, row }, Arc::from(source));
        }
        let axes = AxesByStem::parse(&saved.axes)?;
        // The files that they were meant for are long read.
        axes.take_unused_stems().for_each(drop);
        let (planner, reader) =
            (Planner::new(builder.build()?), Reader { axes, decimal_mark: saved.decimal_mark });
        Ok(Self {
            planner,
            layers,
            catalogue: saved.catalogue,
            places,
            reader,
            y_up: saved.y_up,
            questions: saved.questions,
        })
    }
}
