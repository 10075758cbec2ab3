//! Branch and cut, which proves a tour best or finds a better one.
//!
//! The programme has a variable for each edge and a row for each terminal's degree. In a directed
//! instance each terminal also has an edge to the hub, which is the terminal after the last and has
//! no row. Every cut says that the borders of some sets of terminals are crossed at least so often.

mod branching;
mod combs;
mod cut;
mod lens;
mod pricing;
mod relaxation;
mod subtours;
mod support;
#[cfg(test)]
mod tests;
mod tree;
mod zoom;

pub(super) use combs::combs_among;
pub(super) use tree::Prover;
