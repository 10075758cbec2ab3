//! One reader for each format. Tables and GeoJSON both give [`Row`]s.

mod axes;
mod columns;
mod geojson;
mod header;
mod map;
mod name_list;
mod number;
mod scenario;
mod table;
mod text;
mod tsplib;
mod world_file;

use std::path::Path;

pub(crate) use axes::{Axes, AxesByStem};
pub(crate) use columns::Layout;
pub use map::read_map;
pub(crate) use name_list::read_names;
pub use number::DecimalMark;
pub(crate) use number::parse_number;
pub(crate) use scenario::{is_scenario, read_scenario};
pub use text::Text;
pub(crate) use text::was_read;
pub use tsplib::read_tsplib;
pub use world_file::QuestionFiles;
pub(crate) use world_file::{WorldFile, read_world_file};

use crate::error::file_label;
use crate::{Listener, Result, fault};

/// A point or a link, as read. A point uses only the first of `ends` and `layers`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    pub ends: [[f64; 2]; 2],
    pub layers: [&'a str; 2],
    pub cost: Option<f64>,
    pub one_way: bool,
    pub name: &'a str,
    pub tags: &'a str,
}

/// Takes one row. A reader adds the file and the line to its error.
pub(crate) type RowSink<'s> = &'s mut dyn FnMut(Row<'_>) -> Result<()>;

/// What is known about a file before it is read.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub layout: Layout,
    pub axes: Option<Axes>,
    pub decimal_mark: Option<DecimalMark>,
}

/// Reads a table or GeoJSON, whichever `text` holds.
pub(crate) fn read_rows(
    text: Text,
    expected: Expected,
    listener: &dyn Listener,
    sink: RowSink,
) -> Result<()> {
    let (path, meter, mut rows) = (text.path().to_owned(), text.meter(), 0_u32);
    let warn = |warning: String| listener.warn(&fault!("{warning}").in_file(&path).to_string());
    let mut has_warned = false;
    let mut counting = |row: Row<'_>| {
        rows = rows.wrapping_add(1);
        if rows % 16_384 == 0 {
            listener.reading(&file_label(&path), meter.share())?;
        }
        if row.name.starts_with("# ") && !std::mem::replace(&mut has_warned, true) {
            warn(format!(
                "the row {} reads as data, so it is used; to leave it out, delete it",
                crate::quoted(row.name)
            ));
        }
        sink(row)
    };
    if geojson::looks_like_json(text.head()) {
        geojson::read(text, expected, &warn, &mut counting)
    } else {
        table::read(text, expected, &warn, &mut counting)
    }
}

/// A file's name without its folder and its ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
