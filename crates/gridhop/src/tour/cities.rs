use std::time::Duration;

use web_time::Instant;

use super::answer::Tour;
use super::costs::{CityMetric, Costs, Plane};
use super::options::TourOptions;
use crate::error::Error;
use crate::limits::{self, check_coordinate, check_cost};
use crate::order::{Solution, Table};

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
pub struct Cities(pub(super) Costs);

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
        Ok(Self(Costs::Plane(Plane::of_cities(points, metric))))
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
        Ok(Self(Costs::Table(Table::new(count, costs, 1.0))))
    }

    /// The best closed tour that can be found within the limits of `options`. It begins with city 0.
    ///
    /// # Errors
    /// If its cost reaches [`limits::TOTAL`].
    pub fn tour(&self, mut options: TourOptions<'_>) -> Result<Tour, Error> {
        let (effort, last) = (options.effort(Instant::now(), Duration::ZERO), self.0.sites() - 1);
        let tour_of = |solution: Solution| {
            let mut order = [&solution.order[..], &[last]].concat();
            let first = order.iter().position(|&city| city == 0).expect("every city is visited");
            order.rotate_left(first);
            Tour::new(order, solution.cost, 0.0, &solution)
        };
        let drafts = options.drafts.made_from(|solution| tour_of(solution).ok());
        let solution = self.0.order(last, [Some(last); 2], effort, &mut options.batch.reporter, drafts);
        tour_of(solution.expect("every city reaches every other"))
    }
}

impl std::fmt::Debug for Cities {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cities({})", self.0.sites())
    }
}
