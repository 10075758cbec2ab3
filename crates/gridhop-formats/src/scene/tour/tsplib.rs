//! A tour of TSPLIB's cities, which needs no scene.

use gridhop::{Tour, TourOptions};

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
    let answer = match problem {
        TsplibProblem::Closed(cities) => Ok(cities.tour(options)?),
        TsplibProblem::Path(costs, rules) | TsplibProblem::Choice(costs, rules) => {
            costs.tour(rules, options)?
        }
    };
    answer.iter().for_each(|tour| warn_if_late(tour, listener));
    Ok(answer.map(|tour| plan_of_tsplib(&tour, problem)).map_err(|no_tour| no_tour.to_string()))
}

/// For the answer to `problem`, or a draft of it.
pub fn plan_of_tsplib(tour: &Tour, problem: &TsplibProblem) -> Plan {
    let (is_open, is_choice) =
        (matches!(problem, TsplibProblem::Path(..)), matches!(problem, TsplibProblem::Choice(..)));
    Plan { is_open, is_choice, ..Plan::of_tour(tour) }
}
