//! A world, made ready for searching.

mod components;
mod graph;
mod indexed;
mod network;

pub(super) use components::Components;
pub(super) use graph::{Graph, Hop, Trail, WALK};
pub(super) use indexed::Index;
pub(super) use network::{BACKWARD, FORWARD, HOPS_AT_A_TIME, Network};
