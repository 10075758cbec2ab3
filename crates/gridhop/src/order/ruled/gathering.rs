//! First orders for a course with a choice.

use std::collections::HashSet;

use super::course::{COUNT, Choice, Course, NO_WAY, Passage, SCORE, Visit};
use crate::order::clock::Clock;
use crate::order::precedence::Countdown;

/// Which visits may come next, while an order is built from the front.
struct Frontier<'a> {
    course: &'a Course<'a>,
    choice: &'a Choice,
    countdown: Countdown<'a>,
    /// Those that wait for no required visit, with the earliest last. Some may be closed.
    ready: Vec<u32>,
    /// Whether a visit is made, has a rival that is, or would have had to come before one that is.
    is_closed: Vec<bool>,
    is_passed: Vec<bool>,
    /// For each need its clauses that are not met, and for each visit the needs of which it meets one.
    unmet: Vec<usize>,
    meets: Vec<Vec<u32>>,
    /// The needs and groups of the clauses. A visit stands in for the clause of its own group.
    grouped: HashSet<(u32, usize)>,
    /// Whether a required visit needs it, or a rival.
    is_needed: Vec<bool>,
}

impl<'a> Frontier<'a> {
    fn new(course: &'a Course<'a>, choice: &'a Choice) -> Self {
        let (visits, precedence) = (course.visits.len(), &course.precedence);
        let (countdown, first) = Countdown::awaiting(precedence, |visit| visit < course.required);
        let mut is_first = vec![false; visits];
        first.into_iter().for_each(|visit| is_first[visit as usize] = (visit as usize) < course.targets);
        let ready = precedence.sorted().into_iter().rev().filter(|&visit| is_first[visit as usize]).collect();
        let (mut meets, mut is_needed) = (vec![Vec::new(); visits], vec![false; visits]);
        let mut grouped = HashSet::new();
        for (number, need) in (0..).zip(&choice.needs) {
            let is_sure = need.later.iter().any(|&later| !course.is_optional(later as usize));
            for &visit in need.clauses.iter().flatten() {
                meets[visit as usize].push(number);
                grouped.extend(choice.group_of(visit as usize).map(|group| (number, group)));
                is_needed[visit as usize] |= is_sure;
            }
        }
        let unmet = choice.needs.iter().map(|need| need.clauses.len()).collect();
        let (is_closed, is_passed) = (vec![false; visits], vec![false; precedence.gates.len()]);
        Self { course, choice, countdown, ready, is_closed, is_passed, unmet, meets, grouped, is_needed }
    }

    fn has_its_needs(&self, visit: usize) -> bool {
        let stands_in = |need: u32| {
            self.meets[visit].contains(&need)
                || self.choice.group_of(visit).is_some_and(|group| self.grouped.contains(&(need, group)))
        };
        self.choice.needs_of[visit].iter().all(|&need| match self.unmet[need as usize] {
            0 => true,
            unmet => unmet == 1 && stands_in(need),
        })
    }

    fn pass(&mut self, visit: usize) {
        let (course, precedence) = (self.course, &self.course.precedence);
        self.is_closed[visit] = true;
        let rivals = self.choice.group_of(visit).into_iter().flat_map(|group| &self.choice.groups[group]);
        let gates = precedence.behind[visit].iter().map(|&gate| gate as usize);
        let passed = gates.filter(|&gate| !std::mem::replace(&mut self.is_passed[gate], true));
        for &other in passed.flat_map(|gate| &precedence.gates[gate].earlier).chain(rivals) {
            self.is_closed[other as usize] = true;
        }
        self.meets[visit].iter().for_each(|&need| self.unmet[need as usize] -= 1);
        if visit < course.required {
            self.countdown.pass(visit as u32, |next| self.ready.push(next));
        }
    }
}

/// Always on to the nearest visit that is still called for, and then to the best score for its length that the budget
/// allows. O(visits²). Once the clock stops, or unless it `is_near`, it takes the earliest by the gates. That may leave
/// the choice unmet, but obeys the gates.
pub(super) fn gathered(course: &Course, choice: &Choice, is_near: bool, clock: &mut Clock) -> Vec<Passage> {
    /// So much work is done whatever the clock says.
    const LITTLE_WORK: u64 = 5_000_000;
    let (travel, [start, end]) = (&course.travel, [course.start(), course.end()].map(Passage::through));
    let (mut frontier, mut order, mut row) = (Frontier::new(course, choice), vec![start], Vec::new());
    let sure = (0..course.visits.len()).filter(|&visit| !course.is_optional(visit));
    let mut lacking = choice.least_count - sure.map(|visit| choice.worths[visit][COUNT]).sum::<i64>();
    let mut left = course.longest_allowed() - course.stay(start.visit()) - course.stay(end.visit());
    let (mut has_stood, mut work) = (vec![false; travel.nowhere as usize + 1], 0);
    let mut required_left = course.required;
    while let Some(&here) = order.last() {
        course.sites(here).into_iter().for_each(|site| has_stood[site as usize] = true);
        let first = |next: Passage| order.get(1).copied().unwrap_or(next);
        let step = |from, to, next| course.step(from, to, first(next), |site| has_stood[site as usize]);
        work += course.targets as u64;
        let has_time = is_near && (work <= LITTLE_WORK || clock.spend(course.targets as u64 / 2));
        if has_time {
            travel.ways_from(course.sites(here)[1], &mut row);
        }
        while frontier.ready.pop_if(|visit| frontier.is_closed[*visit as usize]).is_some() {}
        // The lower the sooner: what is called for, a required visit whose needs are not met, and what only scores.
        let mut best = (u8::MAX, 0.0, None);
        for visit in frontier.ready.iter().rev().map(|&visit| visit as usize) {
            let Visit { entry, is_reversible, .. } = course.visits[visit];
            let is_far = |limit: f64| !is_reversible && (limit..f64::INFINITY).contains(&row[entry as usize]);
            if frontier.is_closed[visit] || has_time && best.0 == 0 && is_far(best.1) {
                continue;
            }
            let is_called_for = lacking > 0 || choice.is_one_of_each || frontier.is_needed[visit];
            let urgency = match (visit < course.required, frontier.has_its_needs(visit)) {
                (true, is_met) => u8::from(!is_met),
                (false, true) if is_called_for => 0,
                (false, true) if choice.worths[visit][SCORE] > 0 => 2,
                (false, _) => continue,
            };
            for next in course.passages(visit) {
                let walk = if has_time { row[course.sites(next)[0] as usize] } else { f64::INFINITY };
                let length =
                    course.stay(visit) + if walk.is_finite() { walk } else { step(here, next, next) };
                let rank = if urgency == 2 { length / choice.worths[visit][SCORE] as f64 } else { length };
                let fits = || urgency < 2 || length + step(next, end, next) <= left;
                let has_way = length < NO_WAY || visit < course.required;
                if (urgency, rank) < (best.0, best.1) && has_way && fits() {
                    best = (urgency, rank, Some(next));
                }
            }
            if !has_time && best.2.is_some() && (best.0 == 0 || !is_called_for && required_left == 0) {
                break;
            }
        }
        let Some(next) = best.2 else { break };
        left -= step(here, next, next) + course.stay(next.visit());
        lacking -= if course.is_optional(next.visit()) { choice.worths[next.visit()][COUNT] } else { 0 };
        required_left -= usize::from(next.visit() < course.required);
        frontier.pass(next.visit());
        order.push(next);
    }
    order.push(end);
    order
}
