//! A project of the LDtk editor, or one of its levels.

use gridhop::Map;
use serde::Deserialize;

use super::layers::{check_object_count, choose_layer, path_of};
use super::legend::{Legend, Symbol};
use super::tile_data::TileData;
use super::tiled::{Chunk, fill};
use super::verdicts::Verdicts;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::message::Location;
use crate::names::key;
use crate::read::input::{WHOLE_LIMIT, unpacks_too_far};
use crate::read::json::parse_whole;
use crate::read::text::Text;

/// A project, one of its worlds, or a level. Each has only some of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Ldtk {
    identifier: String,
    worlds: Vec<Ldtk>,
    levels: Vec<Ldtk>,
    layer_instances: Option<Vec<Layer>>,
    /// The file that holds the layers, if levels are saved apart.
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    cell_pixels: Option<std::num::NonZeroU32>,
    int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    auto_layer_tiles: Vec<PlacedTile>,
}

#[derive(Deserialize)]
struct PlacedTile {
    #[serde(rename = "px")]
    pixel: [i32; 2],
    #[serde(rename = "t")]
    tile: u32,
}

impl Ldtk {
    pub fn walls(
        &self,
        wanted: Option<&str>,
        file: &FileName,
        legend: &Legend,
        opener: &dyn Opener,
    ) -> Result<Map> {
        let mut levels = Vec::new();
        self.gather("", &mut levels)?;
        // Only the levels that could be meant are opened.
        let is_named = |path: &str| {
            wanted
                .into_iter()
                .flat_map(|wanted| wanted.split('/'))
                .any(|step| path.rsplit('/').next().is_some_and(|name| key(name) == key(step)))
        };
        let names_a_level = levels.iter().any(|(path, _)| is_named(path));
        levels.retain(|(path, level)| !names_a_level || is_named(path) || level.layer_instances.is_some());
        let (mut apart, mut length) = (Vec::new(), 0);
        for (_, level) in &levels {
            let name = level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none());
            apart.push(
                name.map(|name| Self::read_apart(&file.beside(name), &mut length, opener)).transpose()?,
            );
        }
        let (mut paths, mut layers) = (Vec::new(), Vec::new());
        for ((path, level), apart) in levels.iter().zip(&apart) {
            let own = apart.as_ref().unwrap_or(level).layer_instances.iter().flatten();
            for layer in own.filter(|layer| layer.kind != "Entities") {
                paths.push(path_of(path, &layer.name, paths.len())?);
                layers.push(layer);
            }
        }
        let chosen = choose_layer(&paths, wanted, file)?;
        layers[chosen].walls(legend).map_err(|error| error.at(Location::Layer(paths[chosen].clone())))
    }

    /// A level that has a file of its own. `length` sums the bytes of all such.
    fn read_apart(file: &FileName, length: &mut usize, opener: &dyn Opener) -> Result<Self> {
        let json = Text::open(file, opener)?.into_string(WHOLE_LIMIT)?;
        check_object_count(&json).map_err(|error| error.or_in_file(file))?;
        *length += json.len();
        if *length > WHOLE_LIMIT { Err(unpacks_too_far()) } else { parse_whole(&json, file) }
    }

    /// Each level, with its path.
    fn gather<'s>(&'s self, above: &str, levels: &mut Vec<(String, &'s Self)>) -> Result<()> {
        let path = path_of(above, &self.identifier, levels.len())?;
        self.worlds.iter().chain(&self.levels).try_for_each(|part| part.gather(&path, levels))?;
        if self.layer_instances.is_some() || self.external_rel_path.is_some() {
            levels.push((path, self));
        }
        Ok(())
    }
}

impl Layer {
    fn walls(&self, legend: &Legend) -> Result<Map> {
        let (width, height) = (self.width as usize, self.height as usize);
        if self.kind == "IntGrid" {
            let old = || Error::invalid("it has no intGridCsv; save the project with LDtk 0.8 or later");
            let data = TileData::List(self.int_grid_csv.as_deref().ok_or_else(old)?);
            return fill(
                [width, height],
                [0, 0],
                &[Chunk { corner: [0, 0], size: [self.width, self.height], data }],
                legend,
            );
        }
        // Here 0 is a tile like any other, so a cell without one is -1.
        let (mut canvas, mut verdicts) = (legend.canvas(width), Verdicts::new());
        canvas.grow_to(height, legend.says_or(Symbol::Tile(-1), false))?;
        let cell_pixels = self.cell_pixels.ok_or_else(|| Error::invalid("it has no __gridSize"))?.get();
        for &PlacedTile { pixel, tile } in self.auto_layer_tiles.iter().chain(&self.grid_tiles) {
            // A rule may nudge a tile by a few pixels, or hang it over the level's edge.
            let [x, y] = pixel.map(|pixel| (f64::from(pixel) / f64::from(cell_pixels)).round());
            if (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y) {
                let judge = || Ok::<_, Error>(legend.says_or(Symbol::Tile(tile.into()), true));
                canvas.set(x as usize, y as usize, verdicts.kind(tile, judge)?);
            }
        }
        canvas.into_map()
    }
}
