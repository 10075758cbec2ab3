//! The steps that are worth trying first.

use super::course::{Closure, Course};
use crate::order::clock::Clock;

pub(super) struct Neighbours {
    /// For each visit, the nearest that may come directly after it, with the ways there, in order. Of a group,
    /// just the nearest member is listed.
    pub next: Vec<Vec<(f64, u32)>>,
    /// For each visit, a length that no step into it beats.
    pub least_step_in: Vec<f64>,
}

impl Neighbours {
    /// O(visits × sites). If the clock stops first, some lists are empty and nothing is known of the steps.
    pub fn new(course: &Course, closure: &Closure, clock: &mut Clock) -> Self {
        // Tight gates or a choice rule out most of the nearest at any one moment, and small problems can afford more.
        let kept = if course.visits.len() <= 500 || course.choice.is_some() { 16 } else { 8 };
        let (travel, mut row) = (&course.travel, Vec::new());
        let mut least_step_in = vec![f64::INFINITY; course.visits.len()];
        let entries: Vec<_> = (0..course.visits.len())
            .flat_map(|visit| course.passages(visit).map(move |passage| (visit, course.sites(passage)[0])))
            .collect();
        let nearest = |from: usize| {
            let (mut list, mut limit) = (Vec::<(f64, u32)>::new(), f64::INFINITY);
            let exits = course.passages(from).map(|passage| course.sites(passage)[1]);
            for exit in exits.take_while(|_| clock.spend(entries.len() as u64 / 3)) {
                travel.ways_from(exit, &mut row);
                // Each starts from a place of its own, so that ties do not all go to the same few.
                let (behind, ahead) = entries.split_at(from);
                for &(to, entry) in ahead.iter().chain(behind) {
                    let way = row[entry as usize];
                    let step = crate::lanes::lesser(way, travel.least_ride(exit, entry));
                    if (way < limit || step < least_step_in[to]) && closure.may_follow(from, to) {
                        least_step_in[to] = least_step_in[to].min(step);
                        let choice = course.choice.as_ref().filter(|choice| choice.group_of(to).is_some());
                        let rival = choice.and_then(|choice| {
                            list.iter().position(|known| choice.are_rivals(known.1 as usize, to))
                        });
                        if way < rival.map_or(limit, |rival| list[rival].0) {
                            rival.into_iter().for_each(|rival| _ = list.remove(rival));
                            list.insert(list.partition_point(|known| known.0 <= way), (way, to as u32));
                            list.truncate(kept);
                            limit = list.get(kept - 1).map_or(f64::INFINITY, |last| last.0);
                        }
                    }
                }
            }
            list
        };
        let next = (0..course.visits.len()).map(nearest).collect();
        if !clock.is_running() {
            least_step_in.fill(0.0);
        }
        Self { next, least_step_in }
    }

    /// No order is shorter. This is weak, except where tight gates make other bounds weaker.
    pub fn bound(&self, course: &Course) -> f64 {
        let rounding = course.required as f64 * f64::EPSILON;
        self.least_step_in[..course.required].iter().sum::<f64>() * (1.0 - rounding)
    }
}
