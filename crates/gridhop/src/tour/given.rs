use std::time::Duration;

use web_time::Instant;

use super::answer::Tour;
use super::cities::Cities;
use super::costs::Costs;
use super::excess::explained;
use super::no_tour::{NoTour, undecided};
use super::options::TourOptions;
use super::rules::{TourRules, check_order, check_ruled_count};
use super::selection::{Part, Selection, clash_error};
use crate::drafts::Drafts;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits::{self, check_cost};
use crate::order::ruled::{self, Course, Failure, Hint, Obstacle, Passage, Travel, Visit};
use crate::order::{Effort, Precedence, Solution, Table, are_whole};
use crate::progress::Reporter;
use crate::route::Legs;

/// Your own costs between targets, in place of a world's. A tour passes no target twice.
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
    costs: Costs,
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
            costs: Costs::Table(Table::as_given(count, costs)),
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
    /// There is nothing to unlock, so that rule has no effect. The start and the end are visited, and count, whatever
    /// else is chosen.
    ///
    /// # Errors
    /// Also if the start or the end is no target, or if the rules put another target before the start or after the end.
    pub fn tour(
        &self,
        rules: &TourRules,
        mut options: TourOptions<'_>,
    ) -> Result<Result<Tour, NoTour>, Error> {
        let (effort, count) = (options.effort(Instant::now(), Duration::ZERO), self.targets.len());
        check_ruled_count(count)?;
        rules.check(count, None)?;
        let precedence = rules.precedence(count);
        check_order(&precedence)?;
        explained(rules, options.drafts, |rules, drafts| {
            let parts = self.parts_by_ends(rules, &precedence)?;
            let selection = Selection::new(rules, &precedence, parts).map_err(clash_error)?;
            self.search(rules, &precedence, &selection, effort, &mut options.batch.reporter, drafts)
        })
    }

    fn is_closed(&self) -> bool {
        self.closed || self.start.is_some() && self.start == self.end
    }

    /// The last target, unless that is the first.
    fn other_end(&self) -> Option<usize> {
        self.end.filter(|_| !self.is_closed())
    }

    /// The start and the end are required, and nothing is visited that would have to lie beyond them.
    fn parts_by_ends(&self, rules: &TourRules, precedence: &Precedence) -> Result<Vec<(usize, Part)>, Error> {
        let ends = [
            (self.start, "start", &precedence.behind, "before"),
            (self.other_end(), "end", &precedence.ahead_of, "after"),
        ];
        let mut parts = Vec::new();
        for (side, (target, verb, gates, beyond)) in ends.into_iter().enumerate() {
            let Some(target) = target else { continue };
            let refusal = |reason: String| {
                Error::invalid(format_args!("the tour cannot {verb} with target {target}: {reason}"))
            };
            let gates =
                gates.get(target).ok_or_else(|| refusal(format!("there are only {}", gates.len())))?;
            if !gates.is_empty() && !rules.may_leave_out() {
                return Err(refusal(format!("the rules put another {beyond} it")));
            }
            parts.push((target, Part::Required));
            for gate in gates.iter().map(|&gate| &precedence.gates[gate as usize]) {
                let others = [&gate.earlier, &gate.later][side].iter().map(|&other| other as usize);
                parts.extend(
                    others.map(|other| (other, Part::Barred([other.min(target), other.max(target)]))),
                );
            }
        }
        Ok(parts)
    }

    fn search(
        &self,
        rules: &TourRules,
        precedence: &Precedence,
        selection: &Selection,
        effort: Effort,
        reporter: &mut Reporter,
        mut drafts: Drafts<Tour>,
    ) -> Result<Result<Tour, NoTour>, Error> {
        let (count, closed, end) = (self.targets.len(), self.is_closed(), self.other_end());
        // The start and the end are targets, and serve as those of the course.
        let inner_with = |part: Part| {
            (0..count).filter(move |&target| {
                selection.parts[target] == part && ![self.start, end].contains(&Some(target))
            })
        };
        let inner: Vec<_> = inner_with(Part::Required).chain(inner_with(Part::Optional)).collect();
        let outer = [self.start, if closed { self.start } else { end }].map(|end| end.unwrap_or(count));
        let mut visit_of = vec![None; count];
        for (visit, target) in (0..).zip(inner.iter().copied().map(Some).chain([self.start, end])) {
            target.into_iter().for_each(|target| visit_of[target] = Some(visit));
        }
        let visits = inner.len() + 2;
        let choice = selection.choice(visits, |target| visit_of[target], 1.0);
        let stays = selection.fixed_stays();
        reporter.stays = stays;
        let inner_visit_of =
            |target: u32| visit_of[target as usize].filter(|&visit| (visit as usize) < inner.len());
        let course = Course {
            travel: Travel::new(self.costs.ways(), count, Vec::new(), Vec::new()),
            visits: inner.iter().chain(&outer).map(|&site| Visit::at(site as u32)).collect(),
            required: inner_with(Part::Required).count(),
            targets: inner.len(),
            precedence: precedence.renamed(visits, inner_visit_of),
            is_loop: closed && self.start.is_none(),
            is_whole: self.costs.are_whole() && choice.iter().all(|choice| are_whole(&choice.stays)),
            choice,
            per_cost: 1.0,
        };
        let vague = selection.vague_reason();
        let tour_of = |solution: Solution<Passage>| {
            let visited = solution.order.iter().filter_map(|passage| inner.get(passage.visit()).copied());
            let order: Vec<_> = self.start.into_iter().chain(visited).chain(end).collect();
            let (legs, arrivals) = self.follow(&order, closed, rules);
            let mut tour = Tour::new(order, legs.cost(), stays, &solution)?;
            (tour.legs, tour.arrivals) = (legs, arrivals);
            Ok::<_, Error>(tour.scored(rules, &selection.points(), &solution))
        };
        let drafts = drafts.made_from(|solution| tour_of(solution).ok());
        let solution = match ruled::solve(&course, |_| Hint::default(), effort, reporter, drafts) {
            Ok(solution) => solution,
            Err(Failure::Undecided) => return Err(undecided(reporter)),
            Err(Failure::Impossible(Obstacle::NoWay { from, to, mutual: false })) => {
                let [from, to] = [from, to].map(|visit| course.visits[visit].entry as usize);
                // The way back to the first target is no rule's doing.
                let is_later = to < count && !course.is_loop && Some(to) != self.start;
                return Ok(Err(if is_later { NoTour::NoWayOn { from, to } } else { vague }));
            }
            Err(Failure::Impossible(_)) => return Ok(Err(vague)),
        };
        tour_of(solution).map(Ok)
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
                let cost = self.costs.ways().way(target, next);
                legs.add_given([self.targets[target], self.targets[next]], cost);
            }
        }
        (legs, arrivals)
    }
}

/// The costs between cities, for a tour with rules. It needs no table where they need none, and its ends are free.
impl From<Cities> for GivenCosts {
    fn from(Cities(costs): Cities) -> Self {
        Self { targets: vec![Point::default(); costs.sites()], costs, start: None, end: None, closed: false }
    }
}

impl std::fmt::Debug for GivenCosts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "GivenCosts({})", self.targets.len())
    }
}
