//! What a query returns.

mod leg_writer;
mod legs;
mod route;
mod unreachable;

pub(super) use leg_writer::LegWriter;
pub(super) use legs::TerrainWalk;
pub use legs::{Leg, LegKind, Legs};
pub use route::Route;
pub use unreachable::{Answer, Barrier, Unreachable};
