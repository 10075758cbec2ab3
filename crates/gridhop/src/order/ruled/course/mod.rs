//! A tour with rules, as a question about lengths alone.

mod choice;
mod closure;
mod hub;
mod model;
mod travel;

pub(crate) use choice::{COUNT, Choice, Need, SCORE, Worth};
pub(super) use choice::{minus, plus};
pub(super) use closure::Closure;
pub(super) use hub::Walks;
pub(super) use model::NO_WAY;
pub(crate) use model::{Course, Passage, Visit};
pub(crate) use travel::{Stop, Travel, Ways};
