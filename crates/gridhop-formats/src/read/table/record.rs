//! One row of a table, before anything is known of its columns.

use std::ops::Range;

use crate::read::columns::{Cell, Slot};

#[derive(Clone, Default)]
pub(crate) struct Record {
    /// Where it begins.
    pub line: u64,
    pub(super) text: String,
    pub(super) spans: Vec<Range<usize>>,
    /// For each field, its value if a workbook stores it as a number. Empty for text.
    numbers: Vec<Option<f64>>,
    /// Whether the last field was several.
    pub(super) has_rest: bool,
}

impl Record {
    pub(super) fn begin(&mut self, line: u64) {
        (self.line, self.has_rest) = (line, false);
        self.text.clear();
        self.spans.clear();
        self.numbers.clear();
    }

    pub(super) fn push(&mut self, field: &str) {
        self.spans.push(self.text.len()..self.text.len() + field.len());
        self.text.push_str(field);
    }

    /// Becomes the fields of a line, unless that has a quote and so needs a parser.
    #[inline]
    pub(super) fn split_unquoted(&mut self, number: u64, line: &str, separator: u8) -> bool {
        self.begin(number);
        let mut start = 0;
        for (place, byte) in line.bytes().enumerate() {
            if byte == separator {
                self.spans.push(std::mem::replace(&mut start, place + 1)..place);
            } else if byte == b'"' {
                self.spans.clear();
                return false;
            }
        }
        self.spans.push(start..line.len());
        self.text.push_str(line);
        true
    }

    pub(super) fn push_number(&mut self, number: f64) {
        self.numbers.resize(self.len(), None);
        self.numbers.push(Some(number).filter(|number| number.is_finite()));
        self.push(&number.to_string());
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// Without the blanks around it, nor the quotes that a blank after the separator hid from the parser.
    #[inline]
    pub(super) fn field(&self, column: usize) -> &str {
        let field = self.spans.get(column).map_or("", |span| &self.text[span.clone()]);
        let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
        if is_bare(field.as_bytes().first()) && is_bare(field.as_bytes().last()) {
            field
        } else {
            trimmed(field)
        }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.len()).map(|column| self.field(column))
    }

    #[inline]
    pub(super) fn cell(&self, slot: &Slot) -> Cell<'_> {
        if !slot.path.is_empty() {
            return Cell::Item(self.field(slot.column), slot.path.parse().unwrap_or(usize::MAX));
        }
        match self.numbers.get(slot.column) {
            Some(&Some(number)) => Cell::Number(number),
            _ => Cell::Text(self.field(slot.column)),
        }
    }

    /// Lets the last of `width` fields take in those after it, with `separator` between them.
    pub(super) fn join_rest(&mut self, width: usize, separator: &str) {
        let filled = self.fields().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        if filled > width {
            let rest: Vec<_> =
                self.spans[width - 1..filled].iter().map(|span| &self.text[span.clone()]).collect();
            let rest = rest.join(separator);
            self.spans.truncate(width - 1);
            self.numbers.truncate(width - 1);
            self.push(&rest);
            self.has_rest = true;
        }
    }
}

fn trimmed(field: &str) -> &str {
    let bare = field.trim();
    let hidden = || bare.strip_prefix('"')?.strip_suffix('"').filter(|_| !field.starts_with('"'));
    hidden().map_or(bare, str::trim)
}
