//! Tiled's XML.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::layers::path_of;
use super::tile_data::TileData;
use super::tiled::{Chunk, TileLayer, TiledMap};
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::names::quoted;
use crate::read::text::line_at;

const DEEPEST_GROUP: usize = 127;

#[derive(Default)]
struct Parts<'t> {
    orientation: Option<String>,
    is_infinite: bool,
    /// Those that are open, each with its path and whether it is shifted.
    groups: Vec<(String, bool)>,
    layers: Vec<TileLayer<'t>>,
    /// Of the layer that is open.
    size: Option<[u32; 2]>,
    /// Of its data, once that is open.
    encoding_and_compression: Option<[String; 2]>,
    chunk: Option<Chunk<'t>>,
    is_closed: bool,
}

pub(super) fn parse_tmx<'t>(xml: &'t str, file: &FileName) -> Result<TiledMap<'t>> {
    let (mut reader, mut parts) = (Reader::from_str(xml), Parts::default());
    reader.config_mut().expand_empty_elements = true;
    while !parts.is_closed {
        let outcome = match reader.read_event() {
            Ok(Event::Start(element)) => parts.open(&element),
            Ok(Event::End(element)) => {
                parts.close(element.name().as_ref());
                Ok(())
            }
            Ok(Event::Text(text)) => parts.add_text(text.into_inner()),
            Ok(Event::CData(text)) => parts.add_text(text.into_inner()),
            Ok(Event::Eof) => Err(Error::invalid("the file ends before its <map> does")),
            Ok(_) => Ok(()),
            Err(error) => Err(not_xml(error)),
        };
        outcome.map_err(|error| error.at_line(file, line_at(xml, reader.buffer_position() as usize)))?;
    }
    Ok(TiledMap { orientation: parts.orientation.unwrap_or_default(), layers: parts.layers })
}

fn not_xml(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("not valid XML: {error}"))
}

/// Empty if it is absent.
fn text_of(element: &BytesStart, name: &str) -> Result<String> {
    let Some(attribute) = element.try_get_attribute(name).map_err(not_xml)? else { return Ok(String::new()) };
    attribute.normalized_value(XmlVersion::Implicit1_0).map(Cow::into_owned).map_err(not_xml)
}

fn numbers_of<T: FromStr>(element: &BytesStart, names: [&str; 2]) -> Result<[T; 2]> {
    let [first, second] = names.map(|name| {
        let text = text_of(element, name)?;
        text.trim()
            .parse()
            .map_err(|_| Error::invalid(format!("the {name} {} is not a number of tiles", quoted(&text))))
    });
    Ok([first?, second?])
}

impl<'t> Parts<'t> {
    fn open(&mut self, element: &BytesStart) -> Result<()> {
        match (element.name().as_ref(), &self.orientation, self.size) {
            ("map", None, _) => {
                self.orientation = Some(text_of(element, "orientation")?);
                self.is_infinite = text_of(element, "infinite")? == "1";
            }
            (root, None, _) => {
                return Err(Error::invalid(format!(
                    "this XML holds a {}, where Tiled's holds a \"map\"",
                    quoted(root)
                )));
            }
            ("group", ..) if self.groups.len() == DEEPEST_GROUP => {
                return Err(Error::limit(format!(
                    "groups are nested past the limit of {DEEPEST_GROUP} levels"
                )));
            }
            ("group", ..) => self.groups.push(self.path_and_shift(element)?),
            ("layer", ..) => {
                self.size = Some(numbers_of(element, ["width", "height"])?);
                let (path, is_shifted) = self.path_and_shift(element)?;
                self.layers.push(TileLayer { path, is_shifted, chunks: Vec::new() });
            }
            ("data", _, Some(size)) => {
                self.encoding_and_compression =
                    Some([text_of(element, "encoding")?, text_of(element, "compression")?]);
                if !self.is_infinite {
                    self.begin_chunk([0, 0], size)?;
                }
            }
            ("chunk", ..) => {
                self.begin_chunk(numbers_of(element, ["x", "y"])?, numbers_of(element, ["width", "height"])?)?
            }
            ("tile", ..) if self.chunk.is_some() => {
                let number = Some(text_of(element, "gid")?).filter(|number| !number.is_empty());
                self.add_text(format!("{},", number.as_deref().unwrap_or("0")).into())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn path_and_shift(&self, element: &BytesStart) -> Result<(String, bool)> {
        let (above, mut is_shifted) = self.groups.last().cloned().unwrap_or_default();
        for name in ["offsetx", "offsety"] {
            is_shifted |= text_of(element, name)?.parse().is_ok_and(|offset: f64| offset != 0.0);
        }
        Ok((path_of(&above, &text_of(element, "name")?, self.layers.len())?, is_shifted))
    }

    fn begin_chunk(&mut self, corner: [i32; 2], size: [u32; 2]) -> Result<()> {
        let Some([encoding, compression]) = &self.encoding_and_compression else { return Ok(()) };
        let data = match encoding.as_str() {
            "" | "csv" => TileData::Numbers("".into()),
            "base64" => TileData::Base64 { text: "".into(), compression: compression.clone().into() },
            other => {
                return Err(Error::invalid(format!(
                    "the encoding {} is neither csv nor base64",
                    quoted(other)
                )));
            }
        };
        self.chunk = Some(Chunk { corner, size, data });
        Ok(())
    }

    fn add_text(&mut self, more: Cow<'t, str>) -> Result<()> {
        match self.chunk.as_mut().map(|chunk| &mut chunk.data) {
            _ if more.trim_ascii_start().is_empty() => {}
            Some(TileData::Numbers(text) | TileData::Base64 { text, .. }) if text.is_empty() => *text = more,
            Some(TileData::Numbers(text) | TileData::Base64 { text, .. }) => text.to_mut().push_str(&more),
            None if self.encoding_and_compression.is_some() => {
                return Err(Error::invalid("an infinite map's tiles must lie in chunks"));
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        if let (Some(layer), "data" | "chunk") = (self.layers.last_mut(), name) {
            layer.chunks.extend(self.chunk.take());
        }
        match name {
            "map" => self.is_closed = true,
            "group" => drop(self.groups.pop()),
            "layer" => self.size = None,
            "data" => self.encoding_and_compression = None,
            _ => {}
        }
    }
}
