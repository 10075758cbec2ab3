//! The programme, layer by layer.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rand::RngExt;

use super::turns::Turns;
use crate::order::clock::Clock;
use crate::order::precedence::Countdown;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{Course, NO_WAY, Passage, SCORE, Worth, plus};
use crate::random::seeded;

/// The shortest way through one set that ends with one passage.
#[derive(Clone, Copy)]
struct State {
    length: f64,
    last: Passage,
    parent: u32,
}

struct Set {
    /// The [tokens](Turns::tokens) of its visits.
    done: FixedBitSet,
    worth: Worth,
    /// The visits that may come next.
    ready: Vec<u32>,
    required_left: usize,
    /// No way on to the end is shorter.
    least_left: f64,
    hash: u64,
    states: Range<usize>,
}

/// A state of the next layer, before those of one set are gathered.
#[derive(Clone)]
struct Successor {
    hash: u64,
    set: u32,
    state: State,
}

/// A layer is gathered in so many parts, by hash, so that the clock can stop it.
const BUCKETS: usize = 64;

struct Programme<'a> {
    course: &'a Course<'a>,
    best: &'a Best<'a>,
    least_step_in: &'a [f64],
    visitors: Vec<Vec<u32>>,
    turns: &'a Turns<'a>,
    /// For each token.
    hashes: Vec<u64>,
    /// The visit with which a loop begins.
    first: Passage,
    states: Vec<State>,
    /// For so many more states. A set counts as some, by its size.
    room: usize,
}

/// More free visits have more subsets than any pruning makes up for.
fn most_ready(states: usize) -> usize {
    states.max(1).ilog2() as usize + 8
}

/// False if a [`search`] is sure to give up. O(size of the gates).
pub(in crate::order::ruled) fn may_fit(course: &Course, most_states: usize) -> bool {
    let ((mut countdown, mut ready), turns) = (Countdown::new(&course.precedence), Turns::new(course));
    while !ready.is_empty() && turns.width(&ready) <= most_ready(most_states) + 2 {
        for visit in std::mem::take(&mut ready) {
            countdown.pass(visit, |next| ready.push(next));
        }
    }
    ready.is_empty()
}

/// Proves the best order, after finding it if need be, unless that takes more than `most_states`.
pub(in crate::order::ruled) fn search(
    course: &Course,
    best: &Best,
    least_step_in: &[f64],
    most_states: usize,
    clock: &mut Clock,
) {
    let (mut random, turns) = (seeded(0), Turns::new(course));
    let mut programme = Programme {
        course,
        best,
        least_step_in,
        visitors: course.visitors(),
        turns: &turns,
        hashes: course.visits.iter().map(|_| random.random()).collect(),
        first: Passage::through(course.end()),
        states: Vec::new(),
        room: most_states,
    };
    // A loop without a visit has no first one.
    if course.is_loop && course.required == 0 {
        best.offer(&[course.start(), course.end()].map(Passage::through));
    }
    if course.firsts().into_iter().try_for_each(|first| programme.run(first, turns.first(), clock)).is_some()
    {
        best.declare_complete();
    }
}

