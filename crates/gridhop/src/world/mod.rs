//! Layers and teleports, checked once so that no search has to.

mod builder;
mod model;
mod teleport;

pub use builder::WorldBuilder;
pub use model::World;
pub use teleport::{Teleport, TeleportKind};
