//! Tables: text with separators, workbooks, and a caller's data frames.

mod body;
mod cost_table;
mod delimited;
mod dialect;
mod frame;
mod grid;
mod header;
mod headless;
mod ods_extent;
mod preview;
mod record;
mod sheet;
mod sheet_rows;
mod splitter;
mod workbook;

pub(crate) use cost_table::{CostSink, ExpectedCosts, read_cost_table};
pub(super) use delimited::read_delimited;
pub use frame::Frame;
pub(crate) use frame::read_frame;
pub(super) use preview::{preview_delimited, preview_workbook};
pub(super) use record::Record;
pub(super) use sheet_rows::read_workbook;
pub(super) use splitter::{Splitter, USUAL_SEPARATORS};
pub(super) use workbook::is_workbook;
