//! Solves a tour, and puts the names back.

use std::collections::HashMap;

use gridhop::{Ends, Planner, TeleportKind, Tour, TourOptions, World};

use super::problem::TourProblem;
use crate::error::Result;
use crate::host::Listener;
use crate::message::{Mention, Message};
use crate::scene::model::Scene;
use crate::scene::places::{Place, identity};
use crate::scene::report::{Plan, Report, Role, Stop, Unlocking};

impl Scene {
    pub fn tour(
        &self,
        problem: &TourProblem,
        options: TourOptions,
        listener: &dyn Listener,
    ) -> Result<Report> {
        let TourProblem { targets, ends: [from, to], rules, .. } = problem;
        let planner = self.planner_for(problem)?;
        let answer = match &problem.costs {
            Some(costs) => costs.tour(rules, options)?,
            None => {
                let ends = from.iter().fold(Ends::free(), |ends, from| ends.starting_at(from.point));
                let ends = to.iter().fold(ends, |ends, to| ends.ending_at(to.point));
                let ends = if problem.closed { ends.returning() } else { ends };
                planner.tour_with_rules(&Place::points(targets), ends, rules, options)?
            }
        };
        let tour = match answer {
            Ok(tour) => tour,
            Err(no_tour) => return Ok(Err(self.why_no_tour(no_tour, problem))),
        };
        warn_if_late(&tour, listener);
        let plan = Plan { after_changes: self.changes, ..plan_of(tour, problem, planner.world()) };
        // A list of what is unlocked settles the matter, and places on a route's way are no things to find.
        if !problem.unlocks && !problem.is_route && self.locks.is_listed != Some(true) {
            self.warn_of_early_warp(&plan, listener);
        }
        Ok(Ok(plan))
    }

    /// For what [`TourOptions::on_draft`] hands over while `problem` is solved.
    pub fn plan_of_draft(&self, draft: Tour, problem: &TourProblem) -> Result<Plan> {
        Ok(Plan {
            after_changes: self.changes,
            ..plan_of(draft, problem, self.planner_for(problem)?.world())
        })
    }

    fn planner_for(&self, problem: &TourProblem) -> Result<&Planner> {
        if problem.unlocks { self.locks.added_to(self.planner()) } else { Ok(self.planner()) }
    }

    /// In most games, a player could not follow such a tour.
    fn warn_of_early_warp(&self, plan: &Plan, listener: &dyn Listener) {
        let mut warps = plan
            .legs
            .iter()
            .enumerate()
            .filter(|(_, leg)| {
                leg.teleport().is_some_and(|number| self.teleport(number).kind == TeleportKind::Waypoint)
            })
            .peekable();
        if warps.peek().is_none() {
            return;
        }
        let first_stop: HashMap<_, _> =
            plan.stops.iter().rev().map(|stop| (identity(stop.place.point), stop)).collect();
        let early = warps.find_map(|(before, leg)| {
            first_stop
                .get(&identity(leg.to()))
                .filter(|stop| matches!(stop.role, Role::Target(_)) && stop.after_legs > before)
        });
        if let Some(Stop { place, .. }) = early {
            let label = self.label_of(place);
            let warning = Message::from(format!(
                "this tour fast travels to {label}, a target that it has not visited yet; "
            ))
            .text("if a waypoint works only once you have been there, pass ");
            listener.warn(&warning.mention(Mention::of("unlock-on-visit")));
        }
    }
}

pub(super) fn warn_if_late(tour: &Tour, listener: &dyn Listener) {
    if tour.overran_time_limit() {
        let words =
            "the time limit was up before there was a first order, so the run went on until it had one";
        listener.warn(&words.into());
    }
}

fn plan_of(tour: Tour, problem: &TourProblem, world: &World) -> Plan {
    let [from, to] = problem.ends.clone();
    let visits =
        tour.order().iter().zip(tour.arrivals()).filter(|&(&target, _)| !problem.is_mere_end(target));
    let order =
        (!problem.is_route).then(|| visits.clone().map(|(&target, _)| problem.targets[target].row).collect());
    let visits = (1..).zip(visits).map(|(number, (&target, &after_legs))| {
        let mut stop = Stop::new(problem.targets[target].clone(), Role::Target(number), after_legs);
        // A visit that is done backwards begins at its other end.
        if let Some(stay) = tour.legs().get(after_legs).filter(|leg| leg.target() == Some(target)) {
            stop.is_backwards = stay.from() != stop.place.point;
            (stop.place.point, stop.exit) = (stay.from(), stay.to());
        }
        stop
    });
    let mut stops: Vec<_> =
        from.map(|place| Stop::new(place, Role::Start, 0)).into_iter().chain(visits).collect();
    let goal = if problem.closed { stops.first().map(|first| first.place.clone()) } else { to };
    stops.extend(goal.map(|place| Stop::new(place, Role::Goal, tour.legs().len())));
    let unlocks = tour.unlocks().iter().map(|unlock| Unlocking {
        teleport: unlock.teleport(),
        point: world.teleport(unlock.teleport()).expect("the number comes from this world").exit(),
        after_legs: unlock.after_legs(),
        is_detour: unlock.is_detour(),
    });
    let (unlocks, figures) = (problem.unlocks.then(|| unlocks.collect()), Plan::of_tour(&tour));
    let left_out = problem.chooses.then(|| left_out_by(&tour, problem));
    let checklist = problem.checklist.clone();
    Plan { order, legs: tour.into_legs(), stops, unlocks, left_out, checklist, ..figures }
}

fn left_out_by(tour: &Tour, problem: &TourProblem) -> Vec<Place> {
    let mut is_visited = vec![false; problem.targets.len()];
    tour.order().iter().for_each(|&target| is_visited[target] = true);
    let targets = problem.targets.iter().zip(is_visited);
    targets.filter(|(_, is_visited)| !is_visited).map(|(place, _)| place.clone()).collect()
}
