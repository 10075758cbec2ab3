//! Where no tour obeys the rules, finds out whether they ask for too much, and how much would do.

use super::answer::Tour;
use super::no_tour::NoTour;
use super::rules::TourRules;
use crate::drafts::Drafts;
use crate::error::Error;

type Outcome = Result<Result<Tour, NoTour>, Error>;

/// The outcome of `plan` for `rules`. If that is no tour, the reason comes from asking for less: first any cost,
/// and then any number of targets. Those tours break the rules, so they give no drafts.
pub(super) fn explained<T>(
    rules: &TourRules,
    drafts: Drafts<T>,
    mut plan: impl FnMut(&TourRules, Drafts<T>) -> Outcome,
) -> Outcome {
    let mut reason = match plan(rules, drafts)? {
        Err(reason) => reason,
        tour => return Ok(tour),
    };
    let mut plan = |rules: &TourRules| plan(rules, Drafts::default());
    // That there is no tour is proven by now, so a limit from here on only leaves the reason vague.
    if rules.budget.is_some() {
        match plan(&TourRules { budget: None, any: Some(rules.least_count()), ..rules.clone() }) {
            Ok(Ok(tour)) => {
                return Ok(Err(NoTour::OverBudget { least: tour.cost(), is_proven: tour.is_optimal() }));
            }
            Ok(Err(deeper)) => reason = deeper,
            Err(_) => return Ok(Err(reason)),
        }
    }
    if rules.least_count() > 0 {
        match plan(&TourRules {
            budget: Some(f64::INFINITY),
            any: None,
            scores: Default::default(),
            ..rules.clone()
        }) {
            Ok(Ok(tour)) => {
                reason = NoTour::TooFewTargets { most: tour.order().len(), is_proven: tour.is_optimal() }
            }
            Ok(Err(deeper)) => reason = deeper,
            Err(_) => {}
        }
    }
    Ok(Err(reason))
}
