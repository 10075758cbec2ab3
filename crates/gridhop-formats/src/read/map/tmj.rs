//! Tiled's JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::layers::path_of;
use super::tile_data::TileData;
use super::tiled::{Chunk, TileLayer, TiledMap};
use crate::error::{Error, Result};
use crate::names::quoted;

#[derive(Deserialize)]
pub(super) struct Tmj<'t> {
    #[serde(default)]
    orientation: String,
    #[serde(borrow)]
    layers: Vec<Layer<'t>>,
}

/// Of any kind, or a group.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer<'t> {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    width: u32,
    height: u32,
    offsetx: f32,
    offsety: f32,
    compression: Option<String>,
    #[serde(borrow)]
    data: Option<&'t RawValue>,
    chunks: Vec<StoredChunk<'t>>,
    layers: Vec<Layer<'t>>,
}

#[derive(Deserialize)]
struct StoredChunk<'t> {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    #[serde(borrow)]
    data: &'t RawValue,
}

impl<'t> Tmj<'t> {
    pub fn into_map(self) -> Result<TiledMap<'t>> {
        let mut layers = Vec::new();
        self.layers.iter().try_for_each(|layer| layer.gather("", false, &mut layers))?;
        Ok(TiledMap { orientation: self.orientation, layers })
    }
}

impl<'t> Layer<'t> {
    fn gather(&self, above: &str, is_shifted: bool, found: &mut Vec<TileLayer<'t>>) -> Result<()> {
        let path = path_of(above, &self.name, found.len())?;
        let is_shifted = is_shifted || [self.offsetx, self.offsety] != [0.0; 2];
        self.layers.iter().try_for_each(|layer| layer.gather(&path, is_shifted, found))?;
        if self.kind == "tilelayer" || self.data.is_some() {
            let whole = self.data.map(|data| StoredChunk {
                x: 0,
                y: 0,
                width: self.width,
                height: self.height,
                data,
            });
            let chunks =
                whole.iter().chain(&self.chunks).map(|&StoredChunk { x, y, width, height, data }| {
                    let data = tile_data(data, self.compression.as_deref().unwrap_or_default())?;
                    Ok(Chunk { corner: [x, y], size: [width, height], data })
                });
            found.push(TileLayer { path, is_shifted, chunks: chunks.collect::<Result<_>>()? });
        }
        Ok(())
    }
}

/// A list of numbers is left as text, which takes less memory than its values would.
pub(super) fn tile_data<'t>(data: &'t RawValue, compression: &str) -> Result<TileData<'t>> {
    if let Some(numbers) = data.get().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        return Ok(TileData::Numbers(numbers.into()));
    }
    let text: String = serde_json::from_str(data.get()).map_err(|_| {
        Error::invalid(format!("the tiles {} are neither a list nor base64", quoted(data.get())))
    })?;
    Ok(TileData::Base64 { text: text.into(), compression: compression.into() })
}
