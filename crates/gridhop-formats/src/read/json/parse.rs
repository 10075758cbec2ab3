//! Feeds the parser's values to a tape, and lets the walk follow.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::tape::{Kind, Tape};
use super::walk::Walk;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::message::Location;
use crate::names::quoted;
use crate::read::columns::{Expected, RowMaker, RowSink, Warn};
use crate::read::number::{DecimalMark, Numbers};
use crate::read::text::{RECORD_LIMIT, Text, record_too_long};

/// What begins each record of a GeoJSON sequence (RFC 8142).
const RECORD_SEPARATOR: u8 = 0x1e;

/// A comment, or the fence around a pasted text.
fn is_remark(line: &str) -> bool {
    ["//", "```"].iter().any(|opening| line.trim_start().starts_with(opening))
}

/// A title such as `[My portals]` above a table begins with a bracket too.
pub(crate) fn looks_like_json(head: &str) -> bool {
    let lines = head.split(['\n', '\r']).filter(|line| !is_remark(line));
    let mut marks =
        lines.flat_map(str::bytes).filter(|&byte| !byte.is_ascii_whitespace() && byte != RECORD_SEPARATOR);
    matches!((marks.next(), marks.next()), (Some(b'{'), _) | (Some(b'['), Some(b'{' | b'[' | b']')))
}

pub(crate) fn read_json(text: Text, expected: &Expected, warn: Warn, sink: RowSink) -> Result<()> {
    let opening = (1..).zip(text.head().lines()).find(|(_, line)| !line.trim().is_empty());
    if let Some((number, remark)) = opening.filter(|(_, line)| is_remark(line)) {
        let words = format!("JSON has no comments or fences; remove {}", quoted(remark));
        return Err(Error::invalid(words).at_line(text.file(), number));
    }
    let (file, numbers) =
        (text.file().clone(), Numbers::new(expected.decimal_mark, Some(DecimalMark::Point)));
    let maker = RowMaker::new(expected.layout, numbers, text.meter(), Location::Property, warn);
    let (mut walk, mut tape) = (Walk::new(&file, expected, maker, warn, sink), Tape::default());
    feed(text, &mut tape, |tape, offset| walk.advance(tape, offset))?;
    walk.finish(&mut tape)
}

/// The values at the beginning of a file, as far as they can be parsed.
pub(super) fn tape_of_head(text: Text) -> Tape {
    const HEAD: usize = 256 << 10;
    let mut tape = Tape::default();
    _ = feed(text, &mut tape, |_, offset| if offset < HEAD { Ok(()) } else { Err(record_too_long()) });
    tape
}

/// Calls `follow` after each value, with the parser's offset.
fn feed(text: Text, tape: &mut Tape, follow: impl Follow) -> Result<()> {
    let (file, position) = (text.file().clone(), Position { line: Cell::new(1), ..Position::default() });
    let mut feeder = Feeder { tape, follow, position: &position, refusal: None };
    let mut parser =
        serde_json::Deserializer::from_reader(BufReader::new(ByLine { text, position: &position, last: 0 }));
    // The file is a sequence of values, usually of one.
    while let Err(more) = parser.end() {
        let parsed = if more.is_io() { Err(more) } else { (&mut feeder).deserialize(&mut parser) };
        parsed.map_err(|error| {
            feeder.refusal.take().unwrap_or_else(|| parse_failure(error).at_line(&file, position.line.get()))
        })?;
    }
    Ok(())
}

trait Follow: FnMut(&mut Tape, usize) -> Result<()> {}

impl<F: FnMut(&mut Tape, usize) -> Result<()>> Follow for F {}

/// For a document that is held in memory, and whose structure is known.
pub(crate) fn parse_whole<'t, T: serde::Deserialize<'t>>(json: &'t str, file: &FileName) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let line = error.line().max(1) as u64;
        parse_failure(error).at_line(file, line)
    })
}

/// Without its line.
fn parse_failure(error: serde_json::Error) -> Error {
    if error.is_io() {
        return io::Error::from(error).into();
    }
    // The parser offers its words only with the position after them.
    let position = format!(" at line {} column {}", error.line(), error.column());
    match error.to_string().replace(&position, "") {
        words if words.contains("recursion limit") => {
            Error::limit("it is nested past the recursion limit of 127 levels")
        }
        words if error.is_data() => Error::invalid(words),
        words => Error::invalid(format!("not valid JSON at column {}: {words}", error.column())),
    }
}

/// Where the parser is, which it tells only when it fails.
#[derive(Default)]
struct Position {
    line: Cell<u64>,
    /// To within a buffer's length.
    offset: Cell<usize>,
    offset_of_last_value: Cell<usize>,
}

/// Hands the parser no more than a line at a time, so that the line is known.
struct ByLine<'p> {
    text: Text,
    position: &'p Position,
    last: u8,
}

impl Read for ByLine<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Position { line, offset, offset_of_last_value } = self.position;
        if offset.get() - offset_of_last_value.get() > RECORD_LIMIT {
            return Err(io::Error::other(record_too_long()));
        }
        let piece = self.text.next_within_line(buffer.len()).map_err(io::Error::other)?;
        let (Some(&first), Some(&last)) = (piece.first(), piece.last()) else { return Ok(0) };
        buffer[..piece.len()].copy_from_slice(piece);
        let begins_line = self.last == b'\n' || self.last == b'\r' && first != b'\n';
        if first == RECORD_SEPARATOR && (begins_line || offset.get() == 0) {
            buffer[0] = b' ';
        }
        line.update(|line| line + u64::from(begins_line));
        offset.update(|offset| offset + piece.len());
        self.last = last;
        Ok(piece.len())
    }
}

struct Feeder<'a, F> {
    tape: &'a mut Tape,
    follow: F,
    position: &'a Position,
    /// Why the walk stopped. It waits here, as the parser's own error can carry only text.
    refusal: Option<Error>,
}

impl<F: Follow> Feeder<'_, F> {
    #[inline]
    fn advance<E: de::Error>(&mut self) -> Result<(), E> {
        let offset = self.position.offset.get();
        self.position.offset_of_last_value.set(offset);
        (self.follow)(self.tape, offset).map_err(|error| {
            self.refusal = Some(error);
            E::custom("a row was refused")
        })
    }

    #[inline]
    fn push<E: de::Error>(&mut self, kind: Kind, text: &str) -> Result<(), E> {
        self.tape.push(kind, text, self.position.line.get());
        self.advance()
    }

    #[inline]
    fn open(&mut self, kind: Kind) {
        self.tape.open(kind, self.position.line.get(), self.position.offset.get());
    }
}

impl<'de, F: Follow> DeserializeSeed<'de> for &mut Feeder<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, F: Follow> Visitor<'de> for &mut Feeder<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.push(Kind::Null, "")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<(), E> {
        self.push(Kind::Flag(flag), "")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.push(Kind::Number(number.into()), "")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.push(Kind::Number(number.into()), "")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.push(Number::from_f64(number).map_or(Kind::Null, Kind::Number), "")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.push(Kind::Text, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.open(Kind::Array);
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.tape.close();
        self.advance()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        self.open(Kind::Object);
        while members.next_key_seed(Key(self.tape))?.is_some() {
            members.next_value_seed(&mut *self)?;
        }
        self.tape.close();
        self.advance()
    }
}

struct Key<'t>(&'t mut Tape);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<(), E> {
        self.0.push_key(key);
        Ok(())
    }
}
