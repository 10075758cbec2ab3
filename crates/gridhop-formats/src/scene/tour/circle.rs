//! Refuses rules that contradict each other. The solver would too, but it knows no names.

use gridhop::TourRules;

use super::problem::TourProblem;
use super::roster::Roster;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::LISTED;
use crate::scene::model::Scene;
use crate::settings::TourSettings;

impl Scene {
    pub(super) fn check_order(
        &self,
        rules: &TourRules,
        problem: &TourProblem,
        settings: &TourSettings,
        roster: &Roster,
    ) -> Result<()> {
        let Some((circle, of_ends)) = find_circle(rules, problem) else { return Ok(()) };
        let label =
            |target: usize| self.label(problem.targets[target].point, problem.targets[target].given_name());
        let with_row = |&target: &usize| match roster.location_of(problem.targets[target].row) {
            Some(location) => format!("{} [{location}]", label(target)),
            None => label(target),
        };
        let mut rows: Vec<_> = circle.iter().take(LISTED).map(with_row).collect();
        rows.extend((circle.len() > LISTED).then(|| format!("{} more", circle.len() - LISTED)));
        let mut message = Message::from(format!("the rules run in a circle{of_ends}"));
        let settings = [("first", !settings.first.is_empty()), ("in-order", settings.in_order)];
        for ((setting, _), words) in settings.iter().filter(|setting| setting.1).zip([", counting ", " and "])
        {
            message = message.text(words).mention(Mention::of(setting));
        }
        Err(Error::invalid(message.text(format!(": {} before {}", rows.join(" before "), label(circle[0])))))
    }
}

/// With words for the part that the tour's ends have in it.
fn find_circle(rules: &TourRules, problem: &TourProblem) -> Option<(Vec<usize>, &'static str)> {
    let (count, [start, end]) = (problem.targets.len(), problem.given_ends);
    let with_start = || rules.clone().after(0..count, [start?]).circle(count);
    let with_end = || rules.clone().after([end.filter(|_| end != start)?], 0..count).circle(count);
    (rules.circle(count).map(|circle| (circle, "")))
        .or_else(|| Some((with_start()?, ", as the start comes first")))
        .or_else(|| Some((with_end()?, ", as the end comes last")))
}
