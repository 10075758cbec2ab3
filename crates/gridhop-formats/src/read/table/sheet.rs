//! A sheet's cells, which come row by row, to a table's records.

use std::collections::BTreeMap;

use calamine::{Data, Dimensions, SheetVisible};

use super::body::Body;
use super::grid::{HEAD_RECORDS, begin_body, find_header};
use super::record::Record;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::names::{key, listed, one_line, quoted, shell_word};
use crate::read::columns::{Expected, RowSink, Warn};
use crate::read::input::{WHOLE_LIMIT, unpacks_too_far};
use crate::read::text::{RECORD_LIMIT, record_too_long};

/// The formats' own limit.
const COLUMNS: u32 = 16_384;

/// Stands for a formula that was saved without its result, as some libraries do. That is no empty cell.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";
pub(super) const HOW_TO_CALCULATE: &str = "open the workbook in a spreadsheet program and save it";

pub(super) fn damaged(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("not a readable workbook: {error}"))
}

pub(super) struct Sheet<'a> {
    name: &'a FileName,
    expected: &'a Expected<'a>,
    warn: Warn<'a>,
    sink: RowSink<'a>,
    /// What a refusal should add about the workbook's other sheets.
    others: String,
    /// The last row of each cell that is merged with those below it, by its first row and its column.
    merged: BTreeMap<(u32, u32), u32>,
    /// The far corner of each cell that is merged with those beside it, by its column and its first row.
    wide: BTreeMap<(u32, u32), (u32, u32)>,
    /// By their columns, the cells merged downwards that still go on: the last row, and the value.
    hanging: BTreeMap<u32, (u32, Data)>,
    /// The row that is being gathered, and its cells.
    row: u32,
    cells: BTreeMap<u32, Data>,
    /// The first records wait here until the header is known.
    head: Vec<Record>,
    body: Option<Body<'a>>,
    /// The bytes that the records have taken. Gaps and shared strings cost the file next to nothing.
    spent: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'a FileName, expected: &'a Expected, warn: Warn<'a>, sink: RowSink<'a>) -> Self {
        let (others, merged, wide, hanging, cells, head) = Default::default();
        Self {
            name,
            expected,
            warn,
            sink,
            others,
            merged,
            wide,
            hanging,
            row: 0,
            cells,
            head,
            body: None,
            spent: 0,
        }
    }

    /// The number and the title of the sheet that is `wanted`, or else of the first that is not hidden.
    pub fn choose(
        &mut self,
        sheets: &[calamine::Sheet],
        wanted: Option<&str>,
        file: &FileName,
    ) -> Result<(usize, String)> {
        let titles: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let number = match wanted {
            None => (sheets.iter().position(|sheet| sheet.visible == SheetVisible::Visible))
                .or((!titles.is_empty()).then_some(0))
                .ok_or_else(|| Error::invalid("the workbook has no sheets"))?,
            Some(wanted) => (titles.iter().position(|title| title == wanted))
                .or_else(|| titles.iter().position(|title| key(title) == key(wanted)))
                .ok_or_else(|| {
                    Error::unknown(format!(
                        "there is no sheet {}; the sheets are {}",
                        quoted(wanted),
                        listed(&titles)
                    ))
                })?,
        };
        if wanted.is_none() && titles.len() > 1 {
            let other = shell_word(&one_line(&format!("{file}#{}", titles[usize::from(number == 0)])));
            let this = quoted(&titles[number]);
            self.others =
                format!("; this is {this} of the sheets {}, and {other} names another", listed(&titles));
            if number > 0 {
                (self.warn)(
                    format!("the first sheet is hidden, so {this} is read; {other} names that one").into(),
                );
            }
        }
        Ok((number, titles[number].clone()))
    }

    /// A cell that is merged with those below it counts for each of their rows, as it does to the eye.
    pub fn merge(&mut self, regions: Vec<Dimensions>) {
        let wide = regions.iter().filter(|region| region.end.1 > region.start.1);
        self.wide = wide.map(|region| ((region.start.1, region.start.0), region.end)).collect();
        let tall = regions.into_iter().filter(|region| region.end.0 > region.start.0);
        self.merged = tall.map(|region| (region.start, region.end.0)).collect();
    }

    pub fn take(&mut self, (row, column): (u32, u32), value: &Data) -> Result<()> {
        if column >= COLUMNS || row < self.row {
            return Err(damaged("a cell is out of place"));
        }
        if row > self.row {
            self.end_row()?;
            self.row = row;
        }
        if *value != Data::Empty {
            self.spend(if let Data::String(text) = value { text.len() } else { 0 })?;
            self.cells.insert(column, value.clone());
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.spent += bytes;
        if self.spent > 2 * WHOLE_LIMIT { Err(unpacks_too_far()) } else { Ok(()) }
    }

    fn end_row(&mut self) -> Result<()> {
        if self.cells.is_empty() {
            return Ok(());
        }
        let (mut cells, row) = (std::mem::take(&mut self.cells), self.row);
        self.hanging.retain(|_, (last, _)| *last >= row);
        for (&(_, column), &last) in self.merged.range((row, 0)..=(row, COLUMNS)) {
            self.hanging.extend(cells.get(&column).map(|value| (column, (last, value.clone()))));
        }
        cells.extend(self.hanging.iter().map(|(&column, (_, value))| (column, value.clone())));
        let mut record = Record::default();
        record.begin(u64::from(row) + 1);
        for (column, value) in cells {
            (record.len()..column as usize).for_each(|_| record.push(""));
            match value {
                Data::Float(number) => record.push_number(number),
                Data::Int(number) => record.push_number(number as f64),
                // As a number it would count days.
                Data::DateTime(time) => {
                    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                    let date = if time.as_f64() < 1.0 {
                        String::new()
                    } else {
                        format!("{year}-{month:02}-{day:02} ")
                    };
                    record.push(&format!("{date}{hour}:{minute:02}:{second:02}"));
                }
                other => record.push(&other.to_string()),
            }
        }
        if record.text.len() > RECORD_LIMIT {
            return Err(record_too_long().at_line(self.name, record.line));
        }
        self.spend(record.text.len() + 8 * record.len())?;
        if self.body.is_some() {
            return self.pass_on(record);
        }
        self.head.push(record);
        if self.head.len() == HEAD_RECORDS { self.begin() } else { Ok(()) }
    }

    fn begin(&mut self) -> Result<()> {
        let (head, expected) = (std::mem::take(&mut self.head), self.expected);
        let body = find_header(&head, expected).and_then(|header| {
            let slots = header.slots(expected);
            begin_body(header, slots, &head, expected, self.warn)
        });
        self.body =
            Some(body.map_err(|error| Error::new(error.kind(), error.message().clone().text(&self.others)))?);
        head.into_iter().try_for_each(|record| self.pass_on(record))
    }

    fn pass_on(&mut self, mut record: Record) -> Result<()> {
        let body = self.body.as_mut().expect("the header is known");
        // Notes beside a table have no title, and an empty cell at a row's end is still a cell.
        (record.len()..body.width()).for_each(|_| record.push(""));
        if body.header_line().is_some() {
            record.spans.truncate(body.width());
        }
        // Other cells that are merged across are headings, which must not pass for values.
        if let Some([left, right]) = body.layer_columns().map(|[a, b]| [a.min(b), a.max(b)]) {
            let (column, row) = (left as u32, record.line as u32 - 1);
            let region = self.wide.range((column, 0)..=(column, row)).next_back();
            if region.is_some_and(|(_, &(bottom, last))| bottom >= row && last as usize >= right) {
                record.spans[right] = record.spans[left].clone();
            }
        }
        let Err(mut error) = body.take(&mut record, ", ", self.sink) else { return Ok(()) };
        if error.message().to_string().contains(UNCALCULATED) {
            error = Error::invalid(format!("a formula in this row has no saved result; {HOW_TO_CALCULATE}"));
        }
        Err(error.at_line(self.name, record.line))
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_row()?;
        if self.body.is_none() {
            self.begin()?;
        }
        self.body.map_or(Ok(()), Body::finish)
    }
}
