//! Routes, which a scene answers with a report.

use gridhop::{Barrier, Cell, Route, Unreachable};

use super::model::Scene;
use super::places::Place;
use super::report::{Plan, Report, Role, Shortfall, Stop};
use crate::error::{Error, Result};
use crate::message::{Mention, Message};

impl Scene {
    pub fn route(&self, from: Place, to: Place, blocked: &[Cell]) -> Result<Report> {
        Ok(self.nearest(from, &[to], blocked)?.map(|plan| Plan { target: None, ..plan }))
    }

    pub fn nearest(&self, from: Place, goals: &[Place], blocked: &[Cell]) -> Result<Report> {
        if goals.is_empty() {
            let message = Message::from("there are no rows to choose the nearest from, or ")
                .mention(Mention::of("only"))
                .text(" and ")
                .mention(Mention::of("skip"))
                .text(" leave none");
            return Err(Error::invalid(message));
        }
        let route =
            match self.planner().query().blocking(blocked).nearest(from.point, &Place::points(goals))? {
                Ok(route) => route,
                Err(no_way) => {
                    let reason = self.reason_among(no_way, std::iter::once(&from).chain(goals), blocked);
                    let count = goals.len();
                    return Ok(Err(if count == 1 {
                        reason
                    } else {
                        format!("none of the {count} goals can be reached; for one, {reason}")
                    }));
                }
            };
        let goal = goals[route.goal_index()].clone();
        Ok(Ok(Plan { target: Some(goal.row), ..self.plan_of_route(route, [from, goal], blocked) }))
    }

    /// `to` may be a wall, or off its map.
    pub(super) fn route_towards(&self, from: Place, to: Place, blocked: &[Cell]) -> Result<Report> {
        let query = self.planner().query().blocking(blocked).or_closest();
        let route = match query.route(from.point, to.point)? {
            Ok(route) if route.is_partial() => route,
            Ok(route) => return Ok(Ok(self.plan_of_route(route, [from, to], blocked))),
            Err(no_way) => return Ok(Err(self.reason_among(no_way, [&from, &to].into_iter(), blocked))),
        };
        let end = route.legs().iter().next_back().map(|leg| self.gazetteer.places.at(leg.to()));
        let reason = match self.check(to.point) {
            Err(fault) => fault.to_string(),
            Ok(()) if blocked.contains(&to.point.into()) => format!("{} is blocked", self.label_of(&to)),
            Ok(()) => format!("no way leads from {} to {}", self.label_of(&from), self.label_of(&to)),
        };
        let ends = [from.clone(), end.unwrap_or(from)];
        Ok(Ok(Plan {
            shortfall: Some(Shortfall { goal: to, reason }),
            ..self.plan_of_route(route, ends, blocked)
        }))
    }

    fn plan_of_route(&self, route: Route, [from, to]: [Place; 2], blocked: &[Cell]) -> Plan {
        Plan {
            cost: route.cost(),
            lower_bound: Some(route.cost()),
            optimal: true,
            stops: vec![Stop::new(from, Role::Start, 0), Stop::new(to, Role::Goal, route.legs().len())],
            legs: route.into_legs(),
            blocked: blocked.into(),
            after_changes: self.changes,
            ..Plan::default()
        }
    }

    pub(super) fn reason<'a>(
        &self,
        no_way: Unreachable,
        places: impl Iterator<Item = &'a Place> + Clone,
    ) -> String {
        self.reason_among(no_way, places, &[])
    }

    fn reason_among<'a>(
        &self,
        no_way: Unreachable,
        places: impl Iterator<Item = &'a Place> + Clone,
        blocked: &[Cell],
    ) -> String {
        let [from, to] = [no_way.from(), no_way.to()].map(|point| {
            let named = places.clone().find(|place| place.point == point && !place.name.is_empty());
            self.label(point, named.map(|place| place.name.as_str()))
        });
        let back = if no_way.is_mutual() { ", nor the other way round" } else { "" };
        let barrier = match no_way.barrier() {
            Barrier::Blocked => return format!("{to} is blocked"),
            Barrier::Walls if !blocked.is_empty() => "walls or blocked cells separate them".into(),
            barrier => barrier.to_string(),
        };
        format!("{to} cannot be reached from {from}{back}: {barrier}, and no teleports lead there")
    }
}
