//! Settings and rows to a world with names, and a question about it to a report.

mod batches;
mod catalogue;
mod cells;
mod changes;
mod field;
mod gazetteer;
mod ground;
mod hints;
mod layers;
mod listing;
mod lists;
mod load;
mod locks;
mod misplaced;
mod model;
mod name_list;
mod places;
mod questions;
mod reach;
mod reader;
mod report;
mod rules;
mod snapshot;
mod source;
mod stored;
mod stored_costs;
mod stored_world;
mod teleports;
mod tour;
mod unused;
mod words;

pub use batches::{Batch, CostTable};
pub(crate) use catalogue::TeleportNote;
pub use field::{Field, FieldMap};
pub use ground::keys_of_maps;
pub use listing::{ListKind, ListRequest};
pub use model::Scene;
pub use places::{GivenPlace, Place, PlaceForm};
pub use reach::{Reach, ReachProblem, ReachQuestion, Reached};
pub use report::{Plan, Report};
pub(crate) use report::{Role, Score, Shortfall, Step, Stop, Unlocking};
pub use source::{OwnedRow, Source, Supplied};
pub use tour::{
    CostArray, RouteProblem, RouteQuestion, TourProblem, TourQuestion, plan_of_tsplib, tour_of_tsplib,
};
pub use unused::Stage;
