//! The two moves that shorten an order: swapping neighbouring stretches, and turning one round.
//!
//! Each is first judged by the steps at its cuts. The steps inside may change too, with what is unlocked by
//! then or with their direction, so a move that looks good is made on trial.

use super::state::{LEAST_GAIN, Sequence};
use crate::order::clock::Clock;
use crate::order::ruled::course::Closure;
use crate::order::ruled::neighbours::Neighbours;

pub(super) struct Descent<'a> {
    pub closure: &'a Closure<'a>,
    pub neighbours: &'a Neighbours,
    /// Whether a stretch is mostly as long backwards as forwards.
    pub may_turn: bool,
}

impl Descent<'_> {
    /// Until no restless visit has a move, or the clock stops.
    pub fn run(&self, sequence: &mut Sequence, clock: &mut Clock) {
        self.run_with(sequence, clock, |_, _| false);
    }

    /// The same, with one more move to try at a place.
    pub fn run_with(
        &self,
        sequence: &mut Sequence,
        clock: &mut Clock,
        other: impl Fn(&mut Sequence, usize) -> bool,
    ) {
        let work_per_step = sequence.course.travel.work_per_step();
        while clock.spend(std::mem::take(&mut sequence.work) * work_per_step)
            && let Some(visit) = sequence.next_restless()
        {
            if let Some(place) = sequence.place_of(visit).filter(|&place| place < sequence.last()) {
                let _ = sequence.drop_detour(place)
                    || self.turn(sequence, place)
                    || self.swap(sequence, place)
                    || other(sequence, place);
            }
        }
    }

    /// The places of the visits that are nearer to the one at `place` than `limit`.
    fn nearer<'s>(
        &'s self,
        sequence: &Sequence,
        place: usize,
        limit: f64,
    ) -> impl Iterator<Item = usize> + use<'s> {
        let list = &self.neighbours.next[sequence.order[place].visit()];
        list.iter().take_while(move |next| next.0 < limit).map(|next| next.1 as usize)
    }

    /// Cuts after three places, and joins each to what followed the next one round. No stretch turns.
    fn swap(&self, sequence: &mut Sequence, first: usize) -> bool {
        let before = |sequence: &Sequence, visit: usize| sequence.place_of_family(visit)?.checked_sub(1);
        let joined = |sequence: &Sequence, from: usize, to: usize| {
            sequence.step(sequence.order[from], sequence.order[to + 1], from.min(to))
        };
        for visit in self.nearer(sequence, first, sequence.steps[first]) {
            let Some(second) = before(sequence, visit).filter(|&second| second != first) else { continue };
            let (cut, join) =
                (sequence.steps[first] + sequence.steps[second], joined(sequence, first, second));
            let gain = cut - join;
            // A ride needs no neighbour, so the shortest stretches are tried as well.
            let shortest = [first + 1, second + 1, first.wrapping_sub(1)].map(|third| (third, None));
            let near = self.nearer(sequence, second, gain).map(|visit| (0, Some(visit)));
            for (third, visit) in near.chain(shortest) {
                sequence.work += 1;
                let Some(third) = visit.map_or(Some(third), |visit| before(sequence, visit)) else {
                    continue;
                };
                let cuts = match (first < second, second < third, third < first) {
                    (true, true, _) => [first, second, third],
                    (_, true, true) => [second, third, first],
                    (true, _, true) => [third, first, second],
                    _ => continue,
                };
                if cuts[2] < sequence.last() {
                    let removed = cut + sequence.steps[third];
                    let added = join + joined(sequence, second, third) + joined(sequence, third, first);
                    if added < removed * (1.0 - LEAST_GAIN) && self.try_swap(sequence, cuts) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn try_swap(&self, sequence: &mut Sequence, [left, middle, right]: [usize; 3]) -> bool {
        if !sequence.course.precedence.is_empty() {
            let visit = |place: usize| sequence.order[place].visit();
            let corners = [[left + 1, right], [middle, middle + 1], [left + 1, middle + 1], [middle, right]];
            if corners.into_iter().any(|[a, b]| self.closure.precedes(visit(a), visit(b))) {
                return false;
            }
            // The shorter stretch is marked, as the scan of the other may end early.
            let backwards = right - middle < middle - left;
            let [mut marked, mut scanned] = [left + 1..middle + 1, middle + 1..right + 1];
            if backwards {
                std::mem::swap(&mut marked, &mut scanned);
            }
            sequence.clear_marks();
            marked.for_each(|place| sequence.mark(place, backwards));
            sequence.work += scanned.len() as u64 / 4;
            if scanned.any(|place| sequence.is_tied(place, backwards)) {
                return false;
            }
        }
        let is_better = if sequence.are_steps_fixed_from(left + 1) {
            sequence.swap_stretches([left, middle, right]);
            true
        } else {
            let new = [&sequence.order[middle + 1..=right], &sequence.order[left + 1..=middle]].concat();
            sequence.improve(left + 1..right + 1, &new)
        };
        if is_better {
            [left, left + right - middle, right].into_iter().for_each(|place| sequence.wake(place));
        }
        is_better
    }

    /// Turns a stretch so that the visit at `place` gets a nearer neighbour, on either side; or that visit alone.
    fn turn(&self, sequence: &mut Sequence, place: usize) -> bool {
        if sequence.course.visits[sequence.order[place].visit()].is_reversible
            && try_turn(sequence, [place - 1, place])
        {
            return true;
        }
        for side in (0..=place.min(1)).filter(|_| self.may_turn) {
            for visit in self.nearer(sequence, place, sequence.steps[place - side]) {
                let Some(other) = sequence.place_of_family(visit).filter(|&other| other != place) else {
                    continue;
                };
                let cuts = [place.min(other) - side, place.max(other) - side];
                if cuts[1] < sequence.last() && try_turn(sequence, cuts) {
                    return true;
                }
            }
        }
        false
    }
}

/// The stretch after `left`, up to `right`.
fn try_turn(sequence: &mut Sequence, [left, right]: [usize; 2]) -> bool {
    let (course, order) = (sequence.course, &sequence.order);
    let added = sequence.step(order[left], course.turned(order[right]), left)
        + sequence.step(course.turned(order[left + 1]), order[right + 1], right);
    sequence.work += 2;
    if added >= (sequence.steps[left] + sequence.steps[right]) * (1.0 - LEAST_GAIN) {
        return false;
    }
    sequence.clear_marks();
    for place in (left + 1..=right).take_while(|_| !course.precedence.is_empty()) {
        if sequence.is_tied(place, false) {
            return false;
        }
        sequence.mark(place, false);
    }
    let is_better = if sequence.is_two_way && sequence.are_steps_fixed_from(left + 1) {
        sequence.turn_stretch([left, right]);
        true
    } else {
        turn_outer_parts(sequence, [left, right], added)
    };
    if is_better {
        [left, right].into_iter().for_each(|place| sequence.wake(place));
    }
    is_better
}

/// Whatever lies between the stretch's first and last one-way steps keeps its direction, as chains between rides
/// must. `added` is the length of the new steps at the two ends.
fn turn_outer_parts(sequence: &mut Sequence, [left, right]: [usize; 2], added: f64) -> bool {
    let (course, order, steps) = (sequence.course, &sequence.order, &sequence.steps);
    let turned = |place: usize| course.turned(order[place]);
    let is_one_way = |&place: &usize| {
        (sequence.step(turned(place + 1), turned(place), place) - steps[place]).abs() > 1e-9 * steps[place]
    };
    let first = (left + 1..right).find(is_one_way).unwrap_or(right);
    let last = (first + 1..right).rfind(is_one_way).unwrap_or(first);
    let (removed, work) = (steps[left] + steps[right], (first - left + right - last) as u64);
    let is_promising = if first == right {
        true
    } else if first == last {
        added + sequence.step(turned(last + 1), turned(first), right) < removed + steps[first]
    } else {
        let inner = sequence.step(turned(last + 1), order[first + 1], right)
            + sequence.step(order[last], turned(first), right);
        added + inner < removed + steps[first] + steps[last]
    };
    let parts = || {
        let kept = order[first + 1..last + 1].iter().copied();
        (last + 1..=right)
            .rev()
            .map(turned)
            .chain(kept)
            .chain((left + 1..=first).rev().map(turned))
            .collect::<Vec<_>>()
    };
    let new = is_promising.then(parts);
    sequence.work += work;
    let is_better = new.is_some_and(|new| sequence.improve(left + 1..right + 1, &new));
    if is_better {
        [left + right - last, right + left - first].into_iter().for_each(|place| sequence.wake(place));
    }
    is_better
}
