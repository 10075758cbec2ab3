//! Exact routes and cost matrices.
//!
//! An [`index`] holds the points that matter. A [`frontier`] searches it in one direction; the
//! [`engines`] for single queries and the rows of a [`matrix`] are built on that. What those
//! [`points`] cannot answer is found among the [`cells`], and [`methods`] chooses between the two.

mod answer;
mod cascade;
mod cells;
mod changes;
mod costs;
mod engines;
mod explorer;
mod frontier;
mod index;
mod matrix;
mod methods;
mod planner;
mod points;
mod query;
mod rows;
mod signposts;
mod sparse;
mod sweep;
mod worker;

pub use answer::{Answer, Barrier, Leg, LegKind, Legs, Route, Unreachable};
pub use cells::Field;
pub(crate) use explorer::{Ball, Explorer};
pub use matrix::Matrix;
pub use planner::Planner;
pub use query::Query;
pub(crate) use worker::Worker;
