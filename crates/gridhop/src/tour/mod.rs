//! The best order in which to visit many targets, with a proven lower bound.
//!
//! A [`Problem`](problem::Problem) is a source of costs and a choice of ends. Small ones go to
//! [`held_karp`]. Others become an [`Instance`](instance::Instance), one closed tour under whole
//! costs, on which [`solver`] runs three things side by side: a local [`search`], a Lagrangian
//! [`bound`], and a branch-and-cut [`proof`].

mod answer;
mod bound;
mod cities;
mod clock;
mod greedy;
mod held_karp;
mod in_world;
mod incumbent;
mod instance;
mod leader;
mod lp;
mod neighbours;
mod options;
mod plane;
mod problem;
mod proof;
mod rows;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod two_way;

pub use answer::Tour;
pub use cities::{Cities, CityMetric};
pub use options::{Ends, TourOptions};

/// Stands for no terminal, site or index.
const NONE: u32 = u32::MAX;
