//! A table's rows. None is dropped in silence or guessed at: it is blank, a comment, data, or spoken of.

use super::header::Header;
use super::record::Record;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::{counted, listed, quoted};
use crate::read::columns::{
    Binding, Cell, Role, Row, RowMaker, RowSink, Slot, Warn, is_spreadsheet_error, items,
};
use crate::read::number::is_number;

pub(super) struct Body<'w> {
    header: Header,
    binding: Binding,
    maker: RowMaker<'w>,
    warn: Warn<'w>,
    has_data: bool,
    /// The rows that have no coordinates but do hold something, and the first of them.
    unplaced: Option<(usize, Record)>,
    /// The first row that was taken for a title above rows without a header.
    title: Option<Record>,
}

impl<'w> Body<'w> {
    /// `sample` is the first rows, which show how the table writes its numbers.
    pub fn new(
        header: Header,
        binding: Binding,
        mut maker: RowMaker<'w>,
        sample: &[Record],
        warn: Warn<'w>,
    ) -> Self {
        for record in sample.iter().filter(|record| !record.field(0).starts_with('#')) {
            let numeric = binding.slots().filter(|slot| slot.role.takes_numbers());
            numeric.for_each(|slot| maker.preview(&record.cell(slot)));
        }
        Self { header, binding, maker, warn, has_data: false, unplaced: None, title: None }
    }

    /// Takes any of the file's records, the header's too. `separator` joins what a last title takes in.
    /// True if it was data.
    #[inline]
    pub fn take(&mut self, record: &mut Record, separator: &str, sink: RowSink) -> Result<bool> {
        match self.header.line {
            Some(line) if record.line <= line => return self.check_above(record, line).map(|()| false),
            Some(_) => {}
            None => record.join_rest(self.header.titles.len(), separator),
        }
        // Before it is parsed, so that its numbers say nothing of the file's.
        if record.field(0).starts_with('#') && !self.looks_like_data(record) && self.is_comment(record, 0) {
            return Ok(false);
        }
        let mut row = Row { line: record.line, ..Row::default() };
        match self.fill(&mut row, record) {
            Ok(true) => {
                self.has_data = true;
                sink(&row).map(|()| true)
            }
            outcome => self.pass_over(record, outcome.err()).map(|()| false),
        }
    }

