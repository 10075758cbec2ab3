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
        let work_per_step = sequence.course.travel.work_per_step();
        while clock.spend(std::mem::take(&mut sequence.work) * work_per_step)
            && let Some(visit) = sequence.next_restless()
        {
            if let Some(place) = sequence.place_of(visit).filter(|&place| place < sequence.last()) {
                let _ =
                    sequence.drop_detour(place) || self.turn(sequence, place) || self.swap(sequence, place);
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
        let before = |sequence: &Sequence, visit: usize| sequence.place_of(visit)?.checked_sub(1);
        let joined = |sequence: &Sequence, from: usize, to: usize| {
            sequence.step(sequence.order[from], sequence.order[to + 1], from.min(to))
        };
        for visit in self.nearer(sequence, first, sequence.steps[first]) {
            let Some(second) = before(sequence, visit).filter(|&second| second != first) else { continue };
            let gain = sequence.steps[first] - joined(sequence, first, second) + sequence.steps[second];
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
                    let removed = gain + sequence.steps[third];
                    let added = joined(sequence, second, third) + joined(sequence, third, first);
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
        let new = [&sequence.order[middle + 1..=right], &sequence.order[left + 1..=middle]].concat();
        let is_better = sequence.improve(left + 1..right + 1, &new);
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
                let Some(other) = sequence.place_of(visit) else { continue };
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
    for place in (left + 1..=right).filter(|_| !course.precedence.is_empty()) {
        if sequence.is_tied(place, false) {
            return false;
        }
        sequence.mark(place, false);
    }
    let new: Vec<_> =
        sequence.order[left + 1..=right].iter().rev().map(|&passage| course.turned(passage)).collect();
    let is_better = sequence.improve(left + 1..right + 1, &new);
    if is_better {
        [left, right].into_iter().for_each(|place| sequence.wake(place));
    }
    is_better
}
