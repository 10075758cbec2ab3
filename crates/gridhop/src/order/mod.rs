//! Costs in, an order and a proven lower bound out. Nothing here knows of points or worlds.
//!
//! A [`Problem`] is a source of costs and a choice of ends. Small ones go to [`held_karp`]. Others become
//! an [`Instance`], one closed tour under whole costs, on which [`schedule`] runs three things side by
//! side: a local [`search`], a Lagrangian [`bound`], and a branch-and-cut [`proof`]. A long, uneven list
//! begins with a [`sketch`]. Tours with rules have a solver of their own, in [`ruled`].

mod bound;
#[cfg(test)]
mod checks;
mod clock;
mod greedy;
mod held_karp;
mod incumbent;
mod lp;
mod model;
mod precedence;
mod proof;
mod ring;
pub(crate) mod ruled;
mod schedule;
mod search;
mod sketch;
mod solve;

#[cfg(test)]
pub(crate) use checks::{
    check_ascents, check_bounds, check_finder, check_proofs, check_prover_alone, check_sketches, check_trees,
};
pub(crate) use model::{
    CostSource, Edge, EdgeFinder, Instance, Lengths, Lightest, NONE, NoWay, Problem, Scale, Spend, Table,
    Terminals, Weighing, are_whole, keep_lightest,
};
pub(crate) use precedence::Precedence;
pub(crate) use schedule::{Effort, MOST_TERMINALS_TO_PROVE, survey};
pub(crate) use solve::{Solution, solve};
