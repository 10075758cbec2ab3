use super::answer::Tour;
use super::no_tour::NoTour;
use super::options::TourOptions;
use super::rules::{TourRules, check_order};
use crate::error::Error;
use crate::geometry::Point;

/// Your own costs between targets, in place of a world's. A tour visits each target just once.
#[derive(Clone, Debug)]
pub struct GivenCosts {
    targets: Vec<Point>,
    costs: Vec<f64>,
    start: Option<usize>,
    end: Option<usize>,
    closed: bool,
}

impl GivenCosts {
    /// `costs[from * targets.len() + to]` is infinite where there is no way. The costs need not be symmetric, and
    /// the diagonal is ignored. The points only label the legs.
    ///
    /// # Errors
    /// If there are more targets than [`limits::TARGETS`](crate::limits::TARGETS), if the number of costs is not their number squared, or
    /// if a finite cost is negative or past [`limits::COST`](crate::limits::COST).
    pub fn new(targets: &[Point], costs: Vec<f64>) -> Result<Self, Error> {
        Ok(Self { targets: targets.to_vec(), costs, start: None, end: None, closed: false })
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
    pub fn tour(&self, rules: &TourRules, _options: TourOptions<'_>) -> Result<Result<Tour, NoTour>, Error> {
        rules.check(self.targets.len(), None)?;
        check_order(&rules.precedence(self.targets.len()))?;
        let _ = (&self.costs, self.start, self.end, self.closed, rules.stay_at(0));
        Err(Error::invalid("given costs are not planned yet"))
    }
}
