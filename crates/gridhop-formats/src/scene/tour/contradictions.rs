//! Refuses rules that contradict each other. The solver would too, but it knows no names.

use gridhop::TourRules;

use super::problem::TourProblem;
use super::rule_maker::RuleMaker;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::{LISTED, quoted};
use crate::settings::TourSettings;

impl RuleMaker<'_> {
    pub fn refuse_contradictions(&self, settings: &TourSettings) -> Result<()> {
        self.refuse_circle(settings).and_then(|()| self.refuse_clash(settings))
    }

    fn refuse_circle(&self, settings: &TourSettings) -> Result<()> {
        let Some((circle, of_ends)) =
            find_circle(&self.rules, self.problem, &self.bound_to_the_ends(settings))
        else {
            return Ok(());
        };
        let mut rows: Vec<_> =
            circle.iter().take(LISTED).map(|&target| self.label_with_row(target)).collect();
        rows.extend((circle.len() > LISTED).then(|| format!("{} more", circle.len() - LISTED)));
        let mut message = Message::from(format!("the rules run in a circle{of_ends}"));
        let settings = [("first", !settings.first.is_empty()), ("in-order", settings.in_order)];
        for ((setting, _), words) in settings.iter().filter(|setting| setting.1).zip([", counting ", " and "])
        {
            message = message.text(words).mention(Mention::of(setting));
        }
        let again = self.scene.label_of(&self.problem.targets[circle[0]]);
        Err(Error::invalid(message.text(format!(": {} before {again}", rows.join(" before ")))))
    }

    /// The targets that must lie between the ends. Any other is just left out if it would have to lie beyond one.
    fn bound_to_the_ends(&self, settings: &TourSettings) -> Vec<usize> {
        let (problem, takes_each) = (self.problem, settings.any.is_none() && settings.budget.is_none());
        let mut start = self.visits.iter().filter(|visit| Some(visit.0) == problem.given_ends[0]);
        let start_waits = start.any(|(.., row)| !row.visit.after.is_empty());
        let is_sure = |target: &usize| start_waits || takes_each && !problem.groups.contains_key(target);
        let named = self.required.iter().copied().chain(problem.given_ends.into_iter().flatten());
        (0..problem.targets.len()).filter(is_sure).chain(named).collect()
    }

    fn refuse_clash(&self, settings: &TourSettings) -> Result<()> {
        let (targets, ends) = (&self.problem.targets, self.problem.given_ends.into_iter().flatten());
        let Some(pair) = self.rules.clone().required(ends.clone()).clash(targets.len()) else {
            return Ok(());
        };
        let group = self.problem.groups.get(&pair[0]).map_or("", String::as_str);
        let [one, other] = pair.map(|target| self.label_with_row(target));
        let mut message = Message::from(format!(
            "only one of the group {} can be visited, but both {one} and {other} must be",
            quoted(group)
        ));
        let has_after = self.visits.iter().any(|(.., row)| !row.visit.after.is_empty());
        let causes = [
            (!settings.required.is_empty()).then(|| Message::default().mention(Mention::of("required"))),
            has_after.then(|| "the column after".into()),
            ends.last().map(|_| "the tour's ends".into()),
        ];
        for (cause, words) in causes.iter().flatten().zip([", counting ", " and ", " and "]) {
            message = message.text(words).then(cause);
        }
        Err(Error::invalid(message))
    }

    fn label_with_row(&self, target: usize) -> String {
        let place = &self.problem.targets[target];
        match self.roster.location_of(place.row) {
            Some(location) => format!("{} [{location}]", self.scene.label_of(place)),
            None => self.scene.label_of(place),
        }
    }
}

/// With words for the part that the tour's ends have in it.
fn find_circle(
    rules: &TourRules,
    problem: &TourProblem,
    between: &[usize],
) -> Option<(Vec<usize>, &'static str)> {
    let (count, [start, end]) = (problem.targets.len(), problem.given_ends);
    let with_start = || rules.clone().after(between.to_vec(), [start?]).circle(count);
    let with_end = || rules.clone().after([end.filter(|_| end != start)?], between.to_vec()).circle(count);
    (rules.circle(count).map(|circle| (circle, "")))
        .or_else(|| Some((with_start()?, ", as the start comes first")))
        .or_else(|| Some((with_end()?, ", as the end comes last")))
}
