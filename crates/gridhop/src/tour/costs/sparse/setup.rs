//! Learns enough of a world to put its sites in order.

use std::collections::HashMap;
use std::sync::Mutex;

use super::balls::{ALL_TOLD, Balls, lock};
use super::lengths::{Knowledge, Sparse};
use super::pivots::{FROM, Pivots, TO};
use crate::batch::BatchOptions;
use crate::drafts::Drafts;
use crate::error::Error;
use crate::geometry::Point;
use crate::order::{Effort, Problem, Solution, solve, survey};
use crate::progress::{Progress, Reporter};
use crate::route::{Explorer, Planner};
use crate::tour::costs::plane::Plane;
use crate::tour::costs::waypoints::lengths_by_waypoint;
use crate::world::{TeleportKind, World};

/// With more exits of links and stations, short searches are quicker than a look at each.
pub(super) const MOST_PIVOTS: usize = 200;

/// A first tour needs so many neighbours of each site.
const FIRST_BALL: usize = 7;

/// The order of the sites `0..targets`, between the sites `ends`. Its cost may overstate that of its legs. `None` unless all
/// those can reach each other, and waypoints serve every layer alike.
pub(in crate::tour) fn order_without_a_table(
    planner: &Planner,
    (sites, targets, ends): (&[Point], usize, [Option<usize>; 2]),
    effort: Effort,
    options: &mut BatchOptions,
    drafts: Drafts<Solution>,
) -> Result<Option<Solution>, Error> {
    let world = planner.world();
    let has_waypoints = world.teleports().any(|teleport| teleport.kind() == TeleportKind::Waypoint);
    if has_waypoints && world.layers_without_fast_travel().len() > 0 {
        return Ok(None);
    }
    let by_waypoint = has_waypoints.then(|| lengths_by_waypoint(planner, sites, options)).transpose()?;
    let base = has_waypoints.then(|| Planner::new(world.without_waypoints()));
    let (base, reporter) = (base.as_ref().unwrap_or(planner), &mut options.reporter);
    let Some(mut knowledge) = explore(base, (sites, targets, ends), by_waypoint, MOST_PIVOTS, reporter)?
    else {
        return Ok(None);
    };
    look_farther(&mut knowledge, (targets, ends), effort.share(0.3), reporter);
    let source = Sparse::new(&knowledge);
    Ok(solve(&Problem::new(&source, targets, ends[0], ends[1]), effort, reporter, drafts).ok())
}

