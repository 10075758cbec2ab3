//! Orders that obey the gates and are found quickly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::course::{Course, Passage};
use crate::order::precedence::Countdown;

/// `wish` has each required visit once, and neither end. A visit that comes too early in it waits until it may come.
pub(super) fn as_wished(course: &Course, wish: &[Passage]) -> Vec<Passage> {
    let mut places = vec![None; course.visits.len()];
    wish.iter().enumerate().for_each(|(place, passage)| places[passage.visit()] = Some(Reverse(place)));
    let (mut countdown, first) = Countdown::new(&course.precedence);
    let mut ready: BinaryHeap<_> = first.into_iter().filter_map(|visit| places[visit as usize]).collect();
    let mut order = vec![Passage::through(course.start())];
    while let Some(Reverse(place)) = ready.pop() {
        order.push(wish[place]);
        countdown.pass(wish[place].visit() as u32, |visit| ready.extend(places[visit as usize]));
    }
    order.push(Passage::through(course.end()));
    order
}

/// Always on to the nearest required visit, of those with the least `stage` that may come next. O(visits²).
pub(super) fn nearest_first(course: &Course, stage: impl Fn(Passage) -> usize) -> Vec<Passage> {
    let (mut countdown, first) = Countdown::new(&course.precedence);
    let mut ready: Vec<_> = first.into_iter().filter(|&visit| (visit as usize) < course.required).collect();
    let mut has_stood = vec![false; course.travel.nowhere as usize + 1];
    let mut order = vec![Passage::through(course.start())];
    while let Some(&here) = order.last() {
        course.sites(here).into_iter().for_each(|site| has_stood[site as usize] = true);
        let options = ready
            .iter()
            .enumerate()
            .flat_map(|(place, &visit)| course.passages(visit as usize).map(move |passage| (place, passage)));
        let rank = |passage| {
            (stage(passage), course.step(here, passage, passage, |site| has_stood[site as usize]).to_bits())
        };
        let Some((place, next)) = options.min_by_key(|&(_, passage)| rank(passage)) else { break };
        countdown.pass(ready.swap_remove(place), |visit| ready.push(visit));
        order.push(next);
    }
    order.push(Passage::through(course.end()));
    order
}

/// For where ways lead only one way: a passage from which fewer sites can be reached comes later.
pub(super) fn downhill(course: &Course) -> Vec<Passage> {
    let mut row = Vec::new();
    let mut out_of_reach = |site| {
        course.travel.ways_from(site, &mut row);
        row.iter().filter(|way| way.is_infinite()).count()
    };
    let stages: Vec<_> = (0..course.travel.nowhere).map(&mut out_of_reach).collect();
    nearest_first(course, |passage| course.sites(passage).into_iter().map(|site| stages[site as usize]).sum())
}
