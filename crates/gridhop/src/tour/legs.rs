//! The last step: the walks and teleports that follow an order.

use std::time::{Duration, Instant};

use super::ends::Ends;
use crate::geometry::Point;
use crate::route::{Legs, Planner};

/// The legs through `stops`, each of which must be within reach of the one before, and for each stop how
/// many legs are done by then.
pub(super) fn follow(planner: &Planner, stops: &[Point], ends: Ends) -> (Legs, Vec<usize>) {
    let (mut worker, mut legs, mut arrivals) =
        (planner.worker(), Legs::default(), Vec::with_capacity(stops.len() + 1));
    let first = ends.start.or(stops.first().copied());
    let mut here = first;
    for stop in stops.iter().copied().chain(if ends.closed { first } else { ends.end }) {
        if let Some(from) = here.replace(stop).filter(|&from| from != stop) {
            worker.add_legs(from, &[stop], &mut legs).expect("the order has a finite cost");
        }
        arrivals.push(legs.len());
    }
    arrivals.truncate(stops.len());
    (legs, arrivals)
}

/// About how long it will take to [`follow`] an order of `sites`, judging by a few queries.
pub(super) fn time_to_follow(planner: &Planner, sites: &[Point]) -> Duration {
    const SAMPLES: u32 = 8;
    if sites.len() < 100 {
        return Duration::ZERO;
    }
    let (began, mut worker) = (Instant::now(), planner.worker());
    for pair in sites.chunks_exact(sites.len() / SAMPLES as usize) {
        worker.length(pair[0], pair[1]);
    }
    // A tour's legs are far shorter than those between any two sites.
    began.elapsed() / (4 * SAMPLES) * sites.len() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Moves;
    use crate::world::World;

    #[test]
    fn a_stop_where_the_walker_stands_takes_no_leg() {
        let planner = Planner::new(World::builder(Moves::default()).build().unwrap());
        let stops = [(0, 0), (3, 0), (3, 0), (3, 4)].map(Point::from);
        let (legs, arrivals) = follow(&planner, &stops, Ends::free().returning());
        assert_eq!(legs.iter().map(|leg| leg.cost()).collect::<Vec<_>>(), [3.0, 4.0, 7.0]);
        assert_eq!(arrivals, [0, 1, 1, 2]);
    }
}
