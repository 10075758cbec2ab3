//! Points, movement rules, and the k-d trees that both routes and tours search.

mod cell;
mod detour;
mod forest;
mod moves;
mod norm;
mod point;
mod units;

pub use cell::Cell;
pub(crate) use detour::{Detour, Walk};
pub(crate) use forest::{Forest, Item, Leaf, Tree};
pub use moves::Moves;
pub(crate) use moves::Zone;
pub(crate) use norm::{Euclidean, Norm, NormKind, Octile, Rect, Taxicab, with_norm};
pub use point::Point;
pub(crate) use point::PointKey;
pub(crate) use units::Units;
