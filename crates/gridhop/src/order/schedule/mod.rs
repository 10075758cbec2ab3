//! Runs the local search, the bound and the proof side by side, within the caller's limits.

mod breeding;
mod effort;
mod helper;
mod leader;
mod proving;
mod start;
mod survey;
mod threads;
mod two_way;

pub(crate) use effort::Effort;
pub(crate) use leader::MOST_TERMINALS_TO_PROVE;
pub(super) use start::Start;
pub(crate) use survey::survey;
pub(super) use threads::{Purpose, StopOnDrop, run};
pub(super) use two_way::{effort_for_head_start, with_directions};
