//! Answers with the names put back, in the one form that every writer takes.

use std::collections::{BTreeMap, BTreeSet};

use gridhop::{Cell, Leg, LegKind, Legs, Planner, Point, TeleportKind, Tour, World};

use super::catalogue::TeleportNote;
use super::model::Scene;
use super::places::Place;
use super::stored_world::{add_map_of, builder_with_moves_of};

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
    /// Where the walker is when the visit is over.
    pub exit: Point,
    /// Whether the visit began at its other end, so that it ends on its row's place.
    pub is_backwards: bool,
}

impl Stop {
    pub(super) fn new(place: Place, role: Role, after_legs: usize) -> Self {
        Self { exit: place.point, place, role, after_legs, is_backwards: false }
    }
}

/// The moment at which a waypoint or a station is unlocked.
#[derive(Clone, Copy, Debug)]
pub struct Unlocking {
    pub teleport: usize,
    pub point: Point,
    pub after_legs: usize,
    /// Whether the tour goes out of its way only for this.
    pub is_detour: bool,
}

/// What a tour gets for its budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    pub total: f64,
    /// No tour within the budget scores more.
    pub bound: f64,
}

/// Why a route ends only as close to its goal as it can.
#[derive(Clone, Debug)]
pub(crate) struct Shortfall {
    pub goal: Place,
    pub reason: String,
}

/// What a page needs to carry a run's ticks from one plan to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checklist {
    /// The targets that `--skip` took out, with the others of their groups.
    pub done: Vec<Place>,
    /// The lines of `--skip`.
    pub lines: Vec<String>,
    /// By their rows, for visits that may be done either way. A line may name those by either end.
    pub other_ends: BTreeMap<usize, Point>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub cost: f64,
    /// Under a budget there is a `score` in its place.
    pub lower_bound: Option<f64>,
    pub(crate) score: Option<Score>,
    pub optimal: bool,
    /// For TSPLIB's cities, whether the order ends with its last, where others return to their first.
    pub(crate) is_open: bool,
    /// For TSPLIB's cities, whether only some are visited.
    pub(crate) is_choice: bool,
    /// For a tour, the targets' rows.
    pub order: Option<Vec<usize>>,
    /// For a tour that chooses among its targets, those that it does not visit.
    pub(crate) left_out: Option<Vec<Place>>,
    /// For a route to the nearest of several, the row that won.
    pub target: Option<usize>,
    pub legs: Legs,
    /// In order. A tour of TSPLIB cities has neither these nor legs.
    pub stops: Vec<Stop>,
    /// In order, for a tour under that rule.
    pub(crate) unlocks: Option<Vec<Unlocking>>,
    pub(crate) checklist: Checklist,
    /// For a partial route, whose last stop is where it ends.
    pub(crate) shortfall: Option<Shortfall>,
    /// The cells that counted as walls for its question.
    pub(crate) blocked: Vec<Cell>,
    /// How often its scene had changed.
    pub(crate) after_changes: u64,
}

/// A leg with everything that is said about it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub leg: Leg<'a>,
    /// Of its two ends.
    pub names: [Option<&'a str>; 2],
    pub teleport: Option<TeleportNote<'a>>,
    pub total: f64,
    pub reached: &'a [Stop],
    pub unlocked: &'a [Unlocking],
    /// For a stay, whose it is.
    pub visited: Option<&'a Stop>,
}

impl Plan {
    /// Its figures and its order.
    pub(super) fn of_tour(tour: &Tour) -> Self {
        let score = tour.score().zip(tour.score_bound()).map(|(total, bound)| Score { total, bound });
        Self {
            cost: tour.cost(),
            lower_bound: score.is_none().then(|| tour.lower_bound()),
            score,
            optimal: tour.is_optimal(),
            order: Some(tour.order().to_vec()),
            ..Self::default()
        }
    }

    /// From 0 to 1, how near the bound has come to the cost, or the score to its bound.
    pub fn certainty(&self) -> Option<f64> {
        let of_cost = self.lower_bound.map(|bound| bound / self.cost);
        self.score.map(|score| score.total / score.bound).or(of_cost).filter(|share| share.is_finite())
    }