impl Programme<'_> {
    /// `None` if it runs out of room or time.
    fn run(&mut self, first: Passage, ready: Vec<u32>, clock: &mut Clock) -> Option<()> {
        let course = self.course;
        self.first = first;
        self.states = vec![State {
            length: course.stay(course.start()),
            last: Passage::through(course.start()),
            parent: u32::MAX,
        }];
        let done = FixedBitSet::with_capacity(course.start());
        let least_left = self.least_left(&done);
        let worth = course.worth_of(&[course.start(), course.end()].map(Passage::through));
        let mut layer = vec![Set {
            done,
            worth,
            ready,
            required_left: course.required,
            least_left,
            hash: 0,
            states: 0..1,
        }];
        while !layer.is_empty() {
            let (mut buckets, mut count) = (vec![Vec::new(); BUCKETS], 0);
            for (number, set) in (0..).zip(&layer) {
                let is_too_wide = self.turns.width(&set.ready) > most_ready(self.room);
                if is_too_wide || count > self.room || !clock.spend(self.work_on(set)) {
                    return None;
                }
                self.expand(set, |hash, state| {
                    buckets[hash as usize % BUCKETS].push(Successor { hash, set: number, state });
                    count += 1;
                });
            }
            layer = self.next_layer(&layer, buckets, clock)?;
        }
        Some(())
    }

    fn next_layer(
        &mut self,
        layer: &[Set],
        buckets: Vec<Vec<Successor>>,
        clock: &mut Clock,
    ) -> Option<Vec<Set>> {
        let tokens = &self.turns.tokens;
        let is_same_set = |a: &Successor, b: &Successor| {
            let [(a, new_in_a), (b, new_in_b)] =
                [a, b].map(|one| (&layer[one.set as usize].done, tokens[one.state.last.visit()]));
            new_in_a == new_in_b && a == b
                || a.contains(new_in_b) && b.contains(new_in_a) && a.symmetric_difference_count(b) == 2
        };
        let mut next = Vec::new();
        for mut successors in buckets {
            clock.spend(4 * successors.len() as u64).then_some(())?;
            successors
                .sort_unstable_by_key(|successor| (successor.hash, successor.set, successor.state.last));
            for group in successors.chunk_by(|a, b| a.hash == b.hash && is_same_set(a, b)) {
                next.push(self.gather(&layer[group[0].set as usize], group)?);
            }
        }
        Some(next)
    }

    fn work_on(&self, set: &Set) -> u64 {
        let work_per_visit = set.states.len() as u64 * self.course.travel.work_per_step() + 8;
        set.ready.len() as u64 * work_per_visit + self.course.targets as u64 / 8
    }

    /// Added up afresh, as taking a long step off a sum would leave its rounding behind.
    fn least_left(&self, done: &FixedBitSet) -> f64 {
        let left = done.zeroes().take_while(|&visit| visit < self.course.required);
        left.chain([self.course.end()]).map(|visit| self.least_step_in[visit]).sum()
    }

    fn has_stood(&self, set: &Set, site: u32) -> bool {
        self.visitors[site as usize].iter().any(|&visit| set.done.contains(visit as usize))
    }

    /// The shortest way through `set` and on to `next`.
    fn extend(&self, set: &Set, next: Passage) -> State {
        let options = set.states.clone().map(|parent| {
            let State { length, last, .. } = self.states[parent];
            let step = self.course.step(last, next, self.first, |site| self.has_stood(set, site));
            State {
                length: length + step + self.course.stay(next.visit()),
                last: next,
                parent: parent as u32,
            }
        });
        options.min_by(|a, b| a.length.total_cmp(&b.length)).expect("a set has a state")
    }

    fn expand(&self, set: &Set, mut found: impl FnMut(u64, State)) {
        let (course, best) = (self.course, self.best);
        let to_beat = if course.has_budget() { best.length_to_beat() } else { best.length().min(NO_WAY) };
        let is_made = |visit: usize| visit >= course.start() || set.done.contains(visit);
        if set.required_left == 0
            && course.choice.as_ref().is_none_or(|choice| choice.shortfall(is_made) == 0)
        {
            let whole = self.extend(set, Passage::through(course.end()));
            if whole.length < to_beat && best.is_beaten_by(whole.length, set.worth[SCORE]) {
                let trail = std::iter::successors(Some(whole), |state| {
                    self.states.get(state.parent as usize).copied()
                });
                let mut order: Vec<_> = trail.map(|state| state.last).collect();
                order.reverse();
                self.best.offer(&order);
            }
        }
        for visit in set.ready.iter().map(|&visit| visit as usize) {
            if course.is_detour(visit) && self.has_stood(set, course.visits[visit].entry) {
                continue;
            }
            let counted = if course.is_optional(visit) { 0.0 } else { self.least_step_in[visit] };
            let must_be_first = course.is_loop && set.states.start == 0;
            for next in course.passages(visit).filter(|&next| !must_be_first || next == self.first) {
                let state = self.extend(set, next);
                if state.length - counted + set.least_left < to_beat {
                    found(set.hash ^ self.hashes[self.turns.tokens[visit]], state);
                }
            }
        }
    }

    /// The set of `group`, whose first member comes from `parent`.
    fn gather(&mut self, parent: &Set, group: &[Successor]) -> Option<Set> {
        let (course, visit) = (self.course, group[0].state.last.visit());
        self.room = self.room.checked_sub(group.len() + 2 + course.start() / 128)?;
        let mut done = parent.done.clone();
        done.insert(self.turns.tokens[visit]);
        let ready = self.turns.after(&parent.ready, visit, &done);
        let first_state = self.states.len();
        self.states.extend(group.iter().map(|successor| successor.state));
        Some(Set {
            least_left: self.least_left(&done),
            done,
            worth: course.choice.as_ref().map_or([0; 2], |choice| plus(parent.worth, choice.worths[visit])),
            ready,
            required_left: parent.required_left - usize::from(visit < self.course.required),
            hash: group[0].hash,
            states: first_state..self.states.len(),
        })
    }
}
