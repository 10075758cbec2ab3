//! Dijkstra's algorithm in one direction, on a complete graph of walks that is never built.
//!
//! By the triangle inequality, only a port that is reached by teleport needs to walk on. It sends
//! out a *wave*, which enters the other subtrees of its k-d tree, nearest first and only when the
//! search has come that far. A wave is dropped from a subtree in which it can improve no label, or in
//! which another wave is at least as good everywhere. A wave then costs about O(log n) steps, or O(√n)
//! if links beat walking so narrowly that waves hardly ever die.

mod advance;
mod branch;
mod open_boxes;
mod retrace;
mod state;
mod step;
mod watcher;
mod wave;
mod way_out;

pub(super) use retrace::Before;
pub(super) use state::Frontier;
pub(super) use watcher::Watcher;
pub(super) use wave::Wave;