    pub(crate) fn status(&self) -> &'static str {
        match (&self.shortfall, self.optimal) {
            (Some(_), _) => "partial",
            (None, true) => "optimal",
            (None, false) => "feasible",
        }
    }

    pub(crate) fn left_out(&self) -> &[Place] {
        self.left_out.as_deref().unwrap_or_default()
    }

    /// The stops at which the walker is once `legs` legs are done.
    pub(crate) fn stops_after(&self, legs: usize) -> &[Stop] {
        let end_of = |count: usize| self.stops.partition_point(|stop| stop.after_legs < count);
        &self.stops[end_of(legs)..end_of(legs + 1)]
    }

    /// Likewise, what is unlocked there.
    pub(crate) fn unlocks_after(&self, legs: usize) -> &[Unlocking] {
        let unlocks = self.unlocks.as_deref().unwrap_or_default();
        let end_of = |count: usize| unlocks.partition_point(|unlock| unlock.after_legs < count);
        &unlocks[end_of(legs)..end_of(legs + 1)]
    }

    /// The scene's, with the locked waypoints and stations if they could be unlocked.
    pub(crate) fn world<'a>(&self, scene: &'a Scene) -> &'a World {
        let whole = self.unlocks.as_ref().and_then(|_| scene.locks.added_to(scene.planner()).ok());
        whole.unwrap_or(scene.planner()).world()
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
            // A stay ends a visit, so no later one can begin before it is done.
            let visited = (leg.kind() == LegKind::Stay).then(|| self.stops_after(done - 1).last()).flatten();
            let own_name = visited.and_then(|stop| stop.place.given_name());
            *here = own_name.or(*here);
            let unlocked = self.unlocks_after(done);
            let there = (here.filter(|_| visited.is_some() && leg.from() == leg.to()))
                .or_else(|| name_of(reached, leg.to()))
                .or(arrival)
                .or_else(|| unlocked.iter().find_map(|unlock| scene.teleport(unlock.teleport).name));
            *total += leg.cost();
            Some(Step {
                leg,
                names: [std::mem::replace(here, there), there],
                teleport,
                total: *total,
                reached,
                unlocked,
                visited,
            })
        })
    }

    /// Whether [`cost_on_foot`](Self::cost_on_foot) can be told, and in time. A short route by a teleport must not
    /// wait for a walk across a huge map, while a tour has searched its maps many times already.
    pub(crate) fn compares_with_walking(&self, scene: &Scene) -> bool {
        const MOST_CELLS: u64 = 1 << 20;
        let layers: BTreeSet<_> = self.stops.iter().map(|stop| stop.place.point.layer()).collect();
        let maps = layers.iter().filter_map(|&layer| scene.world().map(layer));
        let cells: u64 = maps.map(|map| (map.width() * map.height()) as u64).sum();
        self.after_changes == scene.changes
            && (self.order.is_some() || layers.len() > 1 || cells <= MOST_CELLS)
    }

    /// What visiting the same stops in the same order costs without teleports, if that is possible.
    pub(crate) fn cost_on_foot(&self, world: &World) -> Option<f64> {
        let walks = self.stops.windows(2).map(|pair| (pair[0].exit, pair[1].place.point));
        let layers = walks.clone().map(|(from, to)| (from.layer() == to.layer()).then_some(to.layer()));
        let (layers, mut builder) =
            (layers.collect::<Option<BTreeSet<_>>>()?, builder_with_moves_of(world).ok()?);
        for &layer in &layers {
            match world.map(layer) {
                Some(map) => add_map_of(world, &mut builder, (layer, map)).ok()?,
                None => builder.open_layer(layer).map(drop).ok()?,
            }
        }
        let planner = Planner::new(builder.build().ok()?);
        let blocked: Vec<_> =
            self.blocked.iter().copied().filter(|cell| layers.contains(&cell.layer())).collect();
        let query = planner.query().blocking(&blocked);
        let stays = self.legs.iter().filter(|leg| leg.kind() == LegKind::Stay).map(|leg| Some(leg.cost()));
        walks.map(|(from, to)| query.cost(from, to).ok().flatten()).chain(stays).sum()
    }
}
