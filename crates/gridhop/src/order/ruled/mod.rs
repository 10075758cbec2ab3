//! The order of a tour with rules, and a proven lower bound.
//!
//! A [`Course`] is the question. The dynamic programme in [`subsets`] settles small and tightly ordered ones.
//! On the others, [`schedule`] shares the time between the local search in [`sequence`], which keeps every rule,
//! the bound and the search in [`tree`], which are for large courses, and branch and cut in [`proof`].
//! Each of them also decides which visits are made, where the course has a [`Choice`].

mod best;
mod construct;
mod course;
mod gathering;
mod neighbours;
mod obstacle;
mod proof;
mod schedule;
mod searches;
mod sequence;
mod solve;
mod subsets;
#[cfg(test)]
mod tests;
mod tree;
mod twin;

pub(crate) use course::{COUNT, Choice, Course, Need, Passage, SCORE, Stop, Travel, Visit, Ways};
pub(crate) use obstacle::Obstacle;
pub(crate) use solve::{Failure, solve};
pub(crate) use twin::Hint;
