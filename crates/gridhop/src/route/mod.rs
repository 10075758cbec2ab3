//! Exact routes and cost matrices.
//!
//! An [`index`] holds the points that matter. A [`frontier`] searches it in one direction; the
//! [`engines`] for single queries and the rows of a [`matrix`] are built on that.

mod answer;
mod cascade;
mod engines;
mod frontier;
mod index;
mod matrix;
mod planner;
mod sweep;
mod worker;

pub use answer::{Answer, Barrier, Leg, LegKind, Legs, Route, Unreachable};
pub use matrix::Matrix;
pub use planner::Planner;
pub(crate) use worker::Worker;
