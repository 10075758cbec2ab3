//! A map of the Tiled editor, whether it was saved as XML or as JSON. Tilesets play no part.

use gridhop::Map;

use super::canvas::PLAIN;
use super::layers::choose_layer;
use super::legend::{Legend, Symbol};
use super::tile_data::TileData;
use super::verdicts::Verdicts;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::message::Location;
use crate::names::quoted;
use crate::read::columns::Warn;
use crate::read::input::{WHOLE_LIMIT, unpacks_too_far};

/// A rectangle of a layer. A finite map's layer has one, at 0,0.
pub(super) struct Chunk<'t> {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    pub data: TileData<'t>,
}

pub(super) struct TileLayer<'t> {
    pub path: String,
    /// Whether it or one of its groups is drawn with an offset.
    pub is_shifted: bool,
    pub chunks: Vec<Chunk<'t>>,
}

pub(super) struct TiledMap<'t> {
    pub orientation: String,
    pub layers: Vec<TileLayer<'t>>,
}

impl TiledMap<'_> {
    /// The map reaches as far as any layer does, and keeps the editor's coordinates.
    pub fn walls(&self, wanted: Option<&str>, file: &FileName, legend: &Legend, warn: Warn) -> Result<Map> {
        if matches!(self.orientation.as_str(), "hexagonal" | "staggered") {
            let orientation = &self.orientation;
            return Err(Error::invalid(format!(
                "a {orientation} map is no square grid; an orthogonal or isometric one is"
            )));
        }
        let paths: Vec<_> = self.layers.iter().map(|layer| layer.path.clone()).collect();
        let layer = &self.layers[choose_layer(&paths, wanted, file)?];
        if layer.is_shifted {
            let words = "is drawn with an offset, which is ignored; its tiles count where they are stored";
            warn(format!("the layer {} {words}", quoted(&layer.path)).into());
        }
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks);
        let origin =
            [0, 1].map(|axis| chunks().map(|chunk| i64::from(chunk.corner[axis])).min().unwrap_or(0));
        let reach = |axis: usize, chunk: &Chunk| {
            i64::from(chunk.corner[axis]) + i64::from(chunk.size[axis]) - origin[axis]
        };
        let size = [0, 1].map(|axis| chunks().map(|chunk| reach(axis, chunk)).max().unwrap_or(0));
        let size = size.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        let walls = fill(size, origin, &layer.chunks, legend);
        let in_layer = |error: Error| error.at(Location::Layer(layer.path.clone()));
        Ok(walls.map_err(in_layer)?.with_origin(origin[0], origin[1])?)
    }
}

/// Tile 0 is empty and open, and so is what no chunk covers.
pub(super) fn fill(
    [width, height]: [usize; 2],
    origin: [i64; 2],
    chunks: &[Chunk],
    legend: &Legend,
) -> Result<Map> {
    Map::check_size(width, height)?;
    let tiles: u64 = chunks.iter().map(|chunk| u64::from(chunk.size[0]) * u64::from(chunk.size[1])).sum();
    if 4 * tiles > WHOLE_LIMIT as u64 {
        return Err(unpacks_too_far());
    }
    let judge = |tile: u32| legend.says_or(Symbol::Tile(tile.into()), tile != 0);
    let (mut canvas, mut verdicts) = (legend.canvas(width), Verdicts::new());
    canvas.grow_to(height, if tiles == (width * height) as u64 { PLAIN } else { judge(0) })?;
    for Chunk { corner, size, data } in chunks {
        let ([left, top], [across, down]) = (
            [0, 1].map(|axis| (i64::from(corner[axis]) - origin[axis]) as usize),
            size.map(|side| side as usize),
        );
        data.for_each(across * down, |place, tile| {
            let kind = verdicts.kind::<Error>(tile, || Ok(judge(tile)))?;
            canvas.set(left + place % across, top + place / across, kind);
            Ok(())
        })?;
    }
    canvas.into_map()
}
