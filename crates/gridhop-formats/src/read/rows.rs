//! Tells which format holds the rows, and reports on the read.

use super::geojson::{looks_like_json, read_geojson};
use super::row::{Expected, Row, RowSink};
use super::table::read_table;
use super::text::Text;
use crate::error::Result;
use crate::host::Listener;
use crate::message::{Location, Message};
use crate::names::quoted;

/// Reads a table or GeoJSON, whichever `text` holds.
pub(crate) fn read_rows(
    text: Text,
    expected: Expected,
    listener: &dyn Listener,
    sink: RowSink,
) -> Result<()> {
    let (file, meter, mut rows) = (text.file().clone(), text.meter(), 0_u32);
    let warn = |warning: String| listener.warn(&Message::from(warning).at(Location::File(file.clone())));
    let mut has_warned = false;
    let mut counting = |row: Row<'_>| {
        rows = rows.wrapping_add(1);
        if rows % 16_384 == 0 {
            listener.reading(&file, meter.share())?;
        }
        if row.name.starts_with("# ") && !std::mem::replace(&mut has_warned, true) {
            warn(format!(
                "the row {} reads as data, so it is used; to leave it out, delete it",
                quoted(row.name)
            ));
        }
        sink(row)
    };
    if looks_like_json(text.head()) {
        read_geojson(text, expected, &warn, &mut counting)
    } else {
        read_table(text, expected, &warn, &mut counting)
    }
}
