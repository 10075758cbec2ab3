//! Simple reasons why no order is playable, which also name what is to blame.

use super::course::{Choice, Course, NO_WAY, Passage, SCORE, Visit};

#[derive(Debug, PartialEq)]
pub(crate) enum Obstacle {
    /// Every order has the second visit after the first, if only by closing a loop; or with `mutual`, either
    /// after the other.
    NoWay { from: usize, to: usize, mutual: bool },
    /// Only a search of all orders showed it.
    NoOrder,
}

/// Looks at where a tour can begin, and at the first few steps of `order` that have no way. O(sites²).
pub(super) fn find(
    course: &Course,
    order: &[Passage],
    precedes: impl Fn(usize, usize) -> bool,
) -> Option<Obstacle> {
    const STEPS_TRIED: usize = 8;
    let (start, end, nowhere) = (course.start(), course.end(), course.travel.nowhere);
    let none = vec![false; nowhere as usize + 1];
    let is_free = course.has_free_start();
    // An optional visit may come first, and unlock what no required one leads to.
    if is_free && course.targets > course.required && !course.travel.stops.is_empty() {
        return None;
    }
    // If any visit leads to all the others, so does the last one that those before it do not lead to.
    let mut first = start;
    let mut all = Reach::new(course, &none);
    for visit in (0..course.required).filter(|_| is_free) {
        if !all.enters(visit) {
            first = visit;
            all.spread_from(visit, 0);
        }
    }
    if is_free && first == start {
        return None;
    }
    let mut at_all = Reach::new(course, &none);
    at_all.spread_from(first, 0);
    if let Some(to) = (0..course.required).chain([end]).find(|&visit| !at_all.enters(visit)) {
        return Some(Obstacle::NoWay { from: first, to, mutual: is_free && to != end });
    }
    let leads = |from: usize, to: usize| {
        let mut onward = Reach::new(course, &at_all.sites);
        onward.spread_from(from, 1);
        onward.enters(to)
    };
    let is_forced = |from: usize, to: usize| {
        let is_aside =
            |other: usize| other == from || other == to || precedes(other, from) || precedes(to, other);
        course.travel.stops.is_empty()
            && course.targets == course.required
            && !course.visits[from].is_reversible
            && !course.visits[to].is_reversible
            && (from == start || to == end || precedes(from, to))
            && (0..course.required).all(is_aside)
    };
    let broken = order.windows(2).zip(course.steps_of(order)).filter(|&(_, step)| step >= NO_WAY);
    broken.take(STEPS_TRIED).find_map(|(pair, _)| {
        let (from, next) = (pair[0].visit(), pair[1].visit());
        let to = if course.is_loop && next == end { order[1].visit() } else { next };
        let is_cut_off = from < course.required && !course.is_optional(to) && !leads(from, to);
        let mutual = is_cut_off && !course.is_loop && to != end && !precedes(from, to);
        let is_obstacle =
            if is_cut_off { !mutual || !leads(to, from) } else { to == next && is_forced(from, to) };
        is_obstacle.then_some(Obstacle::NoWay { from, to, mutual })
    })
}

/// A score that no tour beats, by what can be reached at all, or `None` if that is not enough for the choice. To
/// unlock a stop is to have been there, so it leads nowhere new. O(sites²).
pub(super) fn most_score_within_reach(course: &Course, choice: &Choice) -> Option<i64> {
    /// A free start is tried in so many parts of the world.
    const MOST_ORIGINS: usize = 16;
    let (none, is_free) = (vec![false; course.travel.nowhere as usize + 1], course.has_free_start());
    let mut origins: Vec<_> = if is_free { (0..course.targets).collect() } else { vec![course.start()] };
    // Without a start, a tour may visit nothing.
    let mut most = choice.most_worth(|visit| visit >= course.start()).map(|worth| worth[SCORE]);
    for _ in 0..MOST_ORIGINS {
        let Some(origin) = origins.pop() else { return most };
        let mut reach = Reach::new(course, &none);
        reach.spread_from(origin, 0);
        most = most.max(
            choice
                .most_worth(|visit| visit >= course.start() || reach.enters(visit))
                .map(|worth| worth[SCORE]),
        );
        origins.retain(|&other| {
            !course.passages(other).all(|passage| reach.sites[course.sites(passage)[0] as usize])
        });
    }
    if origins.is_empty() { most } else { choice.most_worth(|_| true).map(|worth| worth[SCORE]) }
}

/// Where one can get to, if it is given that one `has_stood` on some sites.
struct Reach<'a> {
    course: &'a Course<'a>,
    has_stood: &'a [bool],
    visitors: Vec<Vec<u32>>,
    sites: Vec<bool>,
    hubs: Vec<bool>,
}

impl<'a> Reach<'a> {
    fn new(course: &'a Course<'a>, has_stood: &'a [bool]) -> Self {
        let mut sites = vec![false; has_stood.len()];
        sites[course.travel.nowhere as usize] = true;
        Self {
            course,
            has_stood,
            visitors: course.visitors(),
            sites,
            hubs: vec![false; course.travel.boarding.len()],
        }
    }

    fn enters(&self, visit: usize) -> bool {
        self.course.passages(visit).any(|passage| self.sites[self.course.sites(passage)[0] as usize])
    }

    /// From a visit's entry, which is `side` 0, or its exit. O(sites) for each site that is new.
    fn spread_from(&mut self, visit: usize, side: usize) {
        let (course, travel, mut row) = (self.course, &self.course.travel, Vec::new());
        let mut found: Vec<_> = course.passages(visit).map(|passage| course.sites(passage)[side]).collect();
        let mut waiting = Vec::new();
        loop {
            waiting.extend(
                found.drain(..).filter(|&site| !std::mem::replace(&mut self.sites[site as usize], true)),
            );
            let Some(site) = waiting.pop().filter(|_| self.sites.contains(&false)) else { return };
            travel.ways_from(site, &mut row);
            found.extend((0..).zip(&row).filter(|(_, way)| way.is_finite()).map(|(next, _)| next));
            for &visitor in &self.visitors[site as usize] {
                let Visit { entry, exit, is_reversible } = course.visits[visitor as usize];
                found.push(if is_reversible && site == exit { entry } else { exit });
            }
            for (hub, boarding) in travel.boarding.iter().enumerate() {
                if boarding[site as usize].is_finite() && !std::mem::replace(&mut self.hubs[hub], true) {
                    let usable =
                        travel.stops.iter().filter(|stop| stop.is_open || self.has_stood[stop.site as usize]);
                    found.extend(usable.filter(|stop| stop.hub == hub).map(|stop| stop.site));
                }
            }
        }
    }
}
