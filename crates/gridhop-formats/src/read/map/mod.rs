//! Maps: letters, pictures, tables of tiles, and the levels of Tiled and LDtk.

mod canvas;
mod format;
mod layers;
mod ldtk;
mod legend;
mod letters;
mod picture;
mod pixels;
mod tile_data;
mod tile_table;
mod tiled;
mod tmj;
mod tmx;
mod verdicts;

pub(crate) use format::read_map;
pub(crate) use legend::Legend;
