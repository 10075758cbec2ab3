//! The second step: the lengths between the sites, as a table or by their coordinates.

mod choice;
mod measure;
mod plane;
mod plane_edges;
#[cfg(test)]
mod tests;

pub(super) use choice::Costs;
pub use measure::CityMetric;
pub(super) use plane::Plane;
