//! The question as it is asked, and as the solver works on it.

mod finder;
mod fixed_point;
mod instance;
mod lengths;
mod problem;
mod scale;
mod table;
mod table_edges;
mod terminals;

pub(crate) use finder::{CostSource, EdgeFinder, Lightest, Spend, Weighing, keep_lightest};
pub(super) use fixed_point::{FixedPoint, bound_from, fixed, fixed_from_float, to_float};
pub(crate) use instance::Instance;
pub(crate) use lengths::{Lengths, ROUNDING, are_whole};
pub(crate) use problem::{NoWay, Problem};
pub(super) use scale::FORBIDDEN;
pub(crate) use table::Table;
pub(super) use terminals::Terminals;
pub(crate) use terminals::{Edge, NONE};
