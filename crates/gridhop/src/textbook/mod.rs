//! The plain methods, written to be read. They are the oracles of the tests and the baselines of
//! the benchmarks; a [`Planner`](crate::Planner) gives the same costs sooner.
//!
//! Each returns `None` where there is no way, and fails on a point that fails
//! [`World::check`](crate::World::check).
//!
//! ```
//! use gridhop::{Moves, Point, World, textbook};
//!
//! let mut builder = World::builder(Moves::Orthogonal);
//! builder.link((1, 1), (18, 20), 10.0)?;
//! let (world, start, goal) = (builder.build()?, Point::new(0, 0), Point::new(20, 20));
//! assert_eq!(textbook::permutations(&world, start, goal)?, Some(14.0));
//! assert_eq!(textbook::floyd_warshall(&world, start, goal)?, Some(14.0));
//! assert_eq!(textbook::dijkstra(&world, start, &[goal])?, [Some(14.0)]);
//! # Ok::<(), gridhop::Error>(())
//! ```

mod backtracking;
mod cells;
mod dijkstra;
mod floyd_warshall;
mod graph;
mod permutations;
mod terms;
mod tour_search;

pub use backtracking::backtracking;
pub use cells::cell_search;
pub use dijkstra::dijkstra;
pub use floyd_warshall::floyd_warshall;
pub use permutations::permutations;
pub use tour_search::{score_search, tour_search};
