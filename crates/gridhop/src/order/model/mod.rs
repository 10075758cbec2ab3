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
pub(super) use fixed_point::{FixedPoint, bound_from, fixed, fixed_from_float, product, to_float};
pub(crate) use instance::Instance;
pub(super) use lengths::ROUNDING;
pub(crate) use lengths::{Lengths, are_whole};
pub(crate) use problem::{NoWay, Problem};
pub(super) use scale::FORBIDDEN;
pub(crate) use scale::Scale;
pub(super) use table::MOST_SITES_KEPT_AS_GIVEN;
pub(crate) use table::Table;
pub(crate) use terminals::{Edge, NONE, Terminals};
