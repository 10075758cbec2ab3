//! The ways to answer one query, behind one interface, and the one place that chooses among them.
//!
//! Two of them are A* with landmarks (Goldberg and Harrelson, 2005). By the triangle inequality, two
//! points are at least as far apart as their distances from a landmark differ. Those distances are
//! measured with the teleports, so unlike the plain distance to the goal, the estimate holds.

mod anchor_search;
mod both_ends;
mod choice;
mod climb;
mod engine;
mod far_links;
mod few_links;
mod guides;
mod late_fast_travel;
mod map_landmarks;
mod map_search;
mod open_landmarks;
mod open_search;
mod short_links;
mod signpost_search;
mod survey;
mod tables;
mod unprepared;
mod workspace;

pub(super) use choice::Engines;
pub(super) use engine::{Found, Trip};
pub(super) use workspace::{Loan, Workspaces};
