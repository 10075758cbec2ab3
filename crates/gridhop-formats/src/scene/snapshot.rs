//! A scene to and from its stored form, which needs none of its files. Python pickles that.

use gridhop::{Map, Planner, Point, Teleport, TeleportKind, World};

use super::axes::AxesByStem;
use super::catalogue::Catalogue;
use super::layers::Layers;
use super::model::Scene;
use super::places::{Place, Places};
use super::source::Reader;
use super::stored::{
    StoredAccess, StoredMap, StoredMark, StoredPlace, StoredPoint, StoredScene, StoredTeleport, VERSION,
};
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::read::DecimalMark;
use crate::settings::QuestionFiles;

impl Scene {
    pub fn snapshot(&self) -> Vec<u8> {
        let world = self.world();
        let places = self.places.entries.iter().map(|(place, source)| StoredPlace {
            point: store_point(place.point),
            name: place.name.clone(),
            row: place.row,
            source: source.to_string(),
        });
        let QuestionFiles { targets, nearest, queries, origins, destinations } = &self.questions;
        let stored = StoredScene {
            moves: world.moves().to_string(),
            speed: world.speed(),
            cut_corners: world.cuts_corners(),
            maps: world.maps().map(|(layer, map)| store_map(layer, map)).collect(),
            open_layers: world.open_layers().collect(),
            teleports: world.teleports().map(store_teleport).collect(),
            layers: self.layers.spellings(),
            catalogue: self.catalogue.store(),
            places: places.collect(),
            axes: self.reader.axes.typed().map(String::from).collect(),
            decimal_mark: self.reader.decimal_mark.map(|mark| match mark {
                DecimalMark::Point => StoredMark::Point,
                DecimalMark::Comma => StoredMark::Comma,
            }),
            y_up: self.y_up,
            questions: [targets, nearest, queries, origins, destinations]
                .map(|file| file.as_ref().map(FileName::to_string)),
        };
        postcard::to_extend(&stored, vec![VERSION]).expect("every part has a known length")
    }

    pub fn restore(bytes: &[u8]) -> Result<Self> {
        let [VERSION, bytes @ ..] = bytes else {
            return Err(Error::invalid("this world was saved by a later release of gridhop"));
        };
        let stored: StoredScene = postcard::from_bytes(bytes)
            .map_err(|error| Error::invalid(format!("the saved world is damaged: {error}")))?;
        let world = restore_world(&stored)?;
        // The index that is built next needs their memory.
        drop((stored.maps, stored.teleports));
        let (layers, mut places) = (Layers::default(), Places::default());
        stored.layers.iter().for_each(|name| _ = layers.number(name));
        for StoredPlace { point, name, row, source } in stored.places {
            places.add(Place { point: restore_point(point), name, row }, source.into());
        }
        let axes = AxesByStem::parse(&stored.axes)?;
        // The files that they were meant for are long read.
        axes.take_unused_stems().for_each(drop);
        let decimal_mark = stored.decimal_mark.map(|mark| match mark {
            StoredMark::Point => DecimalMark::Point,
            StoredMark::Comma => DecimalMark::Comma,
        });
        let [targets, nearest, queries, origins, destinations] =
            stored.questions.map(|file| file.map(FileName::from));
        Ok(Self {
            planner: Planner::new(world),
            layers,
            catalogue: Catalogue::restore(stored.catalogue),
            places,
            reader: Reader { axes, decimal_mark },
            y_up: stored.y_up,
            questions: QuestionFiles { targets, nearest, queries, origins, destinations },
        })
    }
}

fn store_point(point: Point) -> StoredPoint {
    (point.x(), point.y(), point.layer())
}

fn restore_point((x, y, layer): StoredPoint) -> Point {
    Point::new(x, y).on_layer(layer)
}

fn store_map(layer: u32, map: &Map) -> StoredMap {
    let mut bits = vec![0; (map.width() * map.height()).div_ceil(8)];
    for cell in 0..map.width() * map.height() {
        bits[cell / 8] |= u8::from(map.is_wall(cell % map.width(), cell / map.width())) << (cell % 8);
    }
    StoredMap { layer, size: [map.width(), map.height()], origin: map.origin(), bits }
}

fn restore_map(stored: &StoredMap) -> Result<Map> {
    let StoredMap { size: [width, height], origin: (left, top), .. } = *stored;
    let is_wall = |cell: usize| stored.bits.get(cell / 8).is_none_or(|byte| byte >> (cell % 8) & 1 == 1);
    Ok(Map::from_fn(width, height, |x, y| is_wall(y * width + x))?.with_origin(left, top)?)
}

fn store_teleport(teleport: Teleport) -> StoredTeleport {
    let access = match (teleport.kind(), teleport.entrance().map(store_point)) {
        (TeleportKind::Link, Some(entrance)) if teleport.is_two_way() => StoredAccess::BothEnds(entrance),
        (TeleportKind::Link, Some(entrance)) => StoredAccess::Entrance(entrance),
        _ => teleport.network().map_or(StoredAccess::Anywhere, StoredAccess::Network),
    };
    StoredTeleport { access, exit: store_point(teleport.exit()), cost: teleport.cost() }
}

fn restore_world(stored: &StoredScene) -> Result<World> {
    let mut builder = World::builder(stored.moves.parse()?);
    builder.speed(stored.speed)?.cut_corners(stored.cut_corners);
    for map in &stored.maps {
        builder.map(map.layer, restore_map(map)?)?;
    }
    for &layer in &stored.open_layers {
        builder.open_layer(layer)?;
    }
    for teleport in &stored.teleports {
        let (exit, cost) = (restore_point(teleport.exit), teleport.cost);
        match teleport.access {
            StoredAccess::BothEnds(entrance) => builder.link(restore_point(entrance), exit, cost),
            StoredAccess::Entrance(entrance) => builder.one_way_link(restore_point(entrance), exit, cost),
            StoredAccess::Anywhere => builder.waypoint(exit, cost),
            StoredAccess::Network(network) => builder.station(network, exit, cost),
        }?;
    }
    Ok(builder.build()?)
}
