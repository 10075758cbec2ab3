//! One file for each command: its arguments, whose comments are the help text, and what it does.

pub mod generate;
pub mod judge;
pub mod matrix;
pub mod reach;
pub mod route;
pub mod stress;
pub mod tour;
mod values;
