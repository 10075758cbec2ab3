//! Exact routes and provably good tours on grids of any size, with teleports and walls.
//!
//! Describe a [`World`], hand it to a [`Planner`], and ask for a [`Route`], a [`Matrix`] or a
//! [`Tour`]. The planner searches only the points that matter (the ends of teleports and the
//! corners of walls), so the size of open ground costs nothing. For games there are also
//! [cells with costs](Map::from_costs), [ranges](Planner::reach), [fields](Field), [maps that
//! change](Planner::set_cell) and [cells that units block](Query). A server that asks millions of times
//! [prepares](Planner::prepare) once.
//!
//! ```
//! use gridhop::{Moves, Planner, World};
//!
//! let mut builder = World::builder(Moves::Orthogonal);
//! builder.link((1, 1), (999_999_998, 1_000_000_000), 10.0)?;
//! let planner = Planner::new(builder.build()?);
//!
//! // The first `?` is for bad input, the second for a goal that cannot be reached.
//! let route = planner.route((0, 0), (1_000_000_000, 1_000_000_000))??;
//! assert_eq!(route.cost(), 14.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Coordinates and costs are `f64`. With orthogonal, diagonal or king moves, whole teleport costs,
//! and a speed of 1/n, every cost is an exact whole number; see [`limits`].

mod batch;
mod drafts;
mod error;
mod geometry;
mod ground;
mod lanes;
pub mod limits;
mod order;
mod progress;
mod queue;
mod random;
mod route;
pub mod textbook;
mod tour;
mod union_find;
mod world;

pub use batch::BatchOptions;
pub use error::{Error, ErrorKind};
pub use geometry::{Cell, Moves, Point};
pub use ground::Map;
pub use progress::Progress;
pub use route::{Answer, Barrier, Field, Leg, LegKind, Legs, Matrix, Planner, Query, Route, Unreachable};
pub use tour::{Cities, CityMetric, Ends, GivenCosts, NoTour, Tour, TourOptions, TourRules, Unlock};
pub use world::{Teleport, TeleportKind, World, WorldBuilder};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct GamesPage;

// Unit tests borrow the random worlds of the property tests, which name the crate.
#[cfg(test)]
extern crate self as gridhop;
#[cfg(test)]
#[path = "../tests/properties/replay.rs"]
mod replay;
#[cfg(test)]
#[path = "../tests/properties/shapes.rs"]
mod shapes;
#[cfg(test)]
#[expect(dead_code, reason = "the property tests use the rest")]
#[path = "../tests/properties/worlds.rs"]
mod worlds;
