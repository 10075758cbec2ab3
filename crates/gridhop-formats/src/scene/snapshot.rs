//! A scene to and from its stored form, which needs none of its files. Python pickles that.

use gridhop::{Map, Planner, Point, Teleport, TeleportKind, World};

use super::catalogue::Catalogue;
use super::gazetteer::Gazetteer;
use super::layers::Layers;
use super::model::Scene;
use super::places::{Place, Places};
use super::reader::Reader;
use super::stored::{
    Additions, StoredAccess, StoredMap, StoredMark, StoredPlace, StoredPoint, StoredScene, StoredTeleport,
    VERSION,
};
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::read::DecimalMark;
use crate::settings::{QuestionFiles, Settings};

impl Scene {
    pub fn snapshot(&self) -> Vec<u8> {
        let world = self.world();
        let places = self.gazetteer.places.entries.iter().map(|(place, source)| StoredPlace {
            point: store_point(place.point),
            name: place.name.clone(),
            row: place.row,
            source: source.to_string(),
        });
        let QuestionFiles { targets, nearest, queries, origins, destinations } = &self.questions;
        let (reading, mut targets) = (self.reader.settings(), targets.iter().flatten());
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
            axes: reading.axes,
            decimal_mark: reading.decimal_mark.map(|mark| match mark {
                DecimalMark::Point => StoredMark::Point,
                DecimalMark::Comma => StoredMark::Comma,
            }),
            y_up: self.y_up,
            questions: [
                targets.next(),
                nearest.as_ref(),
                queries.as_ref(),
                origins.as_ref(),
                destinations.as_ref(),
            ]
            .map(|file| file.map(FileName::to_string)),
        };
        let additions = Additions {
            column: reading.column,
            header: reading.header,
            separator: reading.separator,
            encoding: reading.encoding,
            more_targets: targets.map(FileName::to_string).collect(),
            dropped_stops: self.gazetteer.dropped_stops.clone(),
        };
        let mut bytes = postcard::to_extend(&stored, vec![VERSION]).expect("every part has a known length");
        serde_json::to_writer(&mut bytes, &additions).expect("every key is a text");
        bytes
    }

    pub fn restore(bytes: &[u8]) -> Result<Self> {
        let too_new = || Error::invalid("this world was saved by a later release of gridhop");
        let damaged =
            |error: &dyn std::fmt::Display| Error::invalid(format!("the saved world is damaged: {error}"));
        let [version @ 1..=VERSION, bytes @ ..] = bytes else { return Err(too_new()) };
        let (stored, rest): (StoredScene, _) =
            postcard::take_from_bytes(bytes).map_err(|error| damaged(&error))?;
        let additions: Additions = match version {
            1 => Additions::default(),
            _ => serde_json::from_slice(rest)
                .map_err(|error| if error.is_data() { too_new() } else { damaged(&error) })?,
        };
        let world = restore_world(&stored)?;
        // The index that is built next needs their memory.
        drop((stored.maps, stored.teleports));
        let (layers, mut places) = (Layers::default(), Places::default());
        stored.layers.iter().for_each(|name| _ = layers.number(name));
        for StoredPlace { point, name, row, source } in stored.places {
            places.add(Place { point: restore_point(point), name, row }, &source.into());
        }
        let decimal_mark = stored.decimal_mark.map(|mark| match mark {
            StoredMark::Point => DecimalMark::Point,
            StoredMark::Comma => DecimalMark::Comma,
        });
        let [targets, nearest, queries, origins, destinations] =
            stored.questions.map(|file| file.map(FileName::from));
        let Additions { column, header, separator, encoding, more_targets, dropped_stops } = additions;
        let reading = Settings {
            axes: stored.axes,
            column,
            header,
            separator,
            encoding,
            decimal_mark,
            ..Settings::default()
        };
        let mut reader = Reader::new(&reading, None)?;
        reader.mark_all_used();
        reader.note_map_size(&world);
        let targets: Option<Vec<_>> =
            targets.map(|first| [first].into_iter().chain(more_targets.iter().map(FileName::from)).collect());
        Ok(Self {
            planner: Planner::new(world),
            layers,
            catalogue: Catalogue::restore(stored.catalogue),
            gazetteer: Gazetteer::new(places, targets.clone().unwrap_or_default(), dropped_stops),
            reader,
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
