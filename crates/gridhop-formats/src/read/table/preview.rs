//! A table's first rows, even if it lacks the columns that are expected.

use super::dialect::{find_dialect, likeliest_separator};
use super::grid::find_header;
use super::header::Header;
use super::headless::titles_and_data;
use super::record::Record;
use super::splitter::Splitter;
use super::workbook::read_sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::read::columns::{Expected, Preview, find_source, items};
use crate::read::input::Input;
use crate::read::text::Text;

/// How many records are looked through for a header.
const RECORDS: usize = 100;

pub(crate) fn preview_delimited(text: &Text, expected: &Expected) -> Preview {
    let head = text.head_lines();
    let (separator, header) = find_dialect(&head, expected).unzip();
    let separator = separator.unwrap_or_else(|| likeliest_separator(&head, expected));
    preview(header, &Splitter::new(separator).records(1, &head).take(RECORDS).collect::<Vec<_>>())
}

pub(crate) fn preview_workbook(input: Input, expected: &Expected) -> Result<Preview> {
    let (mut records, mut sheets) = (Vec::new(), Vec::new());
    let read = read_sheet(input, &drop, &mut |record, traits| {
        sheets.clone_from(&traits.sheets);
        records.push(record);
        if records.len() < RECORDS { Ok(()) } else { Err(Error::new(ErrorKind::Stopped, "")) }
    });
    match read {
        Ok(traits) => sheets = traits.sheets,
        Err(error) if error.kind() != ErrorKind::Stopped => return Err(error),
        Err(_) => {}
    }
    Ok(Preview { sheets, ..preview(find_header(&records, expected).ok(), &records) })
}

fn preview(header: Option<Header>, records: &[Record]) -> Preview {
    let header = header.or_else(|| titles_and_data(records).0.map(Header::of));
    let below = header.as_ref().and_then(|header| header.line);
    let data = &records[records.partition_point(|record| Some(record.line) <= below)..];
    let sources = header.as_ref().map(|header| header.sources(data)).unwrap_or_default();
    let cells = |record: &Record| match &header {
        Some(header) => sources.iter().map(|source| cell(record, source, &header.titles).into()).collect(),
        None => record.fields().map(String::from).collect(),
    };
    let filled = data.iter().filter(|record| record.fields().any(|field| !field.is_empty()));
    let rows = filled.take(Preview::ROWS).map(cells).collect();
    Preview { sheets: Vec::new(), sources, rows }
}

fn cell<'r>(record: &'r Record, source: &str, titles: &[String]) -> &'r str {
    let Some((columns, path)) = find_source(source, titles) else { return "" };
    let field = record.field(columns[0]);
    path.parse().map_or(field, |item| items(field, true).nth(item).unwrap_or_default())
}
