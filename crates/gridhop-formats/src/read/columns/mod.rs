//! Which column plays which role, and how cells become a row. Tables and JSON share all of it.

mod advice;
mod axes;
mod binding;
mod cell;
mod expected;
mod packed;
mod preview;
mod role;
mod row;
mod unused;
mod visit;

pub(super) use advice::{FORMATS, advise_axes, advise_columns, choice, source_is_absent};
pub(crate) use axes::Axes;
pub(super) use binding::{Binding, Fit, Slot, assign, cuts, find_source};
pub(super) use cell::{Cell, RowMaker, is_spreadsheet_error};
pub(crate) use expected::{ColumnChoice, Expected, Hint, Separator};
pub(super) use packed::items;
pub use preview::Preview;
pub(crate) use role::Layout;
pub(super) use role::{Role, is_same_title};
pub(super) use row::Warn;
pub(crate) use row::{Row, RowSink};
pub(super) use unused::{likely_role, warn_of_unused};
pub use visit::Visit;
