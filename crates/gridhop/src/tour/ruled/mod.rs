//! Tours with rules in a world.

mod detours;
mod in_order;
mod locks;
mod plan;
mod rides;
mod search;
mod shortlist;
mod sites;
