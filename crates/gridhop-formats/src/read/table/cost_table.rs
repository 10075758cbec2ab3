//! A square table of costs: with labels above and to the left, as `matrix` writes it, or of bare numbers.

use gridhop::limits::check_cost;

use super::dialect::separators;
use super::record::Record;
use super::sheet::explain_uncalculated;
use super::splitter::Splitter;
use super::workbook::{is_workbook, read_sheet};
use crate::error::{Error, Result};
use crate::host::Listener;
use crate::message::{Location, Message};
use crate::names::{counted, quoted};
use crate::read::columns::{Hint, Separator};
use crate::read::input::{Input, check_has_no_part};
use crate::read::json::looks_like_json;
use crate::read::number::{DecimalMark, Numbers, is_number};
use crate::read::text::{RECORD_LIMIT, record_too_long};

const FORMATS: &str = "a table of costs as CSV, .xlsx or .ods";

pub(crate) struct ExpectedCosts<'a> {
    /// How many rows there must be, and as many columns.
    pub size: usize,
    pub separator: Option<&'a Hint<Separator>>,
    pub decimal_mark: Option<DecimalMark>,
}

/// Takes a row's number and its costs, which are infinite where there is no way.
pub(crate) type CostSink<'s> = &'s mut dyn FnMut(usize, &[f64]);

/// Returns the labels of the columns and of the rows, if there are any. It holds one row at a time.
pub(crate) fn read_cost_table(
    input: Input,
    expected: &ExpectedCosts,
    listener: &dyn Listener,
    sink: CostSink,
) -> Result<[Vec<String>; 2]> {
    let name = input.name.clone();
    let (numbers, labels, costs) = Default::default();
    let mut square =
        Square { size: expected.size, numbers, left: None, widest: 0, rows: 0, labels, costs, sink };
    if is_workbook(&input) {
        square.numbers = Numbers::new(expected.decimal_mark, Some(DecimalMark::Point));
        let warn = |warning: Message| listener.warn(&warning.at(Location::File(name.clone())));
        read_sheet(input, &warn, &mut |mut record, _| {
            // A sheet stores no empty cells at a row's end.
            (record.len()..square.left.unwrap_or(0) + square.size).for_each(|_| record.push(""));
            square.take(&record).map_err(|error| explain_uncalculated(error).at_line(&name, record.line))
        })?;
    } else {
        check_has_no_part(&input.file, input.part.as_deref())?;
        let text = input.into_text(FORMATS)?;
        if looks_like_json(text.head()) {
            return Err(Error::invalid(format!("this is JSON; expected {FORMATS}")).in_file(&name));
        }
        let head: Vec<_> = text.head().split(['\n', '\r']).collect();
        let separator = likeliest_separator(&head, expected.separator);
        expected.separator.filter(|hint| hint.value == separator).inspect(|hint| hint.mark_used());
        let presumed = (separator != Separator::Character(';')).then_some(DecimalMark::Point);
        square.numbers = Numbers::new(expected.decimal_mark, presumed);
        for record in Splitter::new(separator).records(1, &text.head_lines()) {
            record.fields().skip(1).for_each(|field| square.numbers.preview(field));
        }
        let (meter, mut splitter, mut record) = (text.meter(), Splitter::new(separator), Record::default());
        text.for_each_line(|number, line| {
            if number % 256 == 0 {
                listener.reading(&name, meter.share())?;
            }
            if splitter.feed(number, line, &mut record) {
                return square.take(&record);
            }
            splitter
                .unfinished()
                .filter(|open| open.1 > RECORD_LIMIT)
                .map_or(Ok(()), |_| Err(record_too_long()))
        })?;
        if let Some((line, _)) = splitter.unfinished() {
            return Err(
                Error::invalid("a quote is not closed, so it takes in the rows below").at_line(&name, line)
            );
        }
    }
    square.finish().map_err(|error| error.in_file(&name))
}

/// The one that gives the most numbers. Among equals it is not the comma, which may be a decimal mark.
fn likeliest_separator(head: &[&str], given: Option<&Hint<Separator>>) -> Separator {
    let score = |&separator: &Separator| {
        let (mut splitter, mut record) = (Splitter::new(separator), Record::default());
        let (mut numbers, mut cuts) = (0, 0);
        for line in head {
            splitter.split(0, line, &mut record);
            numbers += record.fields().filter(|field| record.len() > 1 && is_number(field)).count();
            cuts += record.len().saturating_sub(1);
        }
        // A long header may fill all of the head.
        (numbers, if numbers == 0 { cuts } else { 0 })
    };
    let best = separators(head, given).into_iter().max_by_key(score);
    best.filter(|best| score(best) > (0, 0)).unwrap_or(Separator::Blanks)
}

