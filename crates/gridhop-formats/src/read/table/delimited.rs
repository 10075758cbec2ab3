//! CSV, TSV and other text with separators.

use super::body::Body;
use super::dialect::{explain, find_dialect};
use super::record::Record;
use super::splitter::Splitter;
use crate::error::{Error, Result};
use crate::message::Location;
use crate::names::quoted;
use crate::read::columns::{Expected, RowMaker, RowSink, Separator, Warn};
use crate::read::number::{DecimalMark, Numbers};
use crate::read::text::{RECORD_LIMIT, Text, record_too_long};

pub(crate) fn read_delimited(mut text: Text, expected: &Expected, warn: Warn, sink: RowSink) -> Result<()> {
    let file = text.file().clone();
    let (separator, mut body) = begin(&text, expected, warn)?;
    let joint = match separator {
        Separator::Character(character) => character.to_string(),
        Separator::Blanks => " ".into(),
    };
    let (mut splitter, mut record) = (Splitter::new(separator), Record::default());
    let (first_record, mut has_warned) = (body.header_line().unwrap_or(1), false);
    loop {
        let last_line = match text.next_line()? {
            // A title may open a quote and never close it.
            Some((number, line)) if number < first_record => {
                splitter.split(number, line, &mut record);
                number
            }
            Some((number, line)) if splitter.feed(number, line, &mut record) => number,
            Some(_) => match splitter.unfinished() {
                Some((line, length)) if length > RECORD_LIMIT => {
                    return Err(record_too_long().at_line(&file, line));
                }
                _ => continue,
            },
            None if splitter.finish(&mut record) => u64::MAX,
            None => return body.finish().map_err(|error| error.in_file(&file)),
        };
        let line = record.line;
        if last_line > line {
            // A note may well mention bare coordinates.
            let coordinates = 2 * expected.layout.ends();
            let doubt = match (swallowed_row(&record, separator, &body), splitter.is_malformed) {
                (Some((opening, _)), true) => {
                    let words =
                        format!("the quote before {opening} is not closed, so it takes in the rows below");
                    return Err(Error::invalid(words).at_line(&file, line));
                }
                (Some((opening, width)), false) if width >= body.width().min(coordinates + 1) => Some(
                    format!("the quote before {opening}, on line {line}, takes in lines that look like rows"),
                ),
                (None, true) => {
                    Some(format!("a quote on line {line} is not closed well, and takes in the next line"))
                }
                (_, false) => None,
            };
            if let Some(words) = doubt.filter(|_| !has_warned) {
                has_warned = true;
                warn(words.into());
            }
        }
        body.take(&mut record, &joint, sink).map_err(|error| error.at_line(&file, line))?;
    }
}

/// If a field's later lines hold what looks like a row: how the field begins, and that row's width.
fn swallowed_row(record: &Record, separator: Separator, body: &Body) -> Option<(String, usize)> {
    let Separator::Character(separator) = separator else { return None };
    let mut row = Record::default();
    record.fields().filter_map(|field| field.split_once('\n')).find_map(|(opening, rest)| {
        let is_row = |line: &str| {
            row.begin(0);
            line.split(separator).for_each(|field| row.push(field));
            body.looks_like_data(&row)
        };
        rest.lines().any(is_row).then(|| (quoted(opening), row.len()))
    })
}

/// Settles all that the file's first lines can.
fn begin<'w>(text: &Text, expected: &Expected, warn: Warn<'w>) -> Result<(Separator, Body<'w>)> {
    let (head, file, meter) = (text.head_lines(), text.file(), text.meter());
    let with_encoding =
        |error: Error, lines: &[&str]| match lines.iter().find_map(|line| meter.check(line).err()) {
            Some(garbled) if !expected.columns.is_empty() => {
                Error::invalid(error.message().clone().text("; ").then(garbled.message()))
            }
            _ => error,
        };
    let Some((separator, header)) = find_dialect(&head, expected) else {
        return Err(with_encoding(Error::invalid(explain(&head, expected)), &head).in_file(file));
    };
    let (line, first) = (header.line, header.line.unwrap_or(1));
    let from_header = &head[first as usize - 1..];
    let records = Splitter::new(separator).records(first, from_header);
    let sample: Vec<_> = records.skip(usize::from(line.is_some())).collect();
    let binding =
        header.bind(header.slots(expected), &sample, expected, warn).map_err(|error| match line {
            Some(line) => with_encoding(error, &from_header[..1]).at_line(file, line),
            None => error.in_file(file),
        })?;
    // Semicolons are a sign of decimal commas, so points need proof there.
    let presumed = (separator != Separator::Character(';')).then_some(DecimalMark::Point);
    let numbers = Numbers::new(expected.decimal_mark, presumed);
    let maker = RowMaker::new(expected.layout, numbers, meter.clone(), Location::Column, warn);
    Ok((separator, Body::new(header, binding, maker, &sample, warn)))
}
