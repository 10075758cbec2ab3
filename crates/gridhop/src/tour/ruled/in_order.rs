//! Targets in their own order, with nothing to unlock. That needs no table, only the steps between neighbours.

use crate::error::Error;
use crate::geometry::Point;
use crate::order::Solution;
use crate::progress::{Progress, Reporter};
use crate::route::{Planner, Unreachable, Worker};
use crate::tour::answer::Tour;
use crate::tour::ends::Ends;
use crate::tour::legs::Follower;
use crate::tour::no_tour::NoTour;
use crate::tour::rules::TourRules;

/// The shortest way through the visits so far that does the last of them from one point to another.
#[derive(Clone, Copy)]
struct Choice {
    ends: [Point; 2],
    length: f64,
    /// The choice for the visit before.
    before: usize,
}

/// Picks the direction of each visit as a shortest path through the choices. O(targets) queries.
pub(super) fn follow(
    planner: &Planner,
    targets: &[Point],
    ends: Ends,
    rules: &TourRules,
    reporter: &mut Reporter,
) -> Result<Result<Tour, NoTour>, Error> {
    let passages = |(target, &entry): (usize, &Point)| {
        let exit = rules.exit_of(target, entry);
        [[entry, exit], [exit, entry]][..=usize::from(rules.either_way && entry != exit)].to_vec()
    };
    let mut stages: Vec<_> = ends.start.map(|start| vec![[start; 2]]).into_iter().collect();
    let visits = stages.len()..stages.len() + targets.len();
    stages.extend(targets.iter().enumerate().map(passages));
    stages.extend(ends.end.map(|end| vec![[end; 2]]));

    // A loop is tried with each way to do its first stage.
    let firsts = stages
        .first()
        .filter(|_| ends.closed)
        .map_or(vec![None], |ways| ways.iter().copied().map(Some).collect());
    let mut attempts = Vec::new();
    for first in firsts {
        let last = first.map(|[entry, _]| [[entry; 2]]);
        let rest = stages[usize::from(first.is_some())..].iter().map(Vec::as_slice);
        let all = first.as_slice().chunks(1).chain(rest).chain(last.iter().map(|last| &last[..]));
        attempts.push(shortest(&mut planner.worker(), &all.collect::<Vec<_>>(), reporter)?);
    }
    let length_of = |attempt: &Result<Vec<Choice>, usize>| match attempt {
        Ok(choices) => choices.last().map_or(0.0, |last| last.length),
        Err(_) => f64::INFINITY,
    };
    let best =
        attempts.into_iter().min_by(|a, b| length_of(a).total_cmp(&length_of(b))).expect("one is tried");
    let solution = Solution::<usize>::exact(Vec::new(), length_of(&best) / planner.world().units.per_cost);
    let choices = match best {
        Ok(choices) => choices,
        Err(stage) => {
            let [from, to] = [&stages[stage - 1], &stages[stage % stages.len()]];
            let mut worker = planner.worker();
            let is_joined = |from: &[Point; 2]| to.iter().any(|to| worker.length(from[1], to[0]).is_finite());
            return Ok(Err(if from.iter().any(is_joined) {
                NoTour::NoOrder
            } else if visits.contains(&(stage - 1)) && visits.contains(&stage) {
                NoTour::NoWayOn { from: stage - 1 - visits.start, to: stage - visits.start }
            } else {
                NoTour::Unreachable(Unreachable::new(planner.world(), from[0][1], to[0][0], false))
            }));
        }
    };
    let mut follower = Follower::new(planner, rules, ends);
    choices[visits].iter().enumerate().for_each(|(target, choice)| follower.visit(target, choice.ends));
    follower.finish(&solution).map(Ok)
}

/// One choice for each stage, or the first stage to which no way leads.
fn shortest(
    worker: &mut Worker,
    stages: &[&[[Point; 2]]],
    reporter: &mut Reporter,
) -> Result<Result<Vec<Choice>, usize>, Error> {
    let (mut choices, mut previous) = (Vec::<Choice>::new(), 0..0);
    let least = |a: &Choice, b: &Choice| a.length.total_cmp(&b.length);
    for (stage, &ways) in stages.iter().enumerate() {
        if reporter.wants_stop(|| Progress::rows(stage, stages.len())) {
            return Err(Error::stopped());
        }
        for &ends in ways {
            let extended = previous.clone().map(|before| {
                let length = choices[before].length + worker.length(choices[before].ends[1], ends[0]);
                Choice { ends, length, before }
            });
            let choice = extended.min_by(least).unwrap_or(Choice { ends, length: 0.0, before: usize::MAX });
            choices.extend(choice.length.is_finite().then_some(choice));
        }
        previous = previous.end..choices.len();
        if previous.is_empty() {
            return Ok(Err(stage));
        }
    }
    let last = choices[previous].iter().copied().min_by(least);
    let mut trail: Vec<_> =
        std::iter::successors(last, |choice| choices.get(choice.before).copied()).collect();
    trail.reverse();
    Ok(Ok(trail))
}
