//! The search of the cells, for what the points that matter cannot answer: terrain, a world's own steps,
//! ranges, fields, maps that have changed, and a short route on a large map that has no index yet.
//!
//! It needs next to no preparation, and keeps its state in [`tiles`] that are made on first touch. Teleports
//! join it through [`pads`], and layers without a map through [`open_ground`].

mod buckets;
mod closest;
mod field;
mod goals;
mod grid;
mod guides;
mod landmark_guide;
mod landmarks;
mod layout;
mod memory;
mod open_ground;
mod pads;
mod parts;
mod range;
mod retrace;
mod run;
mod search;
mod searcher;
mod sorter;
mod stepping;
mod straighten;
mod tiles;

pub use field::Field;
pub(super) use goals::Goals;
pub(super) use grid::Grid;
pub(super) use landmarks::CellLandmarks;
pub(super) use layout::Spot;
pub(super) use memory::Memory;
pub(super) use searcher::CellSearcher;
