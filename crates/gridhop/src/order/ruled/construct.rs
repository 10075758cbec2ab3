//! Orders that obey the gates and are found quickly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::course::{Course, NO_WAY, Passage};
use crate::order::clock::Clock;
use crate::order::precedence::Countdown;

/// `wish` has each required visit once, any optional ones, and neither end. Of a group, only the first is kept.
/// A visit that comes too early in it waits: until it may come, which suits a few near ones, or for another lap
/// along the wish, whichever is shorter. O(visits log visits).
pub(super) fn as_wished(course: &Course, wish: &[Passage]) -> Vec<Passage> {
    let mut filled = HashSet::new();
    let group_of = |passage: &Passage| course.choice.as_ref()?.group_of(passage.visit());
    let kept =
        wish.iter().copied().filter(|passage| group_of(passage).is_none_or(|group| filled.insert(group)));
    let wish = &kept.collect::<Vec<_>>();
    let at_once = with_waits(course, wish, false);
    if at_once[1..].starts_with(wish) {
        return at_once;
    }
    let in_laps = with_waits(course, wish, true);
    if course.length_of(&in_laps) < course.length_of(&at_once) { in_laps } else { at_once }
}

/// Each lap runs the other way from the last, so that it begins where that ended.
fn with_waits(course: &Course, wish: &[Passage], has_laps: bool) -> Vec<Passage> {
    let mut places = vec![None; course.visits.len()];
    wish.iter().enumerate().for_each(|(place, passage)| places[passage.visit()] = Some(place));
    let along = |lap: usize, place: usize| if lap.is_multiple_of(2) { place } else { wish.len() - 1 - place };
    let (mut countdown, first) = Countdown::awaiting(&course.precedence, |visit| places[visit].is_some());
    let mut ready: BinaryHeap<_> =
        first.into_iter().filter_map(|visit| Some(Reverse((0, places[visit as usize]?)))).collect();
    let mut order = vec![Passage::through(course.start())];
    while let Some(Reverse((lap, reached))) = ready.pop() {
        let passage = wish[along(lap, reached)];
        order.push(passage);
        let turn_of = |place: usize| {
            let lap = lap + usize::from(has_laps && along(lap, place) < reached);
            Reverse((lap, along(lap, place)))
        };
        countdown.pass(passage.visit() as u32, |visit| ready.extend(places[visit as usize].map(turn_of)));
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
/// Once the clock stops, the rest come in any order that obeys the gates.
pub(super) fn nearest_first(
    course: &Course,
    stage: impl Fn(Passage) -> usize,
    clock: &mut Clock,
) -> Vec<Passage> {
    /// So much work is done whatever the clock says. Past it, rides count only where no walk leads on.
    const LITTLE_WORK: u64 = 20_000_000;
    let is_quick = (course.required as u64).pow(2) / 2 * course.travel.work_per_step() <= LITTLE_WORK;
    let (mut countdown, mut ready) = Countdown::awaiting(&course.precedence, |visit| visit < course.required);
    let is_required = |&visit: &u32| (visit as usize) < course.required;
    ready.retain(is_required);
    let mut has_stood = vec![false; course.travel.nowhere as usize + 1];
    let mut order = vec![Passage::through(course.start())];
    while let Some(&here) = order.last() {
        course.sites(here).into_iter().for_each(|site| has_stood[site as usize] = true);
        let has_time = is_quick || clock.spend(ready.len() as u64);
        let mut options = (ready.iter().enumerate().take(if has_time { usize::MAX } else { 1 }))
            .flat_map(|(place, &visit)| course.passages(visit as usize).map(move |passage| (place, passage)));
        let step = |next| course.step(here, next, next, |site| has_stood[site as usize]);
        let way = |next| course.travel.way(course.sites(here)[1], course.sites(next)[0]);
        let rank = |next| (stage(next), if is_quick { step(next) } else { way(next) }.to_bits());
        let Some(nearest) = options.clone().min_by_key(|&(_, next)| rank(next)) else { break };
        let is_open = |&(_, next): &(usize, Passage)| {
            stage(next) == stage(nearest.1)
                && clock.spend(course.travel.work_per_step())
                && step(next) < NO_WAY
        };
        let needs_ride = !is_quick && way(nearest.1).is_infinite();
        let (place, next) = needs_ride.then(|| options.find(is_open)).flatten().unwrap_or(nearest);
        countdown.pass(ready.swap_remove(place), |visit| ready.extend(Some(visit).filter(is_required)));
        order.push(next);
    }
    order.push(Passage::through(course.end()));
    order
}

/// `order`, which has no detours, after a round of up to `most` of them. That pays where gates force long steps,
/// and a search would take long to add them one by one. O(most²).
pub(super) fn unlocking_first(course: &Course, mut order: Vec<Passage>, most: usize) -> Vec<Passage> {
    let detours = course.targets..course.start();
    let mut waiting: Vec<_> = detours.clone().step_by(detours.len().div_ceil(most).max(1)).collect();
    let place = usize::from(course.has_free_start());
    let (mut here, mut round) = (course.sites(order[place])[1], Vec::new());
    while let Some(nearest) = (0..waiting.len())
        .min_by_key(|&next| course.travel.way(here, course.visits[waiting[next]].entry).to_bits())
    {
        let visit = waiting.swap_remove(nearest);
        here = course.visits[visit].exit;
        round.push(Passage::through(visit));
    }
    order.splice(place + 1..place + 1, round);
    order
}

/// For where ways lead only one way: a passage from which fewer sites can be reached comes later.
pub(super) fn downhill(course: &Course, clock: &mut Clock) -> Vec<Passage> {
    let (sites, mut row) = (course.travel.nowhere, Vec::new());
    let mut stages = vec![0; sites as usize];
    for site in (0..sites).take_while(|_| sites < 1000 || clock.spend(u64::from(sites) / 4)) {
        course.travel.ways_from(site, &mut row);
        stages[site as usize] = row.iter().filter(|way| way.is_infinite()).count();
    }
    nearest_first(
        course,
        |next| course.sites(next).into_iter().map(|site| stages[site as usize]).sum(),
        clock,
    )
}
