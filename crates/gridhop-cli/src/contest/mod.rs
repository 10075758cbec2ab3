//! The two contest problems, as thin readers over the general planner.

mod case;
mod eighty_six;
mod explanation;
mod numbers;
mod teleport3;

pub use case::{Case, Cell, Method, Problem, point};
pub use eighty_six::Board;
pub use teleport3::Trip;
