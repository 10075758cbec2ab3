//! What walking costs on one layer: open ground, or a map. Nothing here knows of teleports.

mod corners;
mod layer;
mod map;
mod walk;

pub(crate) use layer::Grounds;
pub use map::Map;
