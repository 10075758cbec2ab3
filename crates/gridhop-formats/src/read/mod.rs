//! Bytes to rows and maps, with one file for each format. Nothing here knows of a world or its settings.

mod binary;
mod columns;
mod entry;
mod input;
mod json;
mod map;
mod name_list;
mod number;
mod room;
mod rows;
mod scenario;
mod table;
mod text;
mod tsplib;
mod world_file;

pub(crate) use columns::{Axes, ColumnChoice, Expected, Hint, Layout, Row, RowSink, Separator};
pub use columns::{Preview, Visit};
pub(crate) use entry::{Entry, entries_of_json};
pub(crate) use input::{Input, file_and_part, names_plain_file};
pub(crate) use map::{Legend, read_map};
pub(crate) use name_list::read_names;
pub(crate) use number::{DecimalMark, check_score, is_number, parse_number};
pub use room::array_of;
pub(crate) use room::{room_for, room_for_table};
pub(crate) use rows::{preview_rows, read_rows};
pub use table::Frame;
pub(crate) use table::{CostSink, ExpectedCosts, read_cost_table, read_frame};
pub use text::Text;
pub use tsplib::{TsplibProblem, read_tsplib};
pub(crate) use world_file::read_world_file;
