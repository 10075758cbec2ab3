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

/// A wish from a forest of parents: each visit, and then the families of its `children` in turn. The start's
/// family comes first, and then always that of the nearest of the `orphans`. What leads to the end comes last.
pub(super) fn family_order(
    course: &Course,
    children: &[Vec<Passage>],
    mut orphans: Vec<Passage>,
) -> Vec<Passage> {
    let mut parents = vec![None; children.len()];
    for (parent, children) in children.iter().enumerate() {
        children.iter().for_each(|child| parents[child.visit()] = Some(parent));
    }
    let mut leads_to_end = vec![false; children.len()];
    std::iter::successors(Some(course.end()), |&visit| parents[visit])
        .for_each(|visit| leads_to_end[visit] = true);
    let (mut wish, mut stack) = (Vec::new(), vec![Passage::through(course.start())]);
    while let Some(passage) = stack.pop() {
        wish.extend((passage.visit() < course.start()).then_some(passage));
        for is_last in [true, false] {
            stack.extend(
                children[passage.visit()].iter().rev().filter(|child| leads_to_end[child.visit()] == is_last),
            );
        }
        if stack.is_empty() {
            let rank = |orphan: Passage| {
                let way = course.travel.way(course.sites(passage)[1], course.sites(orphan)[0]);
                (leads_to_end[orphan.visit()], way.to_bits())
            };
            stack.extend(
                (0..orphans.len())
                    .min_by_key(|&place| rank(orphans[place]))
                    .map(|place| orphans.swap_remove(place)),
            );
        }
    }
    wish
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
