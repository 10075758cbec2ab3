//! Exact routes: the index of a world, the searches on it, and cost matrices.

mod answer;
mod few;
mod frontier;
mod graph;
mod matrix;
mod network;
mod planner;
mod regions;
mod search;
mod sweep;
mod trail;
mod unreachable;

pub use answer::{Leg, Matrix, Route};
pub use planner::Planner;
pub use unreachable::{Answer, Barrier, Unreachable};
