//! The refusal of a table in which no row names a coordinate.

use super::header::{Header, packed_numbers};
use super::record::Record;
use crate::message::{Mention, Message};
use crate::names::listed;
use crate::read::columns::{Expected, advise_columns};
use crate::read::number::is_number;

fn width(record: &Record) -> usize {
    record.fields().filter(|field| !field.is_empty()).count()
}

/// The record that looks like a header, if any does, and those from the first with several numbers on.
pub(super) fn titles_and_data(records: &[Record]) -> (Option<&Record>, &[Record]) {
    let numbers = |record: &Record| -> usize {
        record.fields().map(|field| usize::from(is_number(field)) + packed_numbers(field)).sum()
    };
    let (above, data) =
        records.split_at(records.iter().position(|record| numbers(record) > 1).unwrap_or(records.len()));
    let widest = above.iter().rev().max_by_key(|record| width(record));
    (widest.filter(|&titles| data.first().is_none_or(|row| 2 * width(titles) > width(row))), data)
}

/// Says what the first `records` hold, and which settings would read them.
pub(super) fn no_header(records: &[Record], expected: &Expected) -> Message {
    let wanted = expected.layout.coordinates_in_words();
    if records.iter().all(|record| width(record) == 0) {
        return format!("the file is empty; expected the columns {wanted}").into();
    }
    let (titles, data) = titles_and_data(records);
    match (titles, data.first()) {
        (Some(titles), _) => {
            let problem = Message::from(format!("there are no columns {wanted}"));
            advise_columns(problem, "columns", &Header::of(titles).sources(data), expected)
        }
        (None, row) => {
            let row = row.unwrap_or(&records[0]);
            let words =
                format!("there is no header row, and line {} holds {}; ", row.line, listed(row.fields()));
            Message::from(words)
                .text("name the columns, as in ")
                .mention(Mention::set_to("header", likely_titles(row, expected).join(",")))
        }
    }
}

/// The first numbers are taken for the coordinates, and the first text after them for the name.
fn likely_titles(row: &Record, expected: &Expected) -> Vec<String> {
    let (layout, ground) = (expected.layout, expected.axes.unwrap_or_default().ordinates);
    let (mut roles, mut titles) =
        (layout.coordinates(ground).map(|role| layout.name_of(role)).peekable(), Vec::new());
    for field in row.fields() {
        let is_last = roles.peek().is_none();
        let title = if is_number(field) { roles.next() } else { is_last.then(|| "name".into()) };
        titles.push(title.unwrap_or_else(|| "other".into()));
        if is_last {
            break;
        }
    }
    titles.into_iter().chain(roles).collect()
}
