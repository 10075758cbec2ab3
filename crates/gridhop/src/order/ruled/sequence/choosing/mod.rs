//! Local search on an order that also decides which visits are in it.

mod anneal;
mod kick;
mod market;
mod moves;

pub(in crate::order::ruled) use anneal::Chooser;
