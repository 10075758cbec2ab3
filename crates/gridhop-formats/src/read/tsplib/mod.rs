//! TSPLIB's `.tsp`, `.atsp` and `.sop` files (Reinelt, 1991).

mod instance;
mod listing;
mod problem;

pub use instance::read_tsplib;
pub use problem::TsplibProblem;
