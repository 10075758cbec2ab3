//! TSPLIB's `.tsp`, `.atsp` and `.sop` files (Reinelt, 1991), and those of GTSPLIB and OPLib, which extend them.

mod geographic;
mod ids;
mod instance;
mod listing;
mod problem;
mod scores;
mod sets;

pub use instance::read_tsplib;
pub use problem::TsplibProblem;
