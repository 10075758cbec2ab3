//! A file as text, with a limit on how much one record may take.

use std::cell::Cell;
use std::io::Read;
use std::rc::Rc;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::binary::not_text;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};
use crate::message::{Mention, Message};
use crate::names::quoted;

/// Files are decoded this many bytes at a time. Formats and headers are recognised from the first such piece.
const PIECE: usize = 64 << 10;

/// The most bytes of one line, row or feature, so that an endless one cannot fill the memory.
pub(super) const RECORD_LIMIT: usize = 8 << 20;

pub(super) fn record_too_long() -> Error {
    Error::limit("a line, row or feature is longer than the limit of 8 MiB")
}

/// What a [`Text`] has met so far, for those who do not hold it.
#[derive(Default)]
pub(super) struct Meter {
    size: Option<u64>,
    decoded: Cell<usize>,
    has_stray_bytes: Cell<bool>,
}

impl Meter {
    /// The share of the file that is read, if its size is known.
    pub fn share(&self) -> Option<f64> {
        self.size.map(|size| (self.decoded.get() as f64 / size as f64).min(1.0))
    }

    /// Whether the decoder had to replace a part of `value`. A U+FFFD that a sound file holds is just text.
    #[inline]
    pub fn is_garbled(&self, value: &str) -> bool {
        self.has_stray_bytes.get() && value.contains(char::REPLACEMENT_CHARACTER)
    }

    /// For every value that is used. A stray byte anywhere else does no harm.
    #[inline]
    pub fn check(&self, value: &str) -> Result<()> {
        if self.is_garbled(value) { Err(garbled(value)) } else { Ok(()) }
    }
}

#[cold]
fn garbled(value: &str) -> Error {
    let message = Message::from(quoted(value))
        .text(" has bytes that are not text; save the file as UTF-8, or name its encoding, as in ")
        .mention(Mention::set_to("encoding", "windows-1252"));
    Error::invalid(message)
}

/// A line ends in `\n`, `\r\n` or `\r`.
pub struct Text {
    file: FileName,
    bytes: Box<dyn Read>,
    /// `None` once all is decoded.
    decoder: Option<Decoder>,
    piece: Vec<u8>,
    buffer: String,
    /// The bytes of `buffer` that are given out.
    taken: usize,
    line: u64,
    meter: Rc<Meter>,
}

impl Text {
    pub fn open(file: &FileName, opener: &dyn Opener) -> Result<Self> {
        Self::new(file, opener.open(file)?)
    }

    /// `file` names the source in messages.
    pub fn new(file: &FileName, stream: Stream) -> Result<Self> {
        Self::decode(file, stream, None, "text")
    }

    /// A byte-order mark beats `encoding`, whose default is UTF-8. `wanted` lists the formats that would do.
    pub(super) fn decode(
        file: &FileName,
        Stream { bytes, size }: Stream,
        encoding: Option<&'static Encoding>,
        wanted: &str,
    ) -> Result<Self> {
        let mut text = Self {
            file: file.clone(),
            bytes,
            decoder: Some(encoding.unwrap_or(UTF_8).new_decoder()),
            piece: Vec::new(),
            buffer: String::new(),
            taken: 0,
            line: 0,
            meter: Rc::new(Meter { size, ..Meter::default() }),
        };
        text.decode_more().map_err(|error| error.in_file(file))?;
        if text.buffer.contains('\0') {
            return Err(not_text(&text.piece, wanted).in_file(file));
        }
        Ok(text)
    }

