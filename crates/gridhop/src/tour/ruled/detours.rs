//! Tells where a tour goes out of its way only to unlock something.

use super::sites::Sites;
use crate::order::ruled::{Course, Passage};
use crate::route::Legs;

/// After how many legs each detour ends, in order. `done` counts the legs up to the end of each visit in `order`.
///
/// Here a visit that only unlocks is no detour if it lies on the way to the next target or detour.
/// Its two neighbours would not tell: each of several may lie on the way between those, while together they
/// lead astray. O(legs + visits).
pub(super) fn find(
    course: &Course,
    order: &[Passage],
    sites: &Sites,
    legs: &Legs,
    done: &[usize],
) -> Vec<usize> {
    /// More than the rounding of a sum of lengths.
    const SLACK: f64 = 1.0 + 1e-12;
    let stood = first_standings(sites, legs);
    let step = |from: usize, to: usize| {
        course.step(order[from], order[to], order[1], |site| stood[site as usize] <= done[from])
    };
    let (mut detours, mut goal) = (Vec::new(), order.len() - 1);
    for place in (1..goal).rev() {
        if course.is_detour(order[place].visit()) {
            let unlocked = stood[course.sites(order[place])[0] as usize];
            let is_on_the_way = step(place - 1, place) + step(place, goal) <= step(place - 1, goal) * SLACK;
            if is_on_the_way || unlocked <= done[place - 1] {
                continue;
            }
            detours.push(unlocked);
        }
        goal = place;
    }
    detours.reverse();
    detours
}

/// After how many legs the tour first stands on each site. The order cannot tell, as it knows nothing of the
/// ends of links on the way.
fn first_standings(sites: &Sites, legs: &Legs) -> Vec<usize> {
    let mut stood = vec![usize::MAX; sites.points.len()];
    let points = legs.get(0).map(|leg| leg.from()).into_iter().chain(legs.iter().map(|leg| leg.to()));
    for (done, point) in points.enumerate() {
        if let Some(site) = sites.find(point) {
            stood[site] = stood[site].min(done);
        }
    }
    stood
}
