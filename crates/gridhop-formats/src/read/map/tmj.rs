//! Tiled's JSON.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::layers::path_of;
use super::tile_data::TileData;
use super::tiled::{Chunk, TileLayer, TiledMap};
use crate::error::Result;

#[derive(Deserialize)]
pub(super) struct Tmj {
    #[serde(default)]
    orientation: String,
    layers: Vec<Layer>,
}

/// Of any kind, or a group.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    width: u32,
    height: u32,
    offsetx: f32,
    offsety: f32,
    compression: Option<String>,
    data: Option<StoredTiles>,
    chunks: Vec<StoredChunk>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct StoredChunk {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: StoredTiles,
}

/// Not `untagged`, which would hold each number in 32 bytes first.
enum StoredTiles {
    List(Vec<u32>),
    Base64(String),
}

impl<'de> Deserialize<'de> for StoredTiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TilesVisitor)
    }
}

struct TilesVisitor;

impl<'de> Visitor<'de> for TilesVisitor {
    type Value = StoredTiles;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("tiles as a list or in base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<StoredTiles, E> {
        Ok(StoredTiles::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, tiles: A) -> Result<StoredTiles, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(tiles)).map(StoredTiles::List)
    }
}

impl Tmj {
    pub fn to_map(&self) -> Result<TiledMap<'_>> {
        let mut layers = Vec::new();
        self.layers.iter().try_for_each(|layer| layer.gather("", false, &mut layers))?;
        Ok(TiledMap { orientation: self.orientation.clone(), layers })
    }
}

impl Layer {
    fn gather<'t>(&'t self, above: &str, is_shifted: bool, found: &mut Vec<TileLayer<'t>>) -> Result<()> {
        let path = path_of(above, &self.name, found.len())?;
        let is_shifted = is_shifted || [self.offsetx, self.offsety] != [0.0; 2];
        self.layers.iter().try_for_each(|layer| layer.gather(&path, is_shifted, found))?;
        if self.kind == "tilelayer" || self.data.is_some() {
            let whole = self.data.iter().map(|tiles| self.chunk([0, 0], [self.width, self.height], tiles));
            let parts = self
                .chunks
                .iter()
                .map(|part| self.chunk([part.x, part.y], [part.width, part.height], &part.data));
            found.push(TileLayer { path, is_shifted, chunks: whole.chain(parts).collect() });
        }
        Ok(())
    }

    fn chunk<'t>(&'t self, corner: [i32; 2], size: [u32; 2], tiles: &'t StoredTiles) -> Chunk<'t> {
        let compression = self.compression.as_deref().unwrap_or_default().into();
        let data = match tiles {
            StoredTiles::List(tiles) => TileData::List(tiles),
            StoredTiles::Base64(text) => TileData::Base64 { text: text.into(), compression },
        };
        Chunk { corner, size, data }
    }
}
