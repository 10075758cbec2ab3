use std::time::{Duration, Instant};

use super::answer::Tour;
use super::no_tour::{NoTour, undecided};
use super::options::TourOptions;
use super::rules::{TourRules, check_order};
use crate::error::Error;
use crate::geometry::Point;
use crate::limits::{self, check_cost};
use crate::order::ruled::{self, Course, Failure, Hint, Obstacle, Travel, Visit};
use crate::order::{Lengths, Precedence, Table};
use crate::route::Legs;

/// Your own costs between targets, in place of a world's. A tour visits each target just once.
///
/// ```
/// use gridhop::{GivenCosts, Point, TourOptions, TourRules};
///
/// let costs = vec![0.0, 1.0, 4.0, 9.0, 0.0, 1.0, f64::INFINITY, 2.0, 0.0];
/// let given = GivenCosts::new(&[Point::default(); 3], costs)?.starting_at(0);
/// let tour = given.tour(TourRules::new().after([1], [2]), TourOptions::new())??;
/// assert_eq!((tour.order(), tour.cost()), (&[0, 2, 1][..], 6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GivenCosts {
    targets: Vec<Point>,
    costs: Table,
    start: Option<usize>,
    end: Option<usize>,
    closed: bool,
}

impl GivenCosts {
    /// `costs[from * targets.len() + to]` is infinite where there is no way. The costs need not be symmetric, and
    /// the diagonal is ignored. The points only label the legs.
    ///
    /// # Errors
    /// If there are more targets than [`limits::TARGETS`], if the number of costs is not their number squared, or
    /// if a finite cost is negative or past [`limits::COST`].
    pub fn new(targets: &[Point], mut costs: Vec<f64>) -> Result<Self, Error> {
        let (count, limit) = (targets.len(), limits::TARGETS);
        if count > limit {
            return Err(Error::limit(format_args!(
                "{count} targets are past the limit of {limit} for given costs"
            )));
        }
        if costs.len() != count * count {
            return Err(Error::invalid(format_args!(
                "{count} targets need {} costs, not {}",
                count * count,
                costs.len()
            )));
        }
        costs.iter_mut().step_by(count + 1).for_each(|cost| *cost = 0.0);
        for cost in costs.iter_mut().filter(|cost| **cost != f64::INFINITY) {
            *cost = check_cost(*cost)?;
        }
        Ok(Self {
            targets: targets.to_vec(),
            costs: Table::as_given(count, costs),
            start: None,
            end: None,
            closed: false,
        })
    }

    /// The tour starts with this target, and not with whichever is best.
    #[must_use]
    pub fn starting_at(self, target: usize) -> Self {
        Self { start: Some(target), ..self }
    }

    /// It ends with this target. If that is also its start, it returns there. This undoes [`returning`](Self::returning).
    #[must_use]
    pub fn ending_at(self, target: usize) -> Self {
        Self { end: Some(target), closed: false, ..self }
    }

    /// It returns to its first target, which [`Tour::order`] does not repeat. This undoes [`ending_at`](Self::ending_at).
    #[must_use]
    pub fn returning(self) -> Self {
        Self { end: None, closed: true, ..self }
    }

    /// As [`Planner::tour_with_rules`](crate::Planner::tour_with_rules). The legs are [given](crate::LegKind::Given) ones and stays.
    /// There is nothing to unlock, so that rule has no effect.
    ///
    /// # Errors
    /// Also if the start or the end is no target, or if the rules put another target before the start or after the end.
    pub fn tour(
        &self,
        rules: &TourRules,
        mut options: TourOptions<'_>,
    ) -> Result<Result<Tour, NoTour>, Error> {
        let (effort, count) = (options.effort(Instant::now(), Duration::ZERO), self.targets.len());
        rules.check(count, None)?;
        let precedence = rules.precedence(count);
        check_order(&precedence)?;
        let closed = self.closed || self.start.is_some() && self.start == self.end;
        let end = self.end.filter(|_| !closed);
        self.check_ends(end, &precedence)?;

        // The start and the end are targets, so they are no visits of the course.
        let inner: Vec<_> = (0..count).filter(|&target| ![self.start, end].contains(&Some(target))).collect();
        let outer = [self.start, if closed { self.start } else { end }].map(|end| end.unwrap_or(count));
        let visit_of = |target: u32| inner.binary_search(&(target as usize)).ok().map(|visit| visit as u32);
        let course = Course {
            travel: Travel::new(&self.costs, count, Vec::new(), Vec::new()),
            visits: inner.iter().chain(&outer).map(|&site| Visit::at(site as u32)).collect(),
            required: inner.len(),
            precedence: precedence.renamed(inner.len() + 2, visit_of),
            is_loop: closed && self.start.is_none(),
            is_whole: self.costs.is_whole(),
            per_cost: 1.0,
        };
        let reporter = &mut options.batch.reporter;
        reporter.stays = rules.total_stay();
        let solution = match ruled::solve(&course, |_| Hint::default(), effort, reporter) {
            Ok(solution) => solution,
            Err(Failure::Undecided) => return Err(undecided(reporter)),
            Err(Failure::Impossible(Obstacle::NoWay { from, to, mutual: false })) => {
                let [from, to] = [from, to].map(|visit| course.visits[visit].entry as usize);
                // The way back to the first target is no rule's doing.
                let is_later = to < count && !course.is_loop && Some(to) != self.start;
                return Ok(Err(if is_later { NoTour::NoWayOn { from, to } } else { NoTour::NoOrder }));
            }
            Err(Failure::Impossible(_)) => return Ok(Err(NoTour::NoOrder)),
        };
        let visited = solution.order.iter().filter_map(|passage| inner.get(passage.visit()).copied());
        let order: Vec<_> = self.start.into_iter().chain(visited).chain(end).collect();
        let (legs, arrivals) = self.follow(&order, closed, rules);
        let mut tour = Tour::new(order, legs.cost(), rules.total_stay(), &solution)?;
        (tour.legs, tour.arrivals) = (legs, arrivals);
        Ok(Ok(tour))
    }

    fn check_ends(&self, end: Option<usize>, precedence: &Precedence) -> Result<(), Error> {
        let ends = [
            (self.start, "start", &precedence.behind, "before"),
            (end, "end", &precedence.ahead_of, "after"),
        ];
        for (target, verb, gates, side) in ends {
            let Some(target) = target else { continue };
            let reason = match gates.get(target) {
                None => format!("there are only {}", gates.len()),
                Some(gates) if !gates.is_empty() => format!("the rules put another {side} it"),
                Some(_) => continue,
            };
            return Err(Error::invalid(format_args!(
                "the tour cannot {verb} with target {target}: {reason}"
            )));
        }
        Ok(())
    }

    /// The legs, and for each target in `order` how many are done when its visit begins.
    fn follow(&self, order: &[usize], closed: bool, rules: &TourRules) -> (Legs, Vec<usize>) {
        let (mut legs, mut arrivals) = (Legs::default(), Vec::new());
        for (place, &target) in order.iter().enumerate() {
            arrivals.push(legs.len());
            if rules.stay_at(target) > 0.0 {
                legs.add_stay([self.targets[target]; 2], rules.stay_at(target), target);
            }
            if let Some(&next) = order.get(place + 1).or(order.first().filter(|_| closed && place > 0)) {
                legs.add_given([self.targets[target], self.targets[next]], self.costs.length(target, next));
            }
        }
        (legs, arrivals)
    }
}

impl std::fmt::Debug for GivenCosts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "GivenCosts({})", self.targets.len())
    }
}
