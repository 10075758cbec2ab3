//! Adding and dropping detours. Either changes every later step, and takes O(visits).

use super::state::Sequence;
use crate::order::ruled::course::{Course, Passage};

impl Sequence<'_> {
    /// Drops the visit at `place` if it is a detour and that shortens the order. Says whether it did.
    pub(super) fn drop_detour(&mut self, place: usize) -> bool {
        let is_dropped =
            self.course.is_detour(self.order[place].visit()) && self.improve(place..place + 1, &[]);
        if is_dropped {
            self.wake(place - 1);
        }
        is_dropped
    }

    /// Adds an absent one where its cost, less what it saves the later steps, is least.
    pub(super) fn add_detour(&mut self, visit: usize) {
        let (course, detour) = (self.course, Passage::through(visit));
        let (site, mut saved, mut best) = (course.visits[visit].entry, 0.0, (f64::INFINITY, 0));
        for place in (0..self.last()).rev() {
            let [from, to] = [self.order[place], self.order[place + 1]];
            let has_stood = |other: u32| other == site || self.stood[other as usize] as usize <= place;
            let unlocked = |from: Passage| course.step(from, to, self.order[1], has_stood);
            let change = self.step(from, detour, place) + unlocked(detour) - self.steps[place] - saved;
            best = if change < best.0 { (change, place) } else { best };
            saved += self.steps[place] - unlocked(from);
        }
        self.work += 4 * self.last() as u64;
        self.replace(best.1 + 1..best.1 + 1, &[detour]);
        (best.1..best.1 + 2).for_each(|place| self.wake(place));
    }
}

/// Leaves out each detour to whose stops no ride leads. By the triangle inequality, that lengthens nothing.
pub(in crate::order::ruled) fn without_idle_detours(
    course: &Course,
    mut order: Vec<Passage>,
) -> Vec<Passage> {
    loop {
        let (stood, mut is_used) = (course.first_standings(&order), vec![false; order.len()]);
        for stop in course.rides_of(&order).flatten().map(|stop| course.travel.stops[stop as usize]) {
            if !stop.is_open {
                is_used[stood[stop.site as usize] as usize] = true;
            }
        }
        let (count, mut is_used) = (order.len(), is_used.into_iter());
        order.retain(|passage| is_used.next() == Some(true) || !course.is_detour(passage.visit()));
        if order.len() == count {
            return order;
        }
    }
}