/// What a first tour needs, in a world that has no waypoints but those that give `by_waypoint`.
pub(super) fn explore<'a>(
    planner: &'a Planner,
    (sites, targets, [start, end]): (&'a [Point], usize, [Option<usize>; 2]),
    by_waypoint: Option<Vec<f64>>,
    most_pivots: usize,
    reporter: &mut Reporter,
) -> Result<Option<Knowledge<'a>>, Error> {
    let (world, mut explorer) = (planner.world(), Explorer::new(planner, sites));
    let mut column = |pivot: Point, is_inward: bool| {
        let mut lengths = vec![f64::INFINITY; sites.len()];
        explorer
            .ball(pivot, is_inward, usize::MAX, f64::INFINITY)
            .sites
            .into_iter()
            .for_each(|(length, site)| lengths[site as usize] = length);
        lengths
    };
    let by_first = [column(sites[0], true), column(sites[0], false)];
    let farthest = (0..targets).chain(start).map(|site| by_first[TO][site]).fold(0.0, f64::max);
    let mut dearest: Vec<_> = by_first[FROM].iter().map(|length| farthest + length).collect();
    let are_finite = |lengths: &[f64]| (0..targets).chain(end).all(|site| lengths[site].is_finite());
    let is_connected = are_finite(&dearest) && by_first.iter().flatten().all(|length| length.is_finite());
    // A way that is added up otherwise may come out longer, by rounding.
    let is_whole = world.has_whole_costs() && by_waypoint.as_deref().is_none_or(crate::order::are_whole);
    dearest.iter_mut().for_each(|length| *length *= if is_whole { 1.0 } else { 1.0 + 1e-12 });
    dearest
        .iter_mut()
        .zip(by_waypoint.iter().flatten())
        .for_each(|(dearest, &length)| *dearest = dearest.min(length));
    if !are_finite(&dearest) {
        return Ok(None);
    }

    let exits = few_exits(world, most_pivots);
    let mut columns = Vec::new();
    for &exit in exits.iter().flatten() {
        let (mut there, mut onward) = (column(exit, true), Vec::new());
        for (&site, length) in sites.iter().zip(&mut there) {
            // Whoever walks to an exit gains nothing by it.
            *length = if *length < world.open_walk(site, exit) * if is_whole { 1.0 } else { 1.0 - 1e-13 } {
                *length
            } else {
                f64::INFINITY
            };
            onward.push(world.open_walk(exit, site));
        }
        columns.push([there, onward]);
        if reporter.wants_stop(|| Progress::rows(0, 0)) {
            return Err(Error::stopped());
        }
    }
    let is_two_way = is_two_way(world);
    let mut balls = None;
    if exits.is_none() {
        columns.push(by_first);
        let balls = balls.insert(Balls::new(explorer, sites, !is_two_way));
        for site in 0..sites.len() {
            balls.grow(site, FIRST_BALL);
            if reporter.wants_stop(|| Progress::rows(site, sites.len())) {
                return Err(Error::stopped());
            }
        }
    }
    let ways = balls.iter().flat_map(Balls::ways).collect();
    let mut knowledge = Knowledge {
        plane: Plane::on_open_ground(world.moves(), world.units, sites, None),
        is_on_a_map: sites.iter().map(|site| world.map(site.layer()).is_some()).collect(),
        pivots: Pivots::new(sites.len(), &columns),
        balls: balls.map(Mutex::new),
        shortcuts: vec![Vec::new(); sites.len()],
        by_waypoint,
        dearest,
        is_connected,
        is_two_way,
        is_whole,
    };
    knowledge.learn(ways);
    Ok(Some(knowledge))
}

/// Lets the balls grow to what a good tour needs, for as long as the `effort` lasts.
pub(super) fn look_farther(
    knowledge: &mut Knowledge,
    (targets, [start, end]): (usize, [Option<usize>; 2]),
    effort: Effort,
    reporter: &mut Reporter,
) {
    let sites = knowledge.shortcuts.len();
    let Some(balls) = &knowledge.balls else { return };
    let mut may_go_on =
        |done: usize| !effort.is_overdue() && !reporter.wants_stop(|| Progress::rows(done, sites));
    let grown =
        (0..sites).take_while(|&site| may_go_on(site)).map(|site| lock(balls).grow(site, ALL_TOLD)).count();
    let source = Sparse::new(knowledge);
    if grown == sites {
        survey(&Problem::new(&source, targets, start, end), effort, reporter);
    }
    let ways = lock(balls).ways().collect();
    knowledge.learn(ways);
}

/// Every point at which a teleport lets one out, if those are few and there is no map.
fn few_exits(world: &World, most: usize) -> Option<Vec<Point>> {
    let exits = world.usable_teleports().flat_map(|(_, teleport)| {
        [Some(teleport.exit()), teleport.entrance().filter(|_| teleport.is_two_way())].into_iter().flatten()
    });
    Some(exits.take(most + 1).collect())
        .filter(|exits: &Vec<_>| exits.len() <= most && world.maps().len() == 0)
}

/// A step costs what the cell that it enters does, and a ride what its last station does.
fn is_two_way(world: &World) -> bool {
    let mut fees = HashMap::new();
    world.maps().all(|(_, map)| !map.has_costs())
        && world.usable_teleports().all(|(_, teleport)| match teleport.network() {
            Some(network) => *fees.entry(network).or_insert(teleport.cost()) == teleport.cost(),
            None => teleport.is_two_way(),
        })
}
