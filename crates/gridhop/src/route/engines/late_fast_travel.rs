//! Queries that start on a layer without fast travel.
//!
//! Fast travel costs the same from everywhere, so a best route takes it as early as it may, or never. Other
//! engines take it only at the start. What they miss is the nearest way out, and the best route from there.

use super::engine::{Engine, Found, Trip};
use super::workspace::Loan;
use crate::route::frontier::{Before, Frontier};
use crate::route::index::{FORWARD, Index, Trail, WALK};

/// Asks the engine within twice at most, and searches no farther for a way out than its first route is long.
pub(super) struct LateFastTravel<'a, E>(pub &'a E);

/// The reusable state of one thread's queries.
struct Search {
    frontier: Frontier,
    /// The best route's, kept safe from the next search.
    trail: Trail,
}

impl Search {
    fn within<'a>(loan: &'a mut Loan, index: &Index) -> (&'a mut Self, &'a mut Trail) {
        let new = || Self { frontier: Frontier::new(index.network, FORWARD), trail: Trail::new() };
        loan.workspace().search(new)
    }
}

impl<E: Engine> Engine for LateFastTravel<'_, E> {
    #[inline(never)]
    fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Found {
        let (Index { world, network, .. }, mut best) = (index, self.0.search(index, trip, loan));
        let (search, trail) = Search::within(loan, index);
        let way_out = search.frontier.find_way_out((world, network), trip.start, best.length);
        best.work += search.frontier.work;
        let Some(way_out) = way_out else { return best };
        if trip.wants_trail {
            search.trail.clone_from(trail);
        }

        let onward = self.0.search(index, Trip { start: way_out.point, ..trip }, loan);
        best.work += onward.work;
        let (search, trail) = Search::within(loan, index);
        if way_out.length + onward.length < best.length {
            (best.length, best.goal) = (way_out.length + onward.length, onward.goal);
            if trip.wants_trail {
                let last = Before::Node { node: way_out.node, teleport: WALK };
                search.frontier.retrace(network, last, &mut search.trail);
                search.trail.extend_from_slice(trail);
            }
        }
        if trip.wants_trail {
            trail.clone_from(&search.trail);
        }
        best
    }
}
