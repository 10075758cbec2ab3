//! Branch and cut for a course.
//!
//! A tour is a set of walked *chains*. The first leaves the start, and each other begins with a ride to a stop
//! that an earlier chain has unlocked. So each visit has one *parent*: the visit before it, or the one that
//! unlocked its ride. The programme has a variable for each [arc](network), rows that let one arc in and out of
//! each visit, and [cuts](separation) that keep the tree of parents rooted and the gates obeyed.

mod branching;
mod chains;
mod cut;
mod flows;
mod network;
mod pricing;
mod prover;
mod relaxation;
mod separation;
mod shortfalls;
mod surroundings;

pub(super) use network::Network;
pub(super) use prover::Prover;