struct Square<'s> {
    size: usize,
    numbers: Numbers,
    /// The column of the first costs, once the table has begun. It is 0 if there are no labels.
    left: Option<usize>,
    /// The most fields that a line above the table has filled.
    widest: usize,
    rows: usize,
    labels: [Vec<String>; 2],
    costs: Vec<f64>,
    sink: CostSink<'s>,
}

impl Square<'_> {
    fn take(&mut self, record: &Record) -> Result<()> {
        let Some(last) = record.fields().rposition(|field| !field.is_empty()) else { return Ok(()) };
        let numbers = |most: usize| record.fields().filter(|field| is_number(field)).take(most).count();
        let is_remark =
            record.field(0).starts_with("# ") || record.field(0).starts_with('#') && record.len() == 1;
        if (is_remark || self.rows == self.size) && numbers(1) == 0 {
            return Ok(());
        }
        if let Some(left) = self.left {
            return self.take_row(record, left, last);
        }
        let filled = record.fields().filter(|field| !field.is_empty()).count();
        // A header is a corner, which may be empty but is no number, and then a label for each column.
        if let Some(corner) = last.checked_sub(self.size)
            && filled == self.size + usize::from(corner == 0 && !record.field(0).is_empty())
            && record.fields().skip(corner + 1).take(self.size).all(|label| !label.is_empty())
            && !is_number(record.field(corner))
        {
            self.labels[0] = record.fields().skip(corner + 1).take(self.size).map(String::from).collect();
            self.left = Some(corner + 1);
        } else if is_number(record.field(0)) && record.len() >= self.size && self.widest < self.size.max(2) {
            self.left = Some(0);
            return self.take_row(record, 0, last);
        } else if numbers(2) == 2 {
            let error = self.no_header(if self.widest > 1 { self.widest } else { filled });
            if self.widest > 1 || record.len() != self.size {
                return Err(error);
            }
            let hint = format!("; bare costs begin with a number, not {}", quoted(record.field(0)));
            return Err(Error::invalid(error.message().clone().text(hint)));
        } else {
            self.widest = self.widest.max(filled);
        }
        Ok(())
    }

    fn take_row(&mut self, record: &Record, left: usize, last: usize) -> Result<()> {
        let size = self.size;
        if self.rows == size {
            return Err(self.wrong_size(format!("this is row {} of the costs", size + 1)));
        }
        let stray = record.fields().take(left.saturating_sub(1)).find(|field| !field.is_empty());
        if let Some(stray) = stray.or((last >= left + size).then(|| record.field(last))) {
            return Err(self.wrong_size(format!("{} lies outside the table", quoted(stray))));
        }
        if record.len() < left + size {
            return Err(self
                .wrong_size(format!("this row has {}", counted(record.len().saturating_sub(left), "cost"))));
        }
        self.costs.clear();
        for (column, field) in record.fields().skip(left).take(size).enumerate() {
            // No tour uses the diagonal, so people put anything there.
            let cost = if column == self.rows { Ok(0.0) } else { self.cost(field) };
            let title = || self.labels[0].get(column).cloned().unwrap_or_else(|| (column + 1).to_string());
            self.costs.push(cost.map_err(|error| error.at(Location::Column(title())))?);
        }
        self.labels[1].extend(left.checked_sub(1).map(|label| record.field(label).into()));
        (self.sink)(self.rows, &self.costs);
        self.rows += 1;
        Ok(())
    }

    #[inline]
    fn cost(&mut self, field: &str) -> Result<f64> {
        if ["", "inf", "infinity", "∞"].iter().any(|no_way| no_way.eq_ignore_ascii_case(field)) {
            return Ok(f64::INFINITY);
        }
        Ok(check_cost(self.numbers.parse(field)?)?)
    }

    fn wrong_size(&self, found: String) -> Error {
        Error::invalid(format!(
            "{found}, but the targets have {} before any filter, and each needs one row and one column",
            counted(self.size, "row")
        ))
    }

    fn no_header(&self, widest: usize) -> Error {
        Error::invalid(format!(
            "expected a header with an empty corner and then {}, one for each row of the targets before any \
             filter, but the table is {} wide",
            counted(self.size, "label"),
            counted(widest, "value")
        ))
    }

    fn finish(self) -> Result<[Vec<String>; 2]> {
        match self.left {
            _ if self.rows == self.size => Ok(self.labels),
            None => Err(self.no_header(self.widest)),
            Some(left) => {
                let may_be_costs = left > 0 && self.labels[0].iter().all(|label| is_number(label));
                let hint = if may_be_costs {
                    " below one that was taken for the header, which needs an empty corner"
                } else {
                    ""
                };
                Err(self.wrong_size(format!("the costs end after {}{hint}", counted(self.rows, "row"))))
            }
        }
    }
}
