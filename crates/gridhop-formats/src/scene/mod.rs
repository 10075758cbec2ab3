//! Settings and rows to a world with names, and a question about it to a report.

mod axes;
mod catalogue;
mod layers;
mod lists;
mod load;
mod misplaced;
mod model;
mod places;
mod questions;
mod report;
mod rules;
mod snapshot;
mod source;
mod stored;
mod vocabulary;

pub(crate) use catalogue::TeleportNote;
pub use model::Scene;
pub use places::Place;
pub use report::{Plan, Report};
pub(crate) use report::{Role, Step, Stop};
pub use source::{OwnedRow, Source, Supplied};
