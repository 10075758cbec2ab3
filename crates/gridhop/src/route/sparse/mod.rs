//! The complete graph of walks on open ground, made sparse.
//!
//! A walk to a teleport matters only if no other way to that teleport's far end is shorter, and few survive
//! that. A [`sieve`] finds those, with a search that serves 16 points at once. They make a [`graph`] of the
//! ports, the [`rows`] of a matrix, each place's [`access`] to the teleports, and the [`anchors`] for quick queries.

mod access;
mod anchors;
mod graph;
mod lane_search;
mod origins;
mod rows;
mod sieve;

pub(super) use access::Access;
pub(super) use anchors::Anchors;
pub(super) use graph::SparseGraph;
pub(super) use lane_search::LaneSearch;
pub(super) use rows::LaneRows;
