//! The movement rule, the speed and the maps.

use std::collections::HashMap;

use gridhop::{Map, Moves, World, WorldBuilder};

use super::layers::Layers;
use super::places::parse_pair;
use super::reader::Reader;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};
use crate::read::{Legend, parse_number, read_map};
use crate::settings::Settings;

pub(super) fn ground(
    settings: &Settings,
    supplied: Vec<(String, Map)>,
    layers: &Layers,
    reader: &mut Reader,
    host: Host,
) -> Result<WorldBuilder> {
    let mut builder = World::builder(settings.moves.unwrap_or_default());
    builder.cut_corners(settings.cut_corners);
    builder
        .speed(settings.speed.unwrap_or(1.0))
        .map_err(|error| Error::from(error).in_setting(Mention::of("speed")))?;
    for typed in &settings.step {
        let added = match settings.map.is_empty() && supplied.is_empty() {
            true => Err(Error::invalid(
                Message::from("steps work only on a map; give one with ").mention(Mention::of("map")),
            )),
            false => add_step(&mut builder, typed),
        };
        added.map_err(|error| error.in_setting(Mention::typed("step", typed)))?;
    }
    // Straight moves are not idle: they are refused with a map.
    let idle = [
        (
            "moves",
            settings.moves.is_some_and(|moves| moves != Moves::Straight) && settings.open_layer.is_empty(),
        ),
        ("cut-corners", settings.cut_corners),
    ];
    for (setting, _) in idle.into_iter().filter(|&(_, is_set)| is_set && !settings.step.is_empty()) {
        host.listener
            .warn(&Message::has_no_effect(setting, "the steps take the place of the movement rule on maps"));
    }
    let (mut maps, legend) = (Vec::new(), Legend::parse(&settings.cell)?);
    for map in &settings.map {
        let (layer, file) = map.layer_and_file(host.opener);
        let location = Location::Setting(Mention::typed("map", map.typed()));
        maps.push((
            layers.number(layer),
            location,
            read_map(reader.open(&file, host.opener)?, &legend, host)?,
        ));
    }
    legend.warn_of_unmet(host.listener);
    maps.extend(
        supplied.into_iter().map(|(layer, map)| (layers.number(&layer), Location::Label("walls"), map)),
    );
    let places: HashMap<u32, usize> = maps.iter().map(|map| map.0).zip(0..).collect();
    for typed in &settings.map_origin {
        let (layer, origin) = typed.rsplit_once('=').unwrap_or(("", typed));
        let mut place_map = || {
            let [x, y] = parse_pair(origin)?;
            if x.fract() != 0.0 || y.fract() != 0.0 {
                return Err(Error::invalid("a map's origin must be whole numbers"));
            }
            let &place =
                places.get(&layers.number(layer)).ok_or_else(|| Error::invalid("that layer has no map"))?;
            let (last, (layer, location, map)) = (maps.len() - 1, maps.swap_remove(place));
            maps.push((layer, location, map.with_origin(x as i64, y as i64)?));
            maps.swap(place, last);
            Ok(())
        };
        place_map().map_err(|error| error.in_setting(Mention::typed("map-origin", typed)))?;
    }
    reader.map_size = maps.iter().find(|map| map.0 == 0).map(|(.., map)| [map.width(), map.height()]);
    for (layer, location, map) in maps {
        builder.map(layer, map).map_err(|error| Error::from(error).at(location))?;
    }
    for layer in &settings.open_layer {
        let in_setting = |error| Error::from(error).in_setting(Mention::typed("open-layer", layer));
        builder.open_layer(layers.number(layer)).map_err(in_setting)?;
    }
    Ok(builder)
}

fn add_step(builder: &mut WorldBuilder, typed: &str) -> Result<()> {
    let (step, length) = typed.split_once('=').unwrap_or((typed, "1"));
    let [dx, dy] = parse_pair(step)?;
    if dx.fract() != 0.0 || dy.fract() != 0.0 {
        return Err(Error::invalid("a step must be whole numbers"));
    }
    Ok(builder.step(dx as i32, dy as i32, parse_number(length)?).map(drop)?)
}

/// The first few letters, tiles and colours of the maps, for a front that asks what each costs.
pub fn keys_of_maps(settings: &Settings, host: Host) -> Result<Vec<String>> {
    let (reader, legend) = (Reader::new(settings, None)?, Legend::parse(&["*=1".into()])?);
    for map in &settings.map {
        let (_, file) = map.layer_and_file(host.opener);
        read_map(reader.open(&file, host.opener)?, &legend, host)?;
    }
    Ok(legend.examples())
}
