//! Tours: a question and its rows become a problem with rules, and the solver's answer a report.

mod answer;
mod choice_rules;
mod comma_names;
mod contradictions;
mod given;
mod no_tour;
mod problem;
mod question;
mod roster;
mod rule_maker;
mod tsplib;
mod via;
mod visit_rules;

pub use given::CostArray;
pub use problem::TourProblem;
pub use question::TourQuestion;
pub use tsplib::{plan_of_tsplib, tour_of_tsplib};
