//! Which source of costs a world needs.

use std::time::Duration;

use web_time::Instant;

use super::plane::Plane;
use super::waypoints::lengths_by_waypoint;
use crate::batch::BatchOptions;
use crate::drafts::Drafts;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits;
use crate::order::ruled::{self, Course, Failure, Hint, Passage, Ways};
use crate::order::{Effort, Lengths, NoWay, Problem, Solution, Table, solve};
use crate::progress::Reporter;
use crate::route::Planner;
use crate::world::{TeleportKind, World};

#[derive(Clone)]
pub(in crate::tour) enum Costs {
    Table(Table),
    Plane(Plane),
}

fn has_only_waypoints(world: &World) -> bool {
    world.maps().len() == 0 && world.teleports().all(|teleport| teleport.kind() == TeleportKind::Waypoint)
}

/// Without links, stations and maps, a way is one walk, or one waypoint and a walk. The waypoints must serve
/// every layer alike.
fn is_a_plane(world: &World) -> bool {
    has_only_waypoints(world)
        && (world.teleports().len() == 0 || world.layers_without_fast_travel().len() == 0)
}

impl Costs {
    /// Refuses more targets than the costs of this world have room for.
    pub fn check_count(world: &World, targets: usize) -> Result<(), Error> {
        let (limit, place) = if is_a_plane(world) {
            (limits::OPEN_TARGETS, "")
        } else if has_only_waypoints(world) {
            (limits::TARGETS, " in a world with waypoints and a layer without fast travel")
        } else {
            (limits::TARGETS, " in a world with links, stations or maps")
        };
        if targets > limit {
            return Err(Error::limit(format_args!("{targets} targets are past the limit of {limit}{place}")));
        }
        Ok(())
    }

    /// Refuses more sites than a course in this world has room for.
    pub fn check_sites(world: &World, sites: usize) -> Result<(), Error> {
        let limit = if is_a_plane(world) { limits::RULED_TARGETS } else { limits::TARGETS };
        if sites > limit {
            return Err(Error::limit(format_args!(
                "the targets, their other ends and the places to unlock lie on {sites} points, which is past \
                 the limit of {limit} for these rules in this world"
            )));
        }
        Ok(())
    }

    pub fn between(planner: &Planner, sites: &[Point], options: &mut BatchOptions) -> Result<Self, Error> {
        let world = planner.world();
        if !is_a_plane(world) {
            return Ok(Self::Table(
                Table::new(sites.len(), planner.lengths(sites, sites, options)?, world.units.per_cost)
                    .of_shortest_ways(),
            ));
        }
        let by_waypoint = (world.teleports().len() > 0)
            .then(|| lengths_by_waypoint(planner, sites, options))
            .transpose()?;
        Ok(Self::Plane(Plane::on_open_ground(world.moves(), world.units, sites, by_waypoint)))
    }

    /// The same, or `None` as soon as it is clear that a table would take too much of the `effort`.
    pub fn in_time(
        planner: &Planner,
        sites: &[Point],
        effort: Effort,
        options: &mut BatchOptions,
    ) -> Result<Option<Self>, Error> {
        /// For fewer, short searches save little.
        const FEWEST_SITES: usize = 100;
        /// What the solver's passes over one entry take, in all.
        const FOR_EACH_ENTRY: Duration = Duration::from_nanos(100);
        if sites.len() >= FEWEST_SITES && !is_a_plane(planner.world()) {
            // Only a table leads to a proof, which is worth nearly any wait where it is likely.
            let share = if sites.len() <= 1000 { 0.9 } else { 0.5 };
            // A run that its work limit ends must not depend on the time, so it has its table if it can have it at all.
            let passes = FOR_EACH_ENTRY * (sites.len() * sites.len()) as u32;
            let fair = |end: Instant| end.checked_sub(passes).unwrap_or_else(Instant::now);
            options.due = if effort.work_limit == u64::MAX {
                effort.share(share).deadline.map(fair)
            } else {
                effort.deadline
            };
        }
        let is_hopeless = options.due.is_some_and(|due| due <= Instant::now());
        let costs = (!is_hopeless).then(|| Self::between(planner, sites, options)).transpose();
        let was_due = options.due.take().is_some();
        costs.or_else(|error| if was_due && !options.reporter.has_stopped() { Ok(None) } else { Err(error) })
    }

    pub fn sites(&self) -> usize {
        match self {
            Self::Table(table) => table.size(),
            Self::Plane(plane) => plane.points.len(),
        }
    }

    pub fn ways(&self) -> &dyn Ways {
        match self {
            Self::Table(table) => table,
            Self::Plane(plane) => plane,
        }
    }

    pub fn are_whole(&self) -> bool {
        match self {
            Self::Table(table) => table.is_whole(),
            Self::Plane(plane) => plane.is_whole(),
        }
    }

    /// The third step, for a course on these [ways](Self::ways).
    pub fn order_of(
        &self,
        course: &Course,
        effort: Effort,
        reporter: &mut Reporter,
        drafts: Drafts<Solution<Passage>>,
    ) -> Result<Solution<Passage>, Failure> {
        let hint = |reporter: &mut Reporter| match self {
            Self::Table(table) => Hint::new(table, course, effort, reporter),
            Self::Plane(plane) => Hint::new(plane, course, effort, reporter),
        };
        ruled::solve(course, hint, effort, reporter, drafts)
    }

    /// The third step: the order of the sites `0..targets`, between those of the start and the end.
    pub fn order(
        &self,
        targets: usize,
        [start, end]: [Option<usize>; 2],
        effort: Effort,
        reporter: &mut Reporter,
        drafts: Drafts<Solution>,
    ) -> Result<Solution, NoWay> {
        match self {
            Self::Table(table) => solve(&Problem::new(table, targets, start, end), effort, reporter, drafts),
            Self::Plane(plane) => solve(&Problem::new(plane, targets, start, end), effort, reporter, drafts),
        }
    }
}
