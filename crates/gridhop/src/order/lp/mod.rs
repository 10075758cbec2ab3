//! A sparse dual simplex for the linear programmes of branch and cut.
//!
//! It is our own because a proof adds columns, drops rows and tries branches, all on one warm basis. No
//! proof trusts it. It only suggests dual values, from which [`proof`](super::proof) works out bounds in
//! whole numbers.

mod elimination;
mod factor;
mod lists;
mod model;
mod simplex;
mod step;
#[cfg(test)]
mod tests;
mod vector;

pub(super) use lists::Lists;
pub(super) use model::Lp;
pub(super) use simplex::Status;
pub(super) use vector::Entry;
