//! Tells which format holds the rows, and reports on the read.

use super::columns::{Expected, FORMATS, Layout, Preview, Row, RowSink};
use super::input::{Input, check_has_no_part};
use super::json::{looks_like_json, preview_json, read_json};
use super::scenario::{is_scenario, read_scenario};
use super::table::{is_workbook, preview_delimited, preview_workbook, read_delimited, read_workbook};
use crate::error::Result;
use crate::host::Listener;
use crate::message::{Location, Message};
use crate::names::quoted;

/// Reads a table, a workbook, JSON or a scenario, whichever `input` holds.
pub(crate) fn read_rows(
    input: Input,
    expected: &Expected,
    listener: &dyn Listener,
    sink: RowSink,
) -> Result<()> {
    let (name, mut rows) = (input.name.clone(), 0_u32);
    let warn = |warning: Message| listener.warn(&warning.at(Location::File(name.clone())));
    let mut has_warned = false;
    let mut watch = |row: &Row, share: &dyn Fn() -> Option<f64>| {
        rows = rows.wrapping_add(1);
        if rows % 16_384 == 0 {
            listener.reading(&name, share())?;
        }
        if row.name.starts_with("# ") && !std::mem::replace(&mut has_warned, true) {
            let name = quoted(&row.name);
            warn(format!("the row {name} reads as data, so it is used; to leave it out, delete it").into());
        }
        sink(row)
    };
    if is_workbook(&input) {
        return read_workbook(input, expected, &warn, &mut |row| watch(row, &|| None));
    }
    check_has_no_part(&input.file, input.part.as_deref())?;
    let text = input.into_text(FORMATS)?;
    let meter = text.meter();
    let sink: RowSink = &mut |row| watch(row, &|| meter.share());
    if expected.layout == Layout::Queries && is_scenario(&text) {
        read_scenario(text, expected.map_size, &warn, sink)
    } else if looks_like_json(text.head()) {
        read_json(text, expected, &warn, sink)
    } else {
        read_delimited(text, expected, &warn, sink)
    }
}

/// It fails only for a file that is no table and no JSON at all.
pub(crate) fn preview_rows(input: Input, expected: &Expected) -> Result<Preview> {
    if is_workbook(&input) {
        return preview_workbook(input, expected);
    }
    let text = input.into_text(FORMATS)?;
    Ok(if looks_like_json(text.head()) { preview_json(text) } else { preview_delimited(&text, expected) })
}
