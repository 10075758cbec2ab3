//! Answers with the names put back, in the one form that every writer takes.

use gridhop::{Ends, Leg, Legs, Planner, Point, Tour, TourOptions, Unreachable, World};

use crate::names::one_line;
use crate::{Listener, Place, Result, Scene, TeleportNote, fault};

/// A plan, or in words why there is none.
pub type Report = std::result::Result<Plan, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Start,
    /// Counted from 1, in the order of the visits.
    Target(usize),
    Goal,
}

#[derive(Clone, Debug)]
pub struct Stop {
    pub place: Place,
    pub role: Role,
    /// How many legs lie behind the walker on getting here.
    pub after_legs: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub cost: f64,
    pub lower_bound: f64,
    pub optimal: bool,
    /// Whether the time limit was up before there was a first order.
    overran: bool,
    /// For a tour, the targets' rows.
    pub order: Option<Vec<usize>>,
    /// For a route to the nearest of several, the row that won.
    pub target: Option<usize>,
    pub legs: Legs,
    /// In order. A tour of TSPLIB cities has neither these nor legs.
    pub stops: Vec<Stop>,
}

/// A leg with everything that is said about it.
pub struct Step<'a> {
    pub leg: Leg<'a>,
    /// Of its two ends.
    pub names: [Option<&'a str>; 2],
    pub teleport: Option<TeleportNote<'a>>,
    pub total: f64,
    pub reached: &'a [Stop],
}

impl Scene {
    pub fn route(&self, from: Place, to: Place) -> Result<Report> {
        Ok(self.nearest(from, &[to])?.map(|plan| Plan { target: None, ..plan }))
    }

    pub fn nearest(&self, from: Place, goals: &[Place]) -> Result<Report> {
        if goals.is_empty() {
            return Err(fault!(
                "there are no rows to choose the nearest from, or --only and --skip leave none"
            ));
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
                return Err(fault!("a tour cannot both return to its start and end elsewhere"));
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

    /// `Name (x,y)`, or just `x,y`.
    pub(crate) fn label(&self, point: Point, name: Option<&str>) -> String {
        name.map_or_else(|| self.typed(point), |name| format!("{} ({})", one_line(name), self.typed(point)))
    }
}

impl Place {
    pub fn points(places: &[Self]) -> Vec<Point> {
        places.iter().map(|place| place.point).collect()
    }

    pub fn given_name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }
}

impl Plan {
    pub fn of_cities(tour: &Tour) -> Self {
        Self {
            cost: tour.cost(),
            lower_bound: tour.lower_bound(),
            optimal: tour.is_optimal(),
            overran: tour.overran_time_limit(),
            order: Some(tour.order().to_vec()),
            ..Self::default()
        }
    }

    pub fn warn_if_late(&self, listener: &dyn Listener) {
        if self.overran {
            listener.warn(
                "the time limit was up before there was a first order, so the run went on until it had one",
            );
        }
    }

    pub fn status(&self) -> &'static str {
        if self.optimal { "optimal" } else { "feasible" }
    }

    /// The stops at which the walker is once `legs` legs are done.
    pub fn stops_after(&self, legs: usize) -> &[Stop] {
        let end_of = |count: usize| self.stops.partition_point(|stop| stop.after_legs < count);
        &self.stops[end_of(legs)..end_of(legs + 1)]
    }

    pub fn steps<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Step<'a>> + Clone {
        let name_of = move |stops: &'a [Stop], point: Point| {
            stops.iter().find_map(|stop| stop.place.given_name()).or_else(|| scene.name_at(point))
        };
        let start_name = self.legs.get(0).and_then(|leg| name_of(self.stops_after(0), leg.from()));
        (1..).zip(self.legs.iter()).scan((0.0, start_name), move |(total, here), (done, leg)| {
            let (reached, teleport) =
                (self.stops_after(done), leg.teleport().map(|number| scene.teleport(number)));
            let arrival = teleport.filter(|note| note.kind != "link").and_then(|note| note.name);
            let there = name_of(reached, leg.to()).or(arrival);
            *total += leg.cost();
            Some(Step {
                leg,
                names: [std::mem::replace(here, there), there],
                teleport,
                total: *total,
                reached,
            })
        })
    }

    /// What visiting the same stops in the same order costs without teleports, if that is possible.
    pub fn cost_on_foot(&self, world: &World) -> Option<f64> {
        let mut builder = World::builder(world.moves());
        builder.speed(world.speed()).ok()?.cut_corners(world.cuts_corners());
        let layer = self.stops.first()?.place.point.layer();
        if let Some(map) = world.map(layer) {
            builder.map(layer, map.clone()).ok()?;
        }
        let planner = Planner::new(builder.build().ok()?);
        self.stops
            .windows(2)
            .map(|pair| planner.cost(pair[0].place.point, pair[1].place.point).ok().flatten())
            .sum()
    }
}
