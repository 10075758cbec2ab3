//! Branch and cut, which proves a tour best or finds a better one.
//!
//! The programme has a variable for each edge and a row for the degree of each *node*, which is a terminal by
//! its place in a good tour. In a directed instance each node also has an edge to the hub, which is the node
//! after the last and has no row. Every [`cut`] says that a tour passes between some sets at least so often.

mod borders;
mod branching;
mod combs;
mod cut;
mod dominoes;
mod errands;
mod forest;
mod harvest;
mod lens;
mod nodes;
mod parity;
mod part;
mod pricing;
mod relaxation;
mod root;
mod rows;
mod separation;
mod set;
mod spare;
mod subtours;
mod support;
#[cfg(test)]
mod tests;
mod tighten;
mod tree;
mod zoom;

pub(super) use combs::combs_among;
pub(super) use errands::Errands;
pub(super) use tree::Prover;
