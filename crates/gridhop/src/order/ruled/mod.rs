//! The order of a tour with rules, and a proven lower bound.
//!
//! A [`Course`] is the question. The dynamic programme in [`subsets`] settles small and tightly ordered ones.
//! On the others, [`schedule`] runs the local search in [`sequence`].

mod best;
mod construct;
mod course;
mod neighbours;
mod obstacle;
mod schedule;
mod sequence;
mod solve;
mod subsets;
mod twin;

pub(crate) use course::{Course, Passage, Stop, Travel, Visit, Ways};
pub(crate) use obstacle::Obstacle;
pub(crate) use solve::{Failure, solve};
pub(crate) use twin::Hint;
