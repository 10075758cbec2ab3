//! What walking costs on one layer: open ground, or a map. Nothing here knows of teleports.

mod corners;
mod costs;
mod layer;
mod map;
mod steps;
mod walk;

pub(crate) use corners::share_of_corners;
pub(crate) use costs::CellCosts;
pub(crate) use layer::{Grounds, push_turn};
pub use map::Map;
pub(crate) use steps::{Offset, Steps, images};
