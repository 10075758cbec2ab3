//! Tables: text with separators, workbooks, and a caller's data frames.

mod body;
mod delimited;
mod dialect;
mod frame;
mod grid;
mod header;
mod headless;
mod ods_extent;
mod record;
mod sheet;
mod splitter;
mod workbook;

pub(super) use delimited::read_delimited;
pub use frame::Frame;
pub(crate) use frame::read_frame;
pub(super) use record::Record;
pub(super) use splitter::{Splitter, USUAL_SEPARATORS};
pub(super) use workbook::{is_workbook, read_workbook};
