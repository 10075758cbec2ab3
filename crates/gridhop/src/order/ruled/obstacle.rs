//! Simple reasons why no order is playable, which also name what is to blame.

use super::course::{Course, NO_WAY, Passage, Visit};

#[derive(Debug, PartialEq)]
pub(crate) enum Obstacle {
    /// Every order has the second visit after the first, or with `mutual` either after the other.
    NoWay { from: usize, to: usize, mutual: bool },
    /// Only a search of all orders showed it.
    NoOrder,
}

/// Looks at the start, and at the first few steps of `order` that have no way. O(sites²).
pub(super) fn find(
    course: &Course,
    order: &[Passage],
    precedes: impl Fn(usize, usize) -> bool,
) -> Option<Obstacle> {
    const STEPS_TRIED: usize = 8;
    let (start, end, nowhere) = (course.start(), course.end(), course.travel.nowhere);
    let enters = |reached: &[bool], visit: usize| {
        course.passages(visit).any(|passage| reached[course.sites(passage)[0] as usize])
    };
    let mut can_stand = vec![true; nowhere as usize + 1];
    if course.visits[start].exit != nowhere {
        can_stand = reach(course, start, &vec![false; can_stand.len()]);
        if let Some(to) = (0..course.required).chain([end]).find(|&visit| !enters(&can_stand, visit)) {
            return Some(Obstacle::NoWay { from: start, to, mutual: false });
        }
    }
    let leads = |from: usize, to: usize| enters(&reach(course, from, &can_stand), to);
    let broken = order.windows(2).zip(course.steps_of(order)).filter(|&(_, step)| step >= NO_WAY);
    broken.take(STEPS_TRIED).find_map(|(pair, _)| {
        let (from, to) = (pair[0].visit(), pair[1].visit());
        if from >= course.required || course.is_optional(to) || leads(from, to) {
            return None;
        }
        let mutual = to != end && !precedes(from, to);
        (!mutual || !leads(to, from)).then_some(Obstacle::NoWay { from, to, mutual })
    })
}

/// The sites that one can get to after a visit, if it is given that one `has_stood` on some.
fn reach(course: &Course, visit: usize, has_stood: &[bool]) -> Vec<bool> {
    let (travel, visitors) = (&course.travel, course.visitors());
    let (mut reached, mut boarded) = (vec![false; has_stood.len()], vec![false; travel.boarding.len()]);
    reached[travel.nowhere as usize] = true;
    let mut waiting: Vec<_> = course.passages(visit).map(|passage| course.sites(passage)[1]).collect();
    waiting.iter().for_each(|&site| reached[site as usize] = true);
    let mut row = Vec::new();
    while let Some(site) = waiting.pop() {
        let mut add = |next: u32| {
            waiting.extend((!std::mem::replace(&mut reached[next as usize], true)).then_some(next))
        };
        travel.ways_from(site, &mut row);
        (0..).zip(&row).filter(|(_, way)| way.is_finite()).for_each(|(next, _)| add(next));
        for &visitor in &visitors[site as usize] {
            let Visit { entry, exit, is_reversible } = course.visits[visitor as usize];
            add(if is_reversible && site == exit { entry } else { exit });
        }
        for (hub, boarding) in travel.boarding.iter().enumerate() {
            if boarding[site as usize].is_finite() && !std::mem::replace(&mut boarded[hub], true) {
                let usable = travel.stops.iter().filter(|stop| stop.is_open || has_stood[stop.site as usize]);
                usable.filter(|stop| stop.hub == hub).for_each(|stop| add(stop.site));
            }
        }
    }
    reached
}
