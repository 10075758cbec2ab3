//! Inputs that bring out real mistakes, and the search for a small one on which a solution fails.

mod boards;
mod family;
mod generated;
mod shrinking;
mod solution;
mod trips;

pub use generated::{Generated, cases};
pub use shrinking::shrink;
pub use solution::{Failure, Solution};
