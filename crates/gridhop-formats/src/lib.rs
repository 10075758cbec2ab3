//! The files that gridhop reads and writes.
//!
//! **Internal.** This crate serves the `gridhop` program and the Python package, and any release
//! may change it. Programs should depend on the `gridhop` crate.
//!
//! Data goes one way: bytes, [rows](read), a [`Scene`] with its planner, a [`Report`], and
//! [bytes](write) again.

mod error;
mod host;
mod names;
pub mod read;

mod scene;
mod settings;
pub mod write;

pub use error::{Error, Result};
pub use host::Listener;
pub use names::quoted;
pub use scene::{Filter, OwnedRow, Place, Plan, Report, Scene, Source, Supplied};
pub use settings::Settings;
