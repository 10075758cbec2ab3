//! Bytes to rows, with one file for each format. Nothing here knows of a world or its settings.

mod axes;
mod columns;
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

pub(crate) use axes::Axes;
pub(crate) use columns::Layout;
pub(crate) use map::read_map;
pub(crate) use name_list::read_names;
pub use number::DecimalMark;
pub(crate) use number::parse_number;
pub(crate) use row::{Expected, Row, RowSink};
pub(crate) use rows::read_rows;
pub(crate) use scenario::{is_scenario, read_scenario};
pub use text::Text;

pub use tsplib::read_tsplib;
