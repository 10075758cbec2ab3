//! Tours: a question and its rows become a problem with rules, and the solver's answer a report.

mod answer;
mod circle;
mod comma_names;
mod given;
mod problem;
mod question;
mod roster;
mod tsplib;
mod via;
mod visit_rules;

pub use given::CostArray;
pub use problem::TourProblem;
pub use question::TourQuestion;
pub use tsplib::tour_of_tsplib;
