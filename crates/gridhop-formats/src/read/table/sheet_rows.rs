//! A sheet's records to rows.

use super::body::Body;
use super::grid::{HEAD_RECORDS, begin_body, find_header};
use super::record::Record;
use super::sheet::{Traits, explain_uncalculated};
use super::workbook::read_sheet;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::read::columns::{Expected, RowSink, Warn};
use crate::read::input::Input;

pub(crate) fn read_workbook(input: Input, expected: &Expected, warn: Warn, sink: RowSink) -> Result<()> {
    let name = input.name.clone();
    let mut rows = SheetRows { name: &name, expected, warn, sink, head: Vec::new(), body: None };
    let traits = read_sheet(input, warn, &mut |record, traits| rows.take(record, traits))?;
    rows.finish(&traits).map_err(|error| error.or_in_file(&name))
}

struct SheetRows<'a> {
    name: &'a FileName,
    expected: &'a Expected<'a>,
    warn: Warn<'a>,
    sink: RowSink<'a>,
    /// The first records wait here until the header is known.
    head: Vec<Record>,
    body: Option<Body<'a>>,
}

impl SheetRows<'_> {
    fn take(&mut self, record: Record, traits: &Traits) -> Result<()> {
        if self.body.is_some() {
            return self.pass_on(record, traits);
        }
        self.head.push(record);
        if self.head.len() == HEAD_RECORDS { self.begin(traits) } else { Ok(()) }
    }

    fn begin(&mut self, traits: &Traits) -> Result<()> {
        let (head, expected) = (std::mem::take(&mut self.head), self.expected);
        let body = find_header(&head, expected).and_then(|header| {
            let slots = header.slots(expected);
            begin_body(header, slots, &head, expected, self.warn)
        });
        self.body = Some(
            body.map_err(|error| Error::new(error.kind(), error.message().clone().text(&traits.others)))?,
        );
        head.into_iter().try_for_each(|record| self.pass_on(record, traits))
    }

    fn pass_on(&mut self, mut record: Record, traits: &Traits) -> Result<()> {
        let body = self.body.as_mut().expect("the header is known");
        // Notes beside a table have no title, and an empty cell at a row's end is still a cell.
        (record.len()..body.width()).for_each(|_| record.push(""));
        if body.header_line().is_some() {
            record.spans.truncate(body.width());
        }
        // Other cells that are merged across are headings, which must not pass for values.
        if let Some([left, right]) = body.layer_columns().map(|[a, b]| [a.min(b), a.max(b)]) {
            let (column, row) = (left as u32, record.line as u32 - 1);
            let region = traits.wide.range((column, 0)..=(column, row)).next_back();
            if region.is_some_and(|(_, &(bottom, last))| bottom >= row && last as usize >= right) {
                record.spans[right] = record.spans[left].clone();
            }
        }
        let taken = body.take(&mut record, ", ", self.sink);
        taken.map(drop).map_err(|error| explain_uncalculated(error).at_line(self.name, record.line))
    }

    fn finish(mut self, traits: &Traits) -> Result<()> {
        if self.body.is_none() {
            self.begin(traits)?;
        }
        self.body.map_or(Ok(()), Body::finish)
    }
}
