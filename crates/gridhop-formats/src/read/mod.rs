//! Bytes to rows, with one file for each format. Nothing here knows of a world or its settings.

mod axes;
mod columns;
mod entry;
mod geojson;
mod header;
mod map;
mod name_list;
mod number;
mod row;
mod rows;
mod scenario;
mod table;
mod text;
mod tsplib;
mod world_file;

pub(crate) use axes::Axes;
pub(crate) use columns::Layout;
pub(crate) use entry::{Entry, entries_of_json};
pub(crate) use map::read_map;
pub(crate) use name_list::read_names;
pub(crate) use number::{DecimalMark, parse_number};
pub(crate) use row::{Expected, Row, RowSink};
pub(crate) use rows::read_rows;
pub(crate) use scenario::{is_scenario, read_scenario};
pub use text::Text;
pub use tsplib::read_tsplib;
pub(crate) use world_file::read_world_file;