    /// False if there is no more.
    fn decode_more(&mut self) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.piece.clear();
        let count = self.bytes.by_ref().take(PIECE as u64).read_to_end(&mut self.piece)?;
        self.buffer.reserve(decoder.max_utf8_buffer_length(count).expect("a piece is small"));
        let (.., has_stray_bytes) = decoder.decode_to_string(&self.piece, &mut self.buffer, count < PIECE);
        self.meter.decoded.update(|decoded| decoded + count);
        self.meter.has_stray_bytes.update(|had| had || has_stray_bytes);
        self.decoder.take_if(|_| count < PIECE);
        Ok(true)
    }

    pub fn file(&self) -> &FileName {
        &self.file
    }

    pub(super) fn meter(&self) -> Rc<Meter> {
        self.meter.clone()
    }

    /// The file's beginning, until something is read.
    pub(super) fn head(&self) -> &str {
        &self.buffer
    }

    /// The lines that the [head](Self::head) holds whole. Half a value could pass for another.
    pub(super) fn head_lines(&self) -> Vec<&str> {
        let (mut rest, mut lines) = (self.head(), Vec::new());
        while let Some((line, length)) = first_line(rest, 0, self.decoder.is_none()) {
            lines.push(line);
            rest = &rest[length..];
        }
        lines
    }

    /// The next line's number, from 1, and the line without its end. An error has the file and the line.
    #[inline]
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, &str)>> {
        self.line += 1;
        let mut searched = 0;
        loop {
            let (rest, is_last) = (&self.buffer[self.taken..], self.decoder.is_none());
            if let Some((line, length)) = first_line(rest, searched, is_last) {
                let span = self.taken..self.taken + line.len();
                self.taken += length;
                return Ok(Some((self.line, &self.buffer[span])));
            }
            searched = rest.len().saturating_sub(1);
            let outcome = if searched > RECORD_LIMIT { Err(record_too_long()) } else { self.decode_more() };
            if !outcome.map_err(|error| error.at_line(&self.file, self.line))? {
                return Ok(None);
            }
        }
    }

    /// Calls `take(number, line)` for each line, and adds the file and the line to its errors.
    pub fn for_each_line(mut self, mut take: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        while let Some((number, line)) = self.next_line()? {
            take(number, line).map_err(|error| error.at_line(&self.file, number))?;
        }
        Ok(())
    }

    /// The next bytes, at most `most` and none past a `\r` or a `\n`. Not to be mixed with whole lines.
    pub(super) fn next_within_line(&mut self, most: usize) -> Result<&[u8]> {
        while self.taken == self.buffer.len() && self.decode_more()? {}
        let rest = &self.buffer.as_bytes()[self.taken..];
        let rest = &rest[..rest.len().min(most)];
        let count = memchr::memchr2(b'\n', b'\r', rest).map_or(rest.len(), |end| end + 1);
        self.taken += count;
        Ok(&rest[..count])
    }

    /// All of it, if it is at most `limit` bytes long.
    pub(super) fn into_string(mut self, limit: usize) -> Result<String> {
        while self.buffer.len() <= limit && self.meter.size <= Some(limit as u64) {
            if !self.decode_more().map_err(|error| error.in_file(&self.file))? {
                return Ok(self.buffer);
            }
        }
        Err(Error::limit(format!("the file is longer than the limit of {} MiB", limit >> 20))
            .in_file(&self.file))
    }
}

/// The first line of `text`, and its length with its end, unless more text could change those.
/// No line ends before the byte `from`.
#[inline]
fn first_line(text: &str, from: usize, is_last: bool) -> Option<(&str, usize)> {
    let Some(end) = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..]).map(|end| from + end) else {
        return (is_last && !text.is_empty()).then_some((text, text.len()));
    };
    match text.as_bytes()[end..] {
        [b'\r', b'\n', ..] => Some((&text[..end], end + 2)),
        [b'\r'] if !is_last => None,
        _ => Some((&text[..end], end + 1)),
    }
}

/// The number of the line in which a byte of `text` lies.
pub(super) fn line_at(text: &str, offset: usize) -> u64 {
    let ends_line = |&end: &usize| !text[end..].starts_with("\r\n");
    let before = &text.as_bytes()[..offset.min(text.len())];
    1 + memchr::memchr2_iter(b'\n', b'\r', before).filter(ends_line).count() as u64
}
