//! Routes, which a scene answers with a report.

use gridhop::Unreachable;

use super::model::Scene;
use super::places::Place;
use super::report::{Plan, Report, Role, Stop};
use crate::error::{Error, Result};
use crate::message::{Mention, Message};

impl Scene {
    pub fn route(&self, from: Place, to: Place) -> Result<Report> {
        Ok(self.nearest(from, &[to])?.map(|plan| Plan { target: None, ..plan }))
    }

    pub fn nearest(&self, from: Place, goals: &[Place]) -> Result<Report> {
        if goals.is_empty() {
            let message = Message::from("there are no rows to choose the nearest from, or ")
                .mention(Mention::of("only"))
                .text(" and ")
                .mention(Mention::of("skip"))
                .text(" leave none");
            return Err(Error::invalid(message));
        }
        let route = match self.planner().nearest(from.point, &Place::points(goals))? {
            Ok(route) => route,
            Err(no_way) => {
                let reason = self.reason(no_way, std::iter::once(&from).chain(goals));
                let count = goals.len();
                return Ok(Err(if count == 1 {
                    reason
                } else {
                    format!("none of the {count} goals can be reached; for one, {reason}")
                }));
            }
        };
        let goal = goals[route.goal_index()].clone();
        Ok(Ok(Plan {
            cost: route.cost(),
            lower_bound: Some(route.cost()),
            optimal: true,
            target: Some(goal.row),
            stops: vec![Stop::new(from, Role::Start, 0), Stop::new(goal, Role::Goal, route.legs().len())],
            legs: route.into_legs(),
            ..Plan::default()
        }))
    }

    pub(super) fn reason<'a>(
        &self,
        no_way: Unreachable,
        places: impl Iterator<Item = &'a Place> + Clone,
    ) -> String {
        let [from, to] = [no_way.from(), no_way.to()].map(|point| {
            let named = places.clone().find(|place| place.point == point && !place.name.is_empty());
            self.label(point, named.map(|place| place.name.as_str()))
        });
        let back = if no_way.is_mutual() { ", nor the other way round" } else { "" };
        format!("{to} cannot be reached from {from}{back}: {}, and no teleports lead there", no_way.barrier())
    }
}
