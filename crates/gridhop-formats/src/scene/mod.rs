//! Settings and rows to a world with names, and a question about it to a report.

mod batches;
mod catalogue;
mod gazetteer;
mod ground;
mod hints;
mod layers;
mod lists;
mod load;
mod misplaced;
mod model;
mod name_list;
mod places;
mod questions;
mod reader;
mod report;
mod rules;
mod snapshot;
mod source;
mod stored;
mod teleports;
mod unused;
mod words;

pub use batches::{Batch, CostTable};
pub(crate) use catalogue::TeleportNote;
pub use model::Scene;
pub use places::{GivenPlace, Place, PlaceForm};
pub use report::{Plan, Report};
pub(crate) use report::{Role, Step, Stop};
pub use source::{OwnedRow, Source, Supplied};
pub use unused::Stage;
