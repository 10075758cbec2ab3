//! Answers with the names put back, in the one form that every writer takes.

use gridhop::{Leg, Legs, Planner, Point, TeleportKind, Tour, World};

use super::catalogue::TeleportNote;
use super::model::Scene;
use super::places::Place;
use crate::host::Listener;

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
    pub(super) overran: bool,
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
            let words =
                "the time limit was up before there was a first order, so the run went on until it had one";
            listener.warn(&words.into());
        }
    }

    pub(crate) fn status(&self) -> &'static str {
        if self.optimal { "optimal" } else { "feasible" }
    }

    /// The stops at which the walker is once `legs` legs are done.
    pub(crate) fn stops_after(&self, legs: usize) -> &[Stop] {
        let end_of = |count: usize| self.stops.partition_point(|stop| stop.after_legs < count);
        &self.stops[end_of(legs)..end_of(legs + 1)]
    }

    pub(crate) fn steps<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Step<'a>> + Clone {
        let name_of = move |stops: &'a [Stop], point: Point| {
            stops.iter().find_map(|stop| stop.place.given_name()).or_else(|| scene.name_at(point))
        };
        let start_name = self.legs.get(0).and_then(|leg| name_of(self.stops_after(0), leg.from()));
        (1..).zip(self.legs.iter()).scan((0.0, start_name), move |(total, here), (done, leg)| {
            let (reached, teleport) =
                (self.stops_after(done), leg.teleport().map(|number| scene.teleport(number)));
            let arrival = teleport.filter(|note| note.kind != TeleportKind::Link).and_then(|note| note.name);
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
    pub(crate) fn cost_on_foot(&self, world: &World) -> Option<f64> {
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
