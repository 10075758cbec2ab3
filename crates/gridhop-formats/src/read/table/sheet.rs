//! A sheet's cells, which come row by row, to a table's records.

use std::collections::BTreeMap;

use calamine::{Data, Dimensions, SheetVisible};

use super::record::Record;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::names::{key, listed, one_line, quoted, shell_word};
use crate::read::columns::Warn;
use crate::read::input::{WHOLE_LIMIT, unpacks_too_far};
use crate::read::text::{RECORD_LIMIT, record_too_long};

/// The formats' own limit.
const COLUMNS: u32 = 16_384;

/// Stands for a formula that was saved without its result, as some libraries do. That is no empty cell.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";
pub(super) const HOW_TO_CALCULATE: &str = "open the workbook in a spreadsheet program and save it";

/// Puts an error about an [`UNCALCULATED`] cell into words.
pub(super) fn explain_uncalculated(error: Error) -> Error {
    if !error.message().to_string().contains(UNCALCULATED) {
        return error;
    }
    Error::invalid(format!("a formula in this row has no saved result; {HOW_TO_CALCULATE}"))
}

pub(super) fn damaged(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("not a readable workbook: {error}"))
}

/// What is known of a sheet beside its records.
#[derive(Default)]
pub(super) struct Traits {
    /// The titles of all in the workbook.
    pub sheets: Vec<String>,
    /// What a refusal should add about the workbook's other sheets.
    pub others: String,
    /// The far corner of each cell that is merged with those beside it, by its column and its first row.
    pub wide: BTreeMap<(u32, u32), (u32, u32)>,
}

pub(super) type RecordSink<'s> = &'s mut dyn FnMut(Record, &Traits) -> Result<()>;

pub(super) struct Sheet<'a> {
    name: &'a FileName,
    warn: Warn<'a>,
    sink: RecordSink<'a>,
    traits: Traits,
    /// The last row of each cell that is merged with those below it, by its first row and its column.
    merged: BTreeMap<(u32, u32), u32>,
    /// By their columns, the cells merged downwards that still go on: the last row, and the value.
    hanging: BTreeMap<u32, (u32, Data)>,
    /// The row that is being gathered, and its cells.
    row: u32,
    cells: BTreeMap<u32, Data>,
    /// The bytes that the records have taken. Gaps and shared strings cost the file next to nothing.
    spent: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'a FileName, warn: Warn<'a>, sink: RecordSink<'a>) -> Self {
        let (traits, merged, hanging, cells) = Default::default();
        Self { name, warn, sink, traits, merged, hanging, row: 0, cells, spent: 0 }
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
            self.traits.others =
                format!("; this is {this} of the sheets {}, and {other} names another", listed(&titles));
            if number > 0 {
                (self.warn)(
                    format!("the first sheet is hidden, so {this} is read; {other} names that one").into(),
                );
            }
        }
        self.traits.sheets = titles;
        Ok((number, self.traits.sheets[number].clone()))
    }

    /// A cell that is merged with those below it counts for each of their rows, as it does to the eye.
    pub fn merge(&mut self, regions: Vec<Dimensions>) {
        let wide = regions.iter().filter(|region| region.end.1 > region.start.1);
        self.traits.wide = wide.map(|region| ((region.start.1, region.start.0), region.end)).collect();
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
        (self.sink)(record, &self.traits)
    }

    pub fn finish(mut self) -> Result<Traits> {
        self.end_row().map(|()| self.traits)
    }
}
