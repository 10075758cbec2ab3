//! The four steps of a tour whose rules take a search.

use web_time::Instant;

use super::detours;
use super::locks::Locks;
use super::rides::Rides;
use super::sites::Sites;
use crate::drafts::Drafts;
use crate::error::Error;
use crate::geometry::Point;
use crate::order::ruled::{Course, Failure, Obstacle, Passage};
use crate::order::{Precedence, Solution, are_whole};
use crate::route::{Planner, Unreachable};
use crate::tour::answer::Tour;
use crate::tour::costs::Costs;
use crate::tour::ends::Ends;
use crate::tour::legs::{self, Follower};
use crate::tour::no_tour::{NoTour, undecided};
use crate::tour::options::TourOptions;
use crate::tour::rules::TourRules;
use crate::tour::selection::Selection;
use crate::world::World;

pub(super) struct Question<'a> {
    pub targets: &'a [Point],
    pub ends: Ends,
    pub rules: &'a TourRules,
    /// Between the targets.
    pub precedence: &'a Precedence,
    pub selection: &'a Selection<'a>,
    /// Unless all are open from the start.
    pub locks: Option<&'a Locks>,
}

impl Question<'_> {
    /// Adds to `detours` after how many legs each of them ends. A draft comes with its own.
    pub fn answer(
        &self,
        planner: &Planner,
        began: Instant,
        options: &mut TourOptions,
        detours: &mut Vec<usize>,
        mut drafts: Drafts<(Tour, Vec<usize>)>,
    ) -> Result<Result<Tour, NoTour>, Error> {
        let world = planner.world();
        let mut sites = Sites::of_targets(self.targets, self.rules, self.precedence, self.selection);
        let rides = self.locks.map(|locks| Rides::new(world, locks, self.ends.start, &mut sites));
        let rides = rides.transpose()?.unwrap_or_default();
        // What is locked is left to the course, and the ways are those that are always there.
        let links = self
            .locks
            .map(|_| world.with_links_only())
            .map(|(world, numbers)| (Planner::new(world), numbers));
        let base = links.as_ref().map_or(planner, |links| &links.0);
        Costs::check_sites(base.world(), sites.points.len())?;
        sites.add_ends(self.ends);

        let costs = Costs::between(base, &sites.points, &mut options.batch)?;
        let travel = rides.travel(world, base, costs.ways(), &sites.points);
        let visit_of = |target: usize| sites.visit_of_target[target];
        let choice = self.selection.choice(sites.visits.len(), visit_of, world.units.per_cost);
        let stays = self.selection.fixed_stays();
        options.batch.reporter.stays = stays;
        let course = Course {
            is_whole: costs.are_whole()
                && choice.iter().all(|choice| are_whole(&choice.stays))
                && travel.boarding.iter().all(|ways| are_whole(ways))
                && travel.stops.iter().all(|stop| are_whole(&[stop.fee])),
            travel,
            visits: sites.visits.clone(),
            required: sites.required,
            targets: sites.targets.len(),
            choice,
            precedence: sites.gates(self.precedence),
            is_loop: self.ends.closed && self.ends.start.is_none(),
            per_cost: world.units.per_cost,
        };
        let effort = options.effort(began, legs::time_to_follow(base, &sites.points));
        let follow = |solution: Solution<Passage>| {
            let mut follower = Follower::new(base, self.rules, self.ends);
            follower.stays = stays;
            follower.numbers = links.as_ref().map(|links| &links.1[..]);
            let (order, mut done) = (&solution.order, vec![0]);
            for (stops, &passage) in course.rides_of(order).zip(&order[1..]) {
                stops.into_iter().for_each(|stop| rides.take(world, stop, &mut follower));
                visit(&course, &sites, passage, &mut follower);
                done.push(follower.legs.len());
            }
            let detours = detours::find(&course, order, &sites, &follower.legs, &done);
            Ok::<_, Error>((
                follower.finish(&solution)?.scored(self.rules, &self.selection.points(), &solution),
                detours,
            ))
        };
        let drafts = drafts.made_from(|solution| follow(solution).ok());
        let solution = match costs.order_of(&course, effort, &mut options.batch.reporter, drafts) {
            Ok(solution) => solution,
            Err(Failure::Impossible(obstacle)) => {
                return Ok(Err(
                    blame(world, &course, &sites, &obstacle).unwrap_or_else(|| self.selection.vague_reason())
                ));
            }
            Err(Failure::Undecided) => return Err(undecided(&options.batch.reporter)),
        };
        let (tour, found) = follow(solution)?;
        detours.extend(found);
        Ok(Ok(tour))
    }
}

fn visit(course: &Course, sites: &Sites, passage: Passage, follower: &mut Follower) {
    if passage.visit() != course.end() {
        let ends = course.sites(passage).map(|site| sites.points[site as usize]);
        follower.go_to(&ends[..1]);
        sites
            .targets
            .get(passage.visit())
            .into_iter()
            .flatten()
            .for_each(|&target| follower.visit(target, ends));
    }
}

/// A loop needs a way from each target to each other, so there no rule is to blame.
fn blame(world: &World, course: &Course, sites: &Sites, obstacle: &Obstacle) -> Option<NoTour> {
    let Obstacle::NoWay { from, to, mutual } = *obstacle else { return None };
    let points =
        [sites.visits[from].exit, sites.visits[to].entry].map(|site| sites.points.get(site as usize));
    match (sites.targets.get(from), sites.targets.get(to), points) {
        (Some(earlier), Some(later), _) if !mutual && !course.is_loop => {
            Some(NoTour::NoWayOn { from: earlier[0], to: later[0] })
        }
        (_, _, [Some(&from), Some(&to)]) => {
            Some(NoTour::Unreachable(Unreachable::new(world, from, to, mutual)))
        }
        _ => None,
    }
}
