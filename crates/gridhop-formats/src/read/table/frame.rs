//! A table in the caller's memory, such as a data frame. Each of its rows keeps its number.

use super::grid::{HEAD_RECORDS, begin_body, find_header};
use super::header::Header;
use super::record::Record;
use crate::error::{Error, Result};
use crate::message::Location;
use crate::read::columns::{Axes, Expected, Role, Row, RowSink, Slot, Warn};

pub struct Frame {
    /// Names it in messages, and is its stem.
    pub label: String,
    /// Each with its title, and all of one length. A missing value is empty, and numbers have a decimal point.
    pub columns: Vec<(String, Vec<String>)>,
    /// For an array, the role that each of its first columns has if no title says otherwise.
    pub positions: Option<Vec<String>>,
}

impl Frame {
    /// Line 1 is the titles, so that a header can be looked for as in a file.
    fn record(&self, line: u64) -> Record {
        let mut record = Record::default();
        record.begin(line);
        for (title, cells) in &self.columns {
            record.push((line as usize).checked_sub(2).map_or(title, |index| &cells[index]));
        }
        record
    }

    /// Adds the roles that go by position, for columns that have none yet.
    fn add_positions(&self, slots: &mut Vec<Slot>, expected: &Expected) {
        for (column, (name, (title, _))) in self.positions.iter().flatten().zip(&self.columns).enumerate() {
            let is_free = |role| slots.iter().all(|slot| slot.column != column && slot.role.fills() != role);
            if let Some(role) = expected.layout.role_of(name).filter(|&role| is_free(role)) {
                slots.push(Slot {
                    role,
                    column,
                    path: String::new(),
                    title: title.clone(),
                    is_chosen: false,
                });
            }
        }
    }
}

/// An array is in ground coordinates already, unless it has a `z`. If that is one of two, they are the ground.
fn axes_of_array(slots: &[Slot], given: Option<Axes>) -> Option<Axes> {
    let has = |wanted: usize| {
        slots.iter().any(|slot| matches!(slot.role, Role::Ordinate { ordinate, .. } if ordinate == wanted))
    };
    let fitting = given.filter(|axes| axes.ordinates.into_iter().all(has));
    match [0, 1, 2].map(has) {
        [_, _, false] => None,
        [true, true, true] => given,
        [has_x, ..] => fitting.or(Some(Axes { ordinates: [usize::from(!has_x), 2], ..Axes::default() })),
    }
}

pub(crate) fn read_frame(frame: &Frame, expected: &mut Expected, warn: Warn, sink: RowSink) -> Result<()> {
    let rows = frame.columns.iter().map(|(_, cells)| cells.len()).min().unwrap_or(0);
    let head: Vec<_> = (1..).take(HEAD_RECORDS.min(rows + 1)).map(|line| frame.record(line)).collect();
    let in_frame = |error: Error| error.in_file(&(&frame.label).into());
    let header = match frame.positions {
        Some(_) => Header::of(&head[0]),
        None => find_header(&head, expected).map_err(in_frame)?,
    };
    let mut slots = header.slots(expected);
    frame.add_positions(&mut slots, expected);
    if frame.positions.is_some() {
        expected.axes = axes_of_array(&slots, expected.axes);
    }
    let mut body = begin_body(header, slots, &head, expected, warn).map_err(in_frame)?;
    for index in 0..rows {
        let (mut record, line) = (frame.record(index as u64 + 2), index as u64);
        let taken = body.take(&mut record, ", ", &mut |row| sink(&Row { line, ..row.clone() }));
        taken
            .and_then(
                |is_data| {
                    if is_data { Ok(()) } else { sink(&Row { line, is_missing: true, ..Row::default() }) }
                },
            )
            .map_err(|error| error.at(Location::Row { list: frame.label.clone(), row: index }))?;
    }
    body.forget_unplaced();
    body.finish().map_err(in_frame)
}
