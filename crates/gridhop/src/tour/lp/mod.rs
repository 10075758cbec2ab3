//! A sparse dual simplex for the linear programmes of branch and cut.
//!
//! It is our own because a proof needs what the pure-Rust solvers lack: dual values, new columns,
//! dropped rows, and a cheap way back after a trial branch. No proof trusts it. It only suggests
//! dual values, from which [`proof`](super::proof) works out bounds in whole numbers.

mod factor;
mod model;
mod simplex;

pub(super) use model::Lp;
pub(super) use simplex::Status;

/// A sparse vector's entry: an index and a value.
type Entry = (u32, f64);
