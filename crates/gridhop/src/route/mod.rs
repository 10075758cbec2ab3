//! Exact routes: the index of a world, the searches on it, and cost matrices.

mod answer;
mod few;
mod frontier;
mod graph;
mod guided;
mod legs;
mod matrix;
mod network;
mod planner;
mod regions;
mod search;
mod spread;
mod sweep;
mod trail;
mod unreachable;

pub use answer::{Matrix, Route};
pub use legs::{Leg, Legs};
pub use planner::Planner;
pub use unreachable::{Answer, Barrier, Unreachable};
