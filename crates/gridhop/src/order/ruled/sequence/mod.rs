//! Local search on the order itself. It keeps every rule, and measures each change exactly.

mod anneal;
mod descent;
mod detours;
mod kick;
mod state;

pub(super) use anneal::Annealer;
pub(super) use detours::without_idle_detours;
