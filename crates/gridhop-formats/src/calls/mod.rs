//! What the packages for Python and JavaScript share: each of their calls, once its arguments are converted.

mod arrays;
mod outputs;
mod questions;
mod search;
mod text;

pub use arrays::{cells, map_of_costs};
pub use outputs::{json, render, render_reach};
pub use questions::{
    matrix, queries, read_field, read_nearest, read_reach, read_route, read_tour, tour, tour_tsplib,
};
pub use search::Search;
pub use text::text_of;
