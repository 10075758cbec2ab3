use std::time::Instant;

use super::plane::{Measure, Plane};
use super::problem::{Problem, Source};
use crate::limits::{check_coordinate, check_cost};
use crate::{Error, Tour, TourOptions, limits};

/// A travelling salesman problem outside any world, as in TSPLIB: one closed tour with each city once.
///
/// ```
/// use gridhop::{Cities, CityMetric, TourOptions};
///
/// let cities = Cities::from_points(&[(0.0, 0.0), (3.0, 4.0), (3.0, 0.0), (0.0, 4.0)], CityMetric::Rounded)?;
/// let tour = cities.tour(TourOptions::new())?;
/// assert!(tour.is_optimal() && tour.cost() == 14.0);
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone)]
pub struct Cities(Source);

/// TSPLIB's ways to make a whole cost of two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CityMetric {
    /// `EUC_2D`: the straight distance, rounded to the nearest.
    Rounded,
    /// `CEIL_2D`: the straight distance, rounded up.
    RoundedUp,
    /// `ATT`: the straight distance over √10, rounded up.
    PseudoEuclidean,
    /// `MAN_2D`: `dx + dy`, rounded to the nearest.
    Manhattan,
    /// `MAX_2D`: `max(dx, dy)`, rounded to the nearest.
    Maximum,
}

fn check_count(count: usize, limit: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::invalid("there are no cities")),
        _ if count > limit => Err(Error::limit(format_args!("{count} cities are past the limit of {limit}"))),
        _ => Ok(()),
    }
}

impl Cities {
    /// Cities in the plane. Memory grows in step with their number.
    ///
    /// # Errors
    /// If there are none or more than [`limits::OPEN_TARGETS`], or a coordinate is past [`limits::COORDINATE`].
    pub fn from_points(points: &[(f64, f64)], metric: CityMetric) -> Result<Self, Error> {
        check_count(points.len(), limits::OPEN_TARGETS)?;
        let points: Vec<[f64; 2]> = points.iter().map(|&point| point.into()).collect();
        points.iter().flatten().try_for_each(|&value| check_coordinate(value))?;
        let zones = vec![0; points.len()];
        Ok(Self(Source::Plane(Plane { points, zones, measure: Measure::City(metric), waypoints: None })))
    }

    /// `count` cities with their costs, row by row: `costs[from * count + to]`. The costs need not
    /// be symmetric, and the diagonal is ignored.
    ///
    /// # Errors
    /// If there are none or more than [`limits::TARGETS`], if the number of costs is not `count`², or if
    /// one is negative or past [`limits::COST`].
    pub fn from_costs(count: usize, mut costs: Vec<f64>) -> Result<Self, Error> {
        check_count(count, limits::TARGETS)?;
        if costs.len() != count * count {
            return Err(Error::invalid(format_args!(
                "{count} cities need {} costs, not {}",
                count * count,
                costs.len()
            )));
        }
        costs.iter_mut().step_by(count + 1).for_each(|cost| *cost = 0.0);
        for cost in &mut costs {
            *cost = check_cost(*cost)?;
        }
        Ok(Self(Source::Table { size: count, lengths: costs }))
    }

    /// The best closed tour that can be found within the limits of `options`. It begins with city 0.
    ///
    /// # Errors
    /// If its cost reaches [`limits::TOTAL`].
    pub fn tour(&self, mut options: TourOptions<'_>) -> Result<Tour, Error> {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let last = self.0.len() - 1;
        let problem =
            Problem { source: &self.0, targets: last, start: Some(last), end: Some(last), unit: 1.0 };
        let solution = problem.solve(deadline, &mut options)?.expect("every city reaches every other");
        let mut order = [&solution.order[..], &[last]].concat();
        let first = order.iter().position(|&city| city == 0).expect("every city is visited");
        order.rotate_left(first);
        Tour::new(order, solution.length, &solution, 1.0)
    }
}

impl std::fmt::Debug for Cities {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cities({})", self.0.len())
    }
}
