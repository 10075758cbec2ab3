//! The files that gridhop reads and writes.
//!
//! **Internal.** This crate serves the `gridhop` program and the packages for Python and
//! JavaScript, and any release may change it. Programs should depend on the `gridhop` crate.
//!
//! Data goes one way: bytes from an [`Opener`], [rows](read), a [`Scene`] with its planner, a
//! [`Report`], and [bytes](mod@write) again. Each of those steps imports only from the ones before it.

pub mod calls;
mod disk;
mod error;
mod figures;
mod file_name;
mod host;
mod memory;
mod message;
mod names;
pub mod read;
mod scene;
mod settings;
pub mod write;

pub use disk::{Disk, write_whole};
pub use error::{Error, ErrorKind, Result};
pub use file_name::FileName;
pub use host::{Host, Listener, Opener, Silent, Stream};
pub use memory::Memory;
pub use message::{Location, Mention, Message, Piece};
pub use names::quoted;
pub use scene::{
    Batch, CostArray, Field, FieldMap, GivenPlace, ListKind, ListRequest, OwnedRow, Place, PlaceForm, Plan,
    Reach, ReachProblem, ReachQuestion, Reached, Report, RouteProblem, RouteQuestion, Scene, Source, Stage,
    Supplied, TourProblem, TourQuestion, keys_of_maps, plan_of_tsplib, tour_of_tsplib,
};
pub use settings::{
    Filter, Form, ReachSettings, RouteSettings, Settings, TourSettings, entries_of_world_file,
};
