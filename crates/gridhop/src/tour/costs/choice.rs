//! Which source of costs a world needs.

use std::collections::HashSet;

use super::plane::Plane;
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
            return Ok(Self::Table(Table::new(
                sites.len(),
                planner.lengths(sites, sites, options)?,
                world.units.per_cost,
            )));
        }
        let from_anywhere = || {
            // From a layer that nothing is on, only the waypoints lead anywhere.
            let waypoints = world.teleports().map(|waypoint| waypoint.exit());
            let in_use: HashSet<_> =
                sites.iter().copied().chain(waypoints).map(|point| point.layer()).collect();
            let nowhere =
                (0..).find(|layer| !in_use.contains(layer)).expect("there are more layers than points");
            planner.lengths(&[Point::default().on_layer(nowhere)], sites, options)
        };
        let by_waypoint = (world.teleports().len() > 0).then(from_anywhere).transpose()?;
        Ok(Self::Plane(Plane::on_open_ground(world.moves(), world.units, sites, by_waypoint)))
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
