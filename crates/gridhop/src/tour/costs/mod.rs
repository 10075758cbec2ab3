//! The second step: the lengths between the sites, as a table or by their coordinates.

mod choice;
mod measure;
mod plane;
mod plane_edges;
mod scan;
mod sparse;
#[cfg(test)]
mod tests;
mod waypoints;

pub(super) use choice::Costs;
pub use measure::CityMetric;
pub(super) use plane::Plane;
pub(super) use sparse::order_without_a_table;
