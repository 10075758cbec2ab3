//! A table whose cells are apart already.

use super::body::Body;
use super::header::Header;
use super::headless::no_header;
use super::record::Record;
use crate::error::{Error, Result};
use crate::message::Location;
use crate::read::columns::{Expected, RowMaker, Slot, Warn};
use crate::read::number::{DecimalMark, Numbers};

/// How many of the first records the header must be among.
pub(super) const HEAD_RECORDS: usize = 1000;

/// The header among the first records, or the user's.
pub(super) fn find_header(head: &[Record], expected: &Expected) -> Result<Header> {
    let own = Header::likeliest(head.iter().map(|record| ((), record.clone())), expected);
    let header = Header::given(expected, own.as_ref().is_some_and(|own| own.2)).or(own.map(|own| own.1));
    header.ok_or_else(|| Error::invalid(no_header(head, expected)))
}

pub(super) fn begin_body<'w>(
    header: Header,
    slots: Vec<Slot>,
    head: &[Record],
    expected: &Expected,
    warn: Warn<'w>,
) -> Result<Body<'w>> {
    let sample = &head[head.partition_point(|record| Some(record.line) <= header.line)..];
    let binding = header.bind(slots, sample, expected, warn)?;
    let numbers = Numbers::new(expected.decimal_mark, Some(DecimalMark::Point));
    let maker = RowMaker::new(expected.layout, numbers, Default::default(), Location::Column, warn);
    Ok(Body::new(header, binding, maker, sample, warn))
}
