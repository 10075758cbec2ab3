//! A scene to and from its stored form, which needs none of its files. Python pickles that.

use super::catalogue::Catalogue;
use super::gazetteer::Gazetteer;
use super::layers::Layers;
use super::locks::Locks;
use super::model::Scene;
use super::places::{Place, Places};
use super::reader::Reader;
use super::stored::{Additions, StoredMark, StoredPlace, StoredScene, VERSION};
use super::stored_costs::store_costs;
use super::stored_world::{
    planner_of, restore_point, restore_world, store_map, store_point, store_teleport, teleports_off,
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
            no_fast_travel: world.layers_without_fast_travel().collect(),
            unmet_layers: self.layers.unmet(),
            locks: self.locks.store(),
            clock: self.clock,
            tour: self.tour_settings.clone(),
            route: self.route_settings.clone(),
            reach: self.reach_settings.clone(),
            steps: world.steps().collect(),
            cell_costs: world
                .maps()
                .filter(|(_, map)| map.has_costs())
                .map(|(layer, map)| store_costs(layer, map))
                .collect(),
            teleports_off: teleports_off(world),
            forbids_preparing: !self.prepares_by_itself,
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
        let world = restore_world(&stored, &additions)?;
        // The index that is built next needs their memory.
        drop((stored.maps, stored.teleports, additions.cell_costs));
        let (layers, mut places) = (Layers::default(), Places::default());
        for (number, name) in (1..).zip(&stored.layers) {
            _ = if additions.unmet_layers.contains(&number) {
                layers.reserve(name)
            } else {
                layers.number(name)
            };
        }
        for StoredPlace { point, name, row, source } in stored.places {
            places.add(Place { point: restore_point(point), name, row }, &source.into());
        }
        let decimal_mark = stored.decimal_mark.map(|mark| match mark {
            StoredMark::Point => DecimalMark::Point,
            StoredMark::Comma => DecimalMark::Comma,
        });
        let [targets, nearest, queries, origins, destinations] =
            stored.questions.map(|file| file.map(FileName::from));
        let Additions { column, header, separator, encoding, more_targets, dropped_stops, .. } = additions;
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
        reader.map_size = world.map(0).map(|map| [map.width(), map.height()]);
        let targets: Option<Vec<_>> =
            targets.map(|first| [first].into_iter().chain(more_targets.iter().map(FileName::from)).collect());
        let mut planner = planner_of(world, &additions.teleports_off)?;
        planner.set_prepares_by_itself(!additions.forbids_preparing);
        Ok(Self {
            planner,
            prepares_by_itself: !additions.forbids_preparing,
            changes: 0,
            reach_settings: additions.reach,
            layers,
            catalogue: Catalogue::restore(stored.catalogue),
            gazetteer: Gazetteer::new(places, targets.clone().unwrap_or_default(), dropped_stops),
            reader,
            locks: additions.locks.map(Locks::restore).unwrap_or_default(),
            has_spoken_of_layers: Default::default(),
            y_up: stored.y_up,
            clock: additions.clock,
            tour_settings: additions.tour,
            route_settings: additions.route,
            questions: QuestionFiles { targets, nearest, queries, origins, destinations },
        })
    }
}