    /// False if it has no coordinates.
    #[inline]
    fn fill<'a>(&mut self, row: &mut Row<'a>, record: &'a Record) -> Result<bool> {
        if record.len() > self.header.titles.len() || record.has_rest {
            self.check_width(record)?;
        }
        if !self.maker.place(row, &self.binding, |slot| record.cell(slot))? {
            return Ok(false);
        }
        self.maker.describe(row, &self.binding, |slot| record.cell(slot)).map(|()| true)
    }

    fn check_width(&self, record: &Record) -> Result<()> {
        let width = self.header.titles.len();
        if let Some(extra) = record.fields().skip(width).find(|field| !field.is_empty()) {
            return Err(Error::invalid(format!(
                "the row has more fields than the header's {width}, so {} belongs to no column; \
                 put quotes around a value that contains the separator",
                quoted(extra)
            )));
        }
        // Joined, 3 and 5 would pass for 3,5.
        let takes_number =
            |slot: &Slot| slot.column + 1 == width && slot.path.is_empty() && slot.role.takes_numbers();
        if record.has_rest && self.binding.slots().any(takes_number) {
            let rest = quoted(record.field(width - 1));
            let message = Message::from(format!(
                "the last column takes the rest of the line, {rest}; add a name, as in "
            ))
            .mention(Mention::set_to("header", self.header.titles.join(",") + ",other"));
            return Err(Error::invalid(message));
        }
        Ok(())
    }

    fn check_above(&self, record: &Record, header_line: u64) -> Result<()> {
        if record.line < header_line
            && !record.field(0).starts_with('#')
            && looks_like_data(record, &self.binding)
        {
            return Err(Error::invalid(format!(
                "this row of data is above the header, which is on line {header_line}"
            )));
        }
        Ok(())
    }

    /// For a record that gave no row, with the `error` that it gave unless its coordinates are all empty.
    #[cold]
    fn pass_over(&mut self, record: &Record, error: Option<Error>) -> Result<()> {
        let Some(first) = record.fields().position(|field| !field.is_empty()) else { return Ok(()) };
        let is_fence = record.len() == 1 && record.field(0) == "```";
        if is_fence || self.is_comment(record, first) || record.fields().eq(&self.header.titles) {
            return Ok(());
        }
        let is_value = |slot| {
            let text = coordinate(record, slot);
            is_number(text) || is_spreadsheet_error(text)
        };
        if self.header.line.is_none() && !self.has_data && !self.binding.coordinates.iter().any(is_value) {
            if self.title.as_ref().is_none_or(|title| !has_digits(title)) {
                self.title = Some(record.clone());
            }
            return Ok(());
        }
        if let Some(error) = error {
            return Err(error);
        }
        // A row that stops short may have another separator, or be cut off.
        let is_unread = |slot: &&Slot| slot.column >= record.len() || !record.field(slot.column).is_empty();
        if let Some(slot) = self.binding.coordinates.iter().find(is_unread) {
            return Err(self.maker.missing(slot));
        }
        self.unplaced.get_or_insert_with(|| (0, record.clone())).0 += 1;
        Ok(())
    }

    /// `first` is its first field that is not empty.
    fn is_comment(&self, record: &Record, first: usize) -> bool {
        let (opening, coordinates) = (record.field(first), &self.binding.coordinates);
        let others =
            || coordinates.iter().filter(|slot| slot.column != first).map(|slot| coordinate(record, slot));
        let has_error = opening != "#" && !opening.starts_with("# ") && others().any(is_spreadsheet_error);
        let is_rule = opening.bytes().all(|byte| byte == b'#') && !others().any(is_number);
        if !opening.starts_with('#') || has_error || is_spreadsheet_error(opening) && !is_rule {
            return false;
        }
        let is_in_number = |slot: &Slot| slot.column == first && slot.role.takes_numbers();
        // An error in a language that nothing here knows is shouted, or stands in each coordinate.
        let is_shouted =
            opening[1..].starts_with(char::is_uppercase) && !opening.contains(char::is_lowercase);
        let is_narrow = is_rule && record.fields().skip(first + 1).any(|field| !field.is_empty());
        let may_be_error = (is_shouted || is_narrow)
            && others().all(|other| other == opening || is_shouted && is_number(other));
        !may_be_error && (self.binding.slots().any(is_in_number) || !others().any(is_number))
    }

    pub fn looks_like_data(&self, record: &Record) -> bool {
        looks_like_data(record, &self.binding)
    }

    /// Those of a link's two ends.
    pub fn layer_columns(&self) -> Option<[usize; 2]> {
        let column = |end| self.binding.optional.iter().find(|slot| slot.role == Role::Layer { end });
        Some([column(0)?.column, column(1)?.column])
    }

    pub fn width(&self) -> usize {
        self.header.titles.len()
    }

    pub fn header_line(&self) -> Option<u64> {
        self.header.line
    }

    /// For a caller that speaks of the rows without coordinates itself.
    pub fn forget_unplaced(&mut self) {
        self.unplaced = None;
    }

    pub fn finish(self) -> Result<()> {
        let shown = |record: &Record| {
            format!("line {}, {}", record.line, listed(record.fields().filter(|field| !field.is_empty())))
        };
        match self.title.as_ref().filter(|title| has_digits(title)) {
            Some(title) if !self.has_data => {
                let message = Message::from("no row has numbers where ")
                    .mention(Mention::of("header"))
                    .text(format!(
                        " puts the coordinates; see {}; if that is split wrongly, pass ",
                        shown(title)
                    ))
                    .mention(Mention::set_to("separator", "space"))
                    .text(" or the right character");
                return Err(Error::invalid(message));
            }
            Some(title) => (self.warn)(format!("{} is taken for a title", shown(title)).into()),
            None => {}
        }
        if let Some((count, first)) = &self.unplaced {
            let rows = counted(*count, "row");
            (self.warn)(format!("skipped {rows} without coordinates; the first is {}", shown(first)).into());
        }
        self.maker.finish();
        Ok(())
    }
}

fn has_digits(record: &Record) -> bool {
    record.text.contains(|c: char| c.is_ascii_digit())
}

fn coordinate<'r>(record: &'r Record, slot: &Slot) -> &'r str {
    match record.cell(slot) {
        Cell::Item(text, index) => items(text, true).nth(index).unwrap_or_default(),
        _ => record.field(slot.column),
    }
}

/// Whether every coordinate's place holds a number.
pub(super) fn looks_like_data(record: &Record, binding: &Binding) -> bool {
    binding.coordinates.iter().all(|slot| is_number(coordinate(record, slot)))
}
