//! The best order in which to visit many targets, with a proven lower bound.
//!
//! A tour is planned in four steps: [`visits`] turns targets and ends into numbered sites, [`costs`] gives
//! the lengths between those, [`order`](crate::order) finds the order, and [`legs`] the way to follow it.
//! With rules, [`ruled`] takes the same steps.

mod answer;
mod choice;
mod cities;
mod costs;
mod ends;
mod excess;
mod given;
mod legs;
mod no_tour;
mod options;
mod plan;
mod points;
mod ruled;
mod rules;
mod selection;
mod visits;

pub use answer::{Tour, Unlock};
pub use cities::Cities;
pub use costs::CityMetric;
pub use ends::Ends;
pub use given::GivenCosts;
pub use no_tour::NoTour;
pub use options::TourOptions;
pub use rules::TourRules;
