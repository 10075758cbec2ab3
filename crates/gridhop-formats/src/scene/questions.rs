//! The questions that a scene answers with a report.

use gridhop::{Ends, TourOptions, Unreachable};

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
            lower_bound: route.cost(),
            optimal: true,
            target: Some(goal.row),
            stops: vec![
                Stop { place: from, role: Role::Start, after_legs: 0 },
                Stop { place: goal, role: Role::Goal, after_legs: route.legs().len() },
            ],
            legs: route.into_legs(),
            ..Plan::default()
        }))
    }

    /// `closed` returns to the start, and excludes `to`.
    pub fn tour(
        &self,
        targets: &[Place],
        [from, to]: [Option<Place>; 2],
        closed: bool,
        options: TourOptions,
    ) -> Result<Report> {
        let mut ends = from.as_ref().map_or_else(Ends::free, |from| Ends::free().starting_at(from.point));
        match (&to, closed) {
            (Some(_), true) => {
                return Err(Error::invalid("a tour cannot both return to its start and end elsewhere"));
            }
            (Some(to), false) => ends = ends.ending_at(to.point),
            (None, true) => ends = ends.returning(),
            (None, false) => {}
        }
        let tour = match self.planner().tour(&Place::points(targets), ends, options)? {
            Ok(tour) => tour,
            Err(no_way) => return Ok(Err(self.reason(no_way, targets.iter().chain(&from).chain(&to)))),
        };
        let visits =
            (1..).zip(tour.order().iter().zip(tour.arrivals())).map(|(number, (&target, &after_legs))| {
                Stop { place: targets[target].clone(), role: Role::Target(number), after_legs }
            });
        let start = from.map(|place| Stop { place, role: Role::Start, after_legs: 0 });
        let mut stops: Vec<_> = start.into_iter().chain(visits).collect();
        let goal = if closed { stops.first().map(|first| first.place.clone()) } else { to };
        stops.extend(goal.map(|place| Stop { place, role: Role::Goal, after_legs: tour.legs().len() }));
        let order = Some(tour.order().iter().map(|&target| targets[target].row).collect());
        let figures = Plan::of_cities(&tour);
        Ok(Ok(Plan { order, legs: tour.into_legs(), stops, ..figures }))
    }

    fn reason<'a>(&self, no_way: Unreachable, places: impl Iterator<Item = &'a Place> + Clone) -> String {
        let [from, to] = [no_way.from(), no_way.to()].map(|point| {
            let named = places.clone().find(|place| place.point == point && !place.name.is_empty());
            self.label(point, named.map(|place| place.name.as_str()))
        });
        let back = if no_way.is_mutual() { ", nor the other way round" } else { "" };
        format!("{to} cannot be reached from {from}{back}: {}, and no teleports lead there", no_way.barrier())
    }
}
