//! What every reader of points or links is told, and what it gives.

use super::axes::Axes;
use super::columns::Layout;
use super::number::DecimalMark;
use crate::error::Result;

/// A point or a link, as read. A point uses only the first of `ends` and `layers`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    pub ends: [[f64; 2]; 2],
    pub layers: [&'a str; 2],
    pub cost: Option<f64>,
    pub one_way: bool,
    pub name: &'a str,
    pub tags: &'a str,
}

/// Takes one row. A reader adds the file and the line to its error.
pub(crate) type RowSink<'s> = &'s mut dyn FnMut(Row<'_>) -> Result<()>;

/// What is known about a file before it is read.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub layout: Layout,
    pub axes: Option<Axes>,
    pub decimal_mark: Option<DecimalMark>,
}
