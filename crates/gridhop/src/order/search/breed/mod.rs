//! Populations of tours, bred by edge assembly crossover (Nagata and Kobayashi, 2013).
//!
//! The edges in which two members differ fall into cycles. A child is one member with one cycle's edges
//! swapped for the other's, and its subtours joined. It replaces the member if it gains more than the
//! population's loss of variety is worth. That price falls like a temperature, until nothing is left to gain.

mod breeder;
mod census;
mod child;
mod cooling;
mod cross;
mod cycles;
mod founder;
mod joins;
mod member;
mod population;
mod shortcuts;
mod subtours;
#[cfg(test)]
mod tests;

pub(super) use breeder::Breeder;
pub(super) use cross::Crosser;
pub(super) use population::Turn;
