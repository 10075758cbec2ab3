//! The movement rule, the speed and the walls.

use gridhop::{Map, World, WorldBuilder};

use super::layers::Layers;
use super::places::parse_pair;
use super::reader::Reader;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention};
use crate::read::{Legend, read_map};
use crate::settings::Settings;

pub(super) fn ground(
    settings: &Settings,
    supplied: Vec<(String, Map)>,
    layers: &Layers,
    reader: &Reader,
    host: Host,
) -> Result<WorldBuilder> {
    let mut builder = World::builder(settings.moves.unwrap_or_default());
    builder.cut_corners(settings.cut_corners);
    builder
        .speed(settings.speed.unwrap_or(1.0))
        .map_err(|error| Error::from(error).in_setting(Mention::of("speed")))?;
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
    for typed in &settings.map_origin {
        let (layer, origin) = typed.rsplit_once('=').unwrap_or(("", typed));
        let mut place_map = || {
            let [x, y] = parse_pair(origin)?;
            if x.fract() != 0.0 || y.fract() != 0.0 {
                return Err(Error::invalid("a map's origin must be whole numbers"));
            }
            let (.., map) = maps
                .iter_mut()
                .find(|map| map.0 == layers.number(layer))
                .ok_or_else(|| Error::invalid("that layer has no map"))?;
            *map = map.clone().with_origin(x as i64, y as i64)?;
            Ok(())
        };
        place_map().map_err(|error| error.in_setting(Mention::typed("map-origin", typed)))?;
    }
    for (layer, location, map) in maps {
        builder.map(layer, map).map_err(|error| Error::from(error).at(location))?;
    }
    for layer in &settings.open_layer {
        let in_setting = |error| Error::from(error).in_setting(Mention::typed("open-layer", layer));
        builder.open_layer(layers.number(layer)).map_err(in_setting)?;
    }
    Ok(builder)
}
