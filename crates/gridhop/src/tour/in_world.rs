//! Tours in a world: from points to a problem about costs, and from its solution back to legs.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::plane::{Measure, Plane};
use super::problem::{Problem, Source};
use crate::{
    Answer, BatchOptions, Ends, Error, Legs, Planner, Point, TeleportKind, Tour, TourOptions, Unreachable,
    limits,
};

impl Planner {
    /// The best order in which to visit every target that can be found within the limits of
    /// `options`, with a proven lower bound. It returns as soon as it has a proof.
    ///
    /// Passing a point again is allowed. Where there are links, stations or maps, it first
    /// computes the [`matrix`](Self::matrix) of the targets, at 8 bytes an entry; otherwise memory
    /// grows in step with their number.
    ///
    /// # Errors
    /// Also if there are more targets than [`limits::TARGETS`]; or, in a world without links,
    /// stations or maps, than [`limits::OPEN_TARGETS`].
    ///
    /// ```
    /// use gridhop::{Ends, Moves, Planner, Point, TourOptions, World};
    ///
    /// let planner = Planner::new(World::builder(Moves::Diagonal).build()?);
    /// let targets = [Point::new(2, 3), Point::new(3, 2)];
    /// let tour = planner.tour(&targets, Ends::free().starting_at((1, 0)), TourOptions::new())??;
    /// assert_eq!((tour.cost(), tour.order(), tour.is_optimal()), (3.0, &[1, 0][..], true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tour(
        &self,
        targets: &[Point],
        ends: Ends,
        mut options: TourOptions<'_>,
    ) -> Result<Answer<Tour>, Error> {
        let began = Instant::now();
        let world = self.world();
        let is_open = world.maps().len() == 0
            && world.teleports().all(|teleport| teleport.kind() == TeleportKind::Waypoint);
        let (limit, place) = if is_open {
            (limits::OPEN_TARGETS, "")
        } else {
            (limits::TARGETS, " in a world with links, stations or maps")
        };
        if targets.len() > limit {
            return Err(Error::limit(format_args!(
                "{} targets are past the limit of {limit}{place}",
                targets.len()
            )));
        }
        self.check_all(targets.iter().chain(&ends.start).chain(&ends.end))?;

        let groups = group_by_point(targets);
        let mut sites: Vec<Point> = groups.iter().map(|group| targets[group[0]]).collect();
        let mut add = |point: Point| {
            sites.push(point);
            sites.len() - 1
        };
        let (start, end) = (ends.start.map(&mut add), ends.end.map(&mut add));
        // A loop may as well start at any one target.
        let looped = groups.len().checked_sub(1).filter(|_| ends.closed && start.is_none());
        let start = start.or(looped);
        let source = self.source(&sites, is_open, &mut options.batch)?;
        let problem = Problem {
            source: &source,
            targets: looped.unwrap_or(groups.len()),
            start,
            end: if ends.closed { start } else { end },
            unit: 1.0 / world.speed(),
        };
        let deadline = options
            .time_limit
            .and_then(|limit| began.checked_add(limit.saturating_sub(self.time_for_legs(&sites))));
        let solution = match problem.solve(deadline, &mut options)? {
            Ok(solution) => solution,
            Err(no_way) => {
                return Ok(Err(Unreachable::new(world, sites[no_way.from], sites[no_way.to], no_way.mutual)));
            }
        };

        let mut visits = solution.order.clone();
        if let Some(last) = looped {
            visits.push(last);
            let first = visits.iter().position(|&site| site == 0).expect("every site is visited");
            visits.rotate_left(first);
        }
        let order: Vec<usize> = visits.iter().flat_map(|&site| groups[site].iter().copied()).collect();
        let (mut worker, mut legs, mut arrivals) =
            (self.worker(), Legs::default(), Vec::with_capacity(order.len()));
        let first = ends.start.or(order.first().map(|&target| targets[target]));
        let mut here = first;
        for stop in
            order.iter().map(|&target| targets[target]).chain(if ends.closed { first } else { ends.end })
        {
            if let Some(from) = here.replace(stop).filter(|&from| from != stop) {
                worker.add_legs(from, &[stop], &mut legs).expect("the order has a finite cost");
            }
            arrivals.push(legs.len());
        }
        arrivals.truncate(order.len());
        let mut tour = Tour::new(order, legs.cost(), &solution, problem.unit)?;
        (tour.legs, tour.arrivals) = (legs, arrivals);
        Ok(Ok(tour))
    }

    fn source(&self, sites: &[Point], is_open: bool, options: &mut BatchOptions) -> Result<Source, Error> {
        let (world, moves) = (self.world(), self.world().moves());
        let has_waypoints = world.teleports().len() > 0;
        if !is_open {
            return Ok(Source::Table { size: sites.len(), lengths: self.lengths(sites, sites, options)? });
        }
        let from_anywhere = || {
            // From a layer that nothing is on, only the waypoints lead anywhere.
            let in_use: std::collections::HashSet<_> = sites
                .iter()
                .copied()
                .chain(world.teleports().map(|waypoint| waypoint.exit()))
                .map(|point| point.layer())
                .collect();
            let nowhere =
                (0..).find(|layer| !in_use.contains(layer)).expect("there are more layers than points");
            self.lengths(&[Point::default().on_layer(nowhere)], sites, options)
        };
        Ok(Source::Plane(Plane {
            points: sites.iter().map(|&site| moves.project(site)).collect(),
            zones: sites.iter().map(|&site| moves.zone(site)).collect(),
            measure: Measure::Walk(moves.norm()),
            waypoints: has_waypoints.then(from_anywhere).transpose()?,
        }))
    }

    /// About how long it will take to find the legs, judging by a few queries.
    fn time_for_legs(&self, sites: &[Point]) -> Duration {
        const SAMPLES: u32 = 8;
        let began = Instant::now();
        if sites.len() < 100 {
            return Duration::ZERO;
        }
        let mut worker = self.worker();
        for pair in sites.chunks_exact(sites.len() / SAMPLES as usize) {
            worker.length(pair[0], pair[1]);
        }
        // A tour's legs are far shorter than those between any two sites.
        began.elapsed() / (4 * SAMPLES) * sites.len() as u32
    }
}

/// The targets' indices, one list for each distinct point, in order of first appearance.
/// Costs obey the triangle inequality, so targets on one point are best visited together.
fn group_by_point(targets: &[Point]) -> Vec<Vec<usize>> {
    let (mut groups, mut group_of) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, target) in targets.iter().enumerate() {
        let group = *group_of.entry((target.xy().map(f64::to_bits), target.layer())).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(index);
    }
    groups
}
