//! CSV and TSV. No row is dropped or guessed at: it is blank, a comment, data, or an error.

use std::io::{self, Read};

use csv::ByteRecord;

use super::columns::Column;
use super::header::{Header, csv_reader, trimmed};
use super::number::parse_flag;
use super::row::{Expected, Row, RowSink};
use super::text::Text;
use crate::error::{Error, Result};
use crate::message::Location;
use crate::names::quoted;

pub(super) fn read_table(
    mut text: Text,
    expected: Expected,
    warn: &dyn Fn(String),
    sink: RowSink,
) -> Result<()> {
    let (file, meter) = (text.file().clone(), text.meter());
    let header = Header::find(text.head(), expected, warn).map_err(|(error, line)| match line {
        Some(line) => error.at_line(&file, line),
        None => error.in_file(&file),
    })?;
    io::copy(&mut text.by_ref().take(header.offset as u64), &mut io::sink())?;
    let (mut reader, mut record) = (csv_reader(header.separator, text), ByteRecord::new());
    loop {
        meter.begin_record();
        let line_before = header.line + reader.position().line() - 1;
        if !reader
            .read_byte_record(&mut record)
            .map_err(|error| read_failure(error).at_line(&file, line_before))?
        {
            return Ok(());
        }
        let lines_read = reader.position().line() - 1;
        let may_span_lines = header.line + lines_read > line_before + 1 || record.as_slice().ends_with(b"\n");
        let outcome = if may_span_lines { check_quotes(&header, &record) } else { Ok(()) };
        outcome.and_then(|()| parse(&header, &record)?.map_or(Ok(()), &mut *sink)).map_err(|error| {
            // The parser's own position lies before any blank lines, so count back from the row's end.
            let breaks = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            error.at_line(&file, (header.line + lines_read - 1).saturating_sub(breaks).max(line_before))
        })?;
    }
}

fn read_failure(error: csv::Error) -> Error {
    let message = error.to_string();
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        _ => Error::invalid(message),
    }
}

/// A quote that is never closed would swallow the rows after it.
fn check_quotes(header: &Header, record: &ByteRecord) -> Result<()> {
    for field in record {
        let field = String::from_utf8_lossy(field);
        let is_row = |line: &str| {
            header.looks_like_data(&line.split(char::from(header.separator)).collect::<Vec<_>>())
        };
        if let Some((first, rest)) = field.split_once('\n')
            && rest.lines().any(is_row)
        {
            return Err(Error::invalid(format!(
                "the quote before {} is not closed, so it takes in the rows below",
                quoted(first)
            )));
        }
    }
    Ok(())
}

fn text_of(record: &ByteRecord, place: usize) -> Result<&str> {
    let bytes = record.get(place).unwrap_or_default();
    std::str::from_utf8(bytes).map(trimmed).map_err(|_| {
        Error::invalid(format!(
            "{} is not UTF-8 text; save the file as UTF-8",
            quoted(&String::from_utf8_lossy(bytes))
        ))
    })
}

/// Whether a row is blank, a comment, or the header once more.
#[cold]
fn holds_no_data(header: &Header, record: &ByteRecord) -> bool {
    let fields: Vec<_> =
        record.iter().map(|field| trimmed(&String::from_utf8_lossy(field)).to_owned()).collect();
    let Some(first) = fields.iter().position(|field| !field.is_empty()) else { return true };
    let mut coordinates = header.coordinates.iter().flatten();
    let commented_out =
        coordinates.clone().any(|&place| place == first) || header.optional.contains(&(Column::Cost, first));
    let has_numbers =
        coordinates.any(|&place| fields.get(place).is_some_and(|field| Header::is_number(field)));
    let is_comment = fields[first].starts_with('#') && !is_spreadsheet_error(&fields[first]);
    is_comment && (commented_out || !has_numbers) || fields == header.titles
}

/// Such as `#N/A`, `#REF!`, `#DIV/0!` or `#NAME?`, in any language.
fn is_spreadsheet_error(field: &str) -> bool {
    let is_shouted = !field.contains(|letter: char| letter.is_lowercase() || letter == ' ');
    is_shouted && (field.ends_with(['!', '?']) || ["#N/A", "#NV", "#N/D", "#N/B", "#Н/Д"].contains(&field))
}

fn parse<'a>(header: &Header, record: &'a ByteRecord) -> Result<Option<Row<'a>>> {
    match parse_data(header, record) {
        Err(_) if holds_no_data(header, record) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn parse_data<'a>(header: &Header, record: &'a ByteRecord) -> Result<Row<'a>> {
    if let Some(extra) = record.iter().skip(header.titles.len()).find(|field| !field.trim_ascii().is_empty())
    {
        return Err(Error::invalid(format!(
            "the row has more fields than the header's {}, so {} belongs to no column; \
             put quotes around a value that contains the separator",
            header.titles.len(),
            quoted(&String::from_utf8_lossy(extra))
        )));
    }
    let in_column =
        |place: usize| move |error: Error| error.at(Location::Column(header.titles[place].clone()));
    let mut row = Row::default();
    for (end, places) in row.ends.iter_mut().zip(&header.coordinates) {
        for axis in 0..2 {
            let number = match text_of(record, places[axis]) {
                Ok("") => Err(Error::invalid("the value is missing")),
                text => header.numbers.parse(text?),
            };
            end[axis] = header.signs[axis] * number.map_err(in_column(places[axis]))?;
        }
    }
    for &(column, place) in &header.optional {
        let text = text_of(record, place).map_err(in_column(place))?;
        match column {
            _ if text.is_empty() => {}
            Column::Cost => row.cost = Some(header.numbers.parse(text).map_err(in_column(place))?),
            Column::OneWay => row.one_way = parse_flag(text).map_err(in_column(place))?,
            Column::Layer { end } => row.layers[end] = text,
            Column::Name => row.name = text,
            Column::Tags => row.tags = text,
            Column::Ordinate { .. } => unreachable!("coordinates are not optional"),
        }
    }
    Ok(row)
}
