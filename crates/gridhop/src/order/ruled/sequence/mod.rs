//! Local search on the order itself. It keeps every rule, and measures each change exactly.

mod anneal;
mod choosing;
mod cooling;
mod descent;
mod detours;
mod edits;
mod kick;
mod state;
mod tally;

pub(super) use anneal::Annealer;
pub(super) use choosing::Chooser;
pub(super) use detours::without_idle_detours;
