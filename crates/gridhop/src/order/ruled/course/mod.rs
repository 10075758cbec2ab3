//! A tour with rules, as a question about lengths alone.

mod closure;
mod model;
mod travel;

pub(super) use closure::Closure;
pub(super) use model::NO_WAY;
pub(crate) use model::{Course, Passage, Visit};
pub(crate) use travel::{Stop, Travel, Ways};
