//! What the packages for Python and JavaScript share: each of their calls, once its arguments are converted.

mod outputs;
mod questions;
mod search;

pub use outputs::{json, render};
pub use questions::{matrix, queries, read_nearest, read_route, read_tour, tour, tour_tsplib};
pub use search::Search;
