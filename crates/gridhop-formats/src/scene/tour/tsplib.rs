//! A tour of TSPLIB's cities, which needs no scene.

use gridhop::TourOptions;

use super::answer::warn_if_late;
use crate::error::Result;
use crate::host::Listener;
use crate::read::TsplibProblem;
use crate::scene::report::{Plan, Report};

pub fn tour_of_tsplib(
    problem: &TsplibProblem,
    options: TourOptions,
    listener: &dyn Listener,
) -> Result<Report> {
    let (answer, is_open) = match problem {
        TsplibProblem::Closed(cities) => (Ok(cities.tour(options)?), false),
        TsplibProblem::Path(costs, rules) => (costs.tour(rules, options)?, true),
        TsplibProblem::Choice(costs, rules) => (costs.tour(rules, options)?, false),
    };
    answer.iter().for_each(|tour| warn_if_late(tour, listener));
    let is_choice = matches!(problem, TsplibProblem::Choice(..));
    Ok(answer
        .map(|tour| Plan { is_open, is_choice, ..Plan::of_tour(&tour) })
        .map_err(|no_tour| no_tour.to_string()))
}
