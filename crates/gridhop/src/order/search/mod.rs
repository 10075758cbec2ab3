//! Local search: Lin–Kernighan chains and kicks, on one region of the best tour at a time, and
//! populations of whole tours.
//!
//! A region is a tour of its own, in which the rest of the world is a few fixed edges. That keeps
//! a plain array fast at any size, and lets threads work on different parts at once. Within a region
//! the search may go uphill; only the pieces of its result that are gains go back into the best tour.

mod advice;
mod borrow;
mod breed;
mod chain;
mod graph;
mod kick;
mod region;
mod searcher;
mod weights;

pub(super) use advice::Advice;
pub(super) use searcher::{Search, Searcher};
