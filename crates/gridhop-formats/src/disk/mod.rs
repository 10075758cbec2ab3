//! The file system and the standard streams. No other part of the crate touches them.

mod destination;
mod opener;

pub use destination::write_whole;
pub use opener::Disk;
