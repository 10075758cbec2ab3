//! Tells a map's format from its content.

use gridhop::Map;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::layers::check_object_count;
use super::ldtk::Ldtk;
use super::legend::Legend;
use super::letters::read_letters;
use super::picture::{PNG_SIGNATURE, read_png};
use super::tile_table::{read_tile_table, tile_separator};
use super::tmj::Tmj;
use super::tmx::parse_tmx;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Message};
use crate::read::input::{Input, WHOLE_LIMIT, check_has_no_part};
use crate::read::json::parse_whole;

const FORMATS: &str = "a map as PNG, text, a CSV of tile numbers, or a level of Tiled or LDtk";

/// The keys that tell the editors' JSON apart.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Signs {
    layers: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

/// A map past the limit is refused before its cells are read.
pub(crate) fn read_map(input: Input, legend: &Legend, host: Host) -> Result<Map> {
    let (file, part) = (input.file.clone(), input.part.clone());
    let in_file = |error: Error| error.or_in_file(&file);
    let warn = |warning: Message| host.listener.warn(&warning.at(Location::File(file.clone())));
    if input.starts_with(PNG_SIGNATURE) {
        check_has_no_part(&file, part.as_deref())?;
        return read_png(input.into_stream().bytes, legend, &warn).map_err(in_file);
    }
    let text = input.into_text(FORMATS)?;
    // A map of letters may begin with any one of these marks.
    let opening: Vec<_> = text.head().chars().filter(|c| !c.is_whitespace()).take(4).collect();
    let tiles = match opening[..] {
        ['<', '?' | '!', ..] | ['<', 'a'..='z', 'a'..='z', 'a'..='z'] => {
            let xml = text.into_string(WHOLE_LIMIT)?;
            parse_tmx(&xml, &file)?.walls(part.as_deref(), &file, legend, &warn).map_err(in_file)
        }
        ['{', '"', ..] => {
            let json = text.into_string(WHOLE_LIMIT)?;
            check_object_count(&json).map_err(in_file)?;
            match parse_whole(&json, &file)? {
                Signs { layers: Some(_), .. } => parse_whole::<Tmj>(&json, &file)?
                    .to_map()
                    .and_then(|map| map.walls(part.as_deref(), &file, legend, &warn)),
                Signs { levels: None, worlds: None, layer_instances: None, .. } => Err(other_json()),
                _ => parse_whole::<Ldtk>(&json, &file)?.walls(part.as_deref(), &file, legend, host.opener),
            }
            .map_err(in_file)
        }
        ['[', '[' | '{' | '"' | '0'..='9', ..] => Err(in_file(other_json())),
        _ => {
            check_has_no_part(&file, part.as_deref())?;
            match tile_separator(&text) {
                Some(separator) => read_tile_table(text, separator, legend, &warn),
                None => return read_letters(text, legend),
            }
        }
    }?;
    if (0..tiles.height()).all(|y| (0..tiles.width()).all(|x| tiles.is_wall(x, y))) {
        warn(legend.all_walls());
    }
    Ok(tiles)
}

fn other_json() -> Error {
    Error::invalid(format!("this JSON is not from a level editor; expected {FORMATS}"))
}
