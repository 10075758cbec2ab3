//! Lines to records.

use csv_core::ReadRecordResult;

use super::record::Record;
use crate::read::columns::Separator;

pub(crate) const USUAL_SEPARATORS: [Separator; 4] = [
    Separator::Character(','),
    Separator::Character(';'),
    Separator::Character('\t'),
    Separator::Character('|'),
];

/// It is fed one line at a time, so that all readers count lines alike and an open quote can be seen.
pub(crate) struct Splitter {
    pub separator: Separator,
    /// For a separator that is one byte. Only there may a field span lines.
    parser: Option<csv_core::Reader>,
    /// The record so far fills the first `filled.0` of `bytes` and the first `filled.1` of `ends`.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
    /// Where the record began, while a quote in it is open.
    open_since: Option<u64>,
    /// Whether a quote that ran over a line's end was closed in the middle of a field, or never.
    pub(super) is_malformed: bool,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let parser = match separator {
            Separator::Character(character) if character.is_ascii() => {
                Some(csv_core::ReaderBuilder::new().delimiter(character as u8).build())
            }
            _ => None,
        };
        let (bytes, ends) = (vec![0; 256], vec![0; 16]);
        Self { separator, parser, bytes, ends, filled: (0, 0), open_since: None, is_malformed: false }
    }

    /// The first line and the bytes so far of a record that needs more lines.
    pub(super) fn unfinished(&self) -> Option<(u64, usize)> {
        self.open_since.map(|line| (line, self.filled.0))
    }

    /// True if `record` is now complete.
    #[inline]
    pub(super) fn feed(&mut self, number: u64, line: &str, record: &mut Record) -> bool {
        // Joined files have byte-order marks within. The parser would take a lone one for the input's end.
        let line = if line.starts_with('\u{feff}') { line.trim_start_matches('\u{feff}') } else { line };
        match (self.open_since, self.separator) {
            (None, Separator::Character(separator))
                if separator.is_ascii() && record.split_unquoted(number, line, separator as u8) =>
            {
                self.is_malformed = false;
                return true;
            }
            (None, _) if self.parser.is_none() => {
                self.split_plainly(number, line, record);
                return true;
            }
            (Some(_), Separator::Character(separator)) => self.is_malformed |= closes_badly(line, separator),
            _ => (self.open_since, self.is_malformed) = (Some(number), false),
        }
        if !line.is_empty() {
            self.parse(line.as_bytes());
        }
        self.parse(b"\n") && self.deliver(record)
    }

    /// Ends a record whose quote is still open. False if there is none.
    pub(super) fn finish(&mut self, record: &mut Record) -> bool {
        self.is_malformed = true;
        self.open_since.is_some() && self.parse(b"\"\n") && self.deliver(record)
    }

    /// One line as a record by itself.
    pub fn split(&mut self, number: u64, line: &str, record: &mut Record) {
        if !self.feed(number, line, record) {
            self.finish(record);
        }
    }

    /// The record that `lines` begin with, or their first alone if its quote is not closed well.
    pub(super) fn first_record(&mut self, number: u64, lines: &[&str]) -> Record {
        let mut record = Record::default();
        if !lines.iter().any(|line| self.feed(number, line, &mut record)) {
            self.finish(&mut record);
        }
        if self.is_malformed {
            self.split(number, lines[0], &mut record);
        }
        record
    }

    /// The complete records of `lines`, the first of which has the number `first`.
    pub(super) fn records(mut self, first: u64, lines: &[&str]) -> impl Iterator<Item = Record> {
        (first..).zip(lines).filter_map(move |(number, line)| {
            let mut record = Record::default();
            self.feed(number, line, &mut record).then_some(record)
        })
    }

    /// True if the record ends with `input`, which is not empty.
    #[inline]
    fn parse(&mut self, mut input: &[u8]) -> bool {
        let parser = self.parser.as_mut().expect("only a parser leaves a record open");
        loop {
            let (outcome, read, bytes, ends) =
                parser.read_record(input, &mut self.bytes[self.filled.0..], &mut self.ends[self.filled.1..]);
            (input, self.filled) = (&input[read..], (self.filled.0 + bytes, self.filled.1 + ends));
            match outcome {
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                outcome => return outcome == ReadRecordResult::Record,
            }
        }
    }

    #[inline]
    fn deliver(&mut self, record: &mut Record) -> bool {
        let (bytes, ends) = std::mem::take(&mut self.filled);
        record.begin(self.open_since.take().unwrap_or_default());
        record.text.push_str(str::from_utf8(&self.bytes[..bytes]).expect("the parser drops only ASCII"));
        let mut start = 0;
        record.spans.extend(self.ends[..ends].iter().map(|&end| std::mem::replace(&mut start, end)..end));
        true
    }

    /// For the separators that the parser cannot take. Quotes count where they enclose a whole field.
    fn split_plainly(&mut self, number: u64, line: &str, record: &mut Record) {
        let separator = self.separator;
        let separates = |c: char| match separator {
            Separator::Character(separator) => c == separator,
            // A space that does not break is one between thousands.
            Separator::Blanks => c.is_ascii_whitespace(),
        };
        self.is_malformed = false;
        record.begin(number);
        let mut rest = Some(line);
        while let Some(text) = rest.map(str::trim_ascii_start).filter(|text| !text.is_empty()) {
            let enclosed = text.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            let field;
            (field, rest) = match enclosed.filter(|(_, after)| after.chars().next().is_none_or(separates)) {
                Some((field, after)) => (field, after.strip_prefix(separates)),
                None => {
                    text.split_once(separates).map_or((text, None), |(field, after)| (field, Some(after)))
                }
            };
            record.push(field);
        }
    }
}

/// For a line that begins inside quotes.
fn closes_badly(line: &str, separator: char) -> bool {
    let line = line.replace("\"\"", "");
    let after = line.split_once('"').map_or("", |(_, after)| after.trim_start_matches(' '));
    !after.is_empty() && !after.starts_with(separator)
}
