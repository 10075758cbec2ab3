//! Adding, dropping and swapping visits.

use std::ops::Range;

use super::market::Market;
use crate::order::ruled::course::{Choice, Passage, minus, plus};
use crate::order::ruled::neighbours::Neighbours;
use crate::order::ruled::sequence::state::{LEAST_GAIN, Sequence};

const NEIGHBOURS_TRIED: usize = 8;

/// A passage, and the place after which it goes.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    pub passage: Passage,
    pub after: usize,
    /// What it adds to the steps, if it unlocks nothing.
    pub extra: f64,
}

pub(super) struct Moves<'a> {
    pub choice: &'a Choice,
    pub neighbours: &'a Neighbours,
    pub market: Market,
    /// The visits that a kick has put in or taken out, which stay so for the first descent.
    pub is_held: Vec<bool>,
    /// For each visit, the needs that have it in a clause.
    needed_by: Vec<Vec<u32>>,
    /// The work of checking them all.
    pub size_of_needs: u64,
}

impl<'a> Moves<'a> {
    pub fn new(choice: &'a Choice, neighbours: &'a Neighbours, market: Market) -> Self {
        let mut needed_by = vec![Vec::new(); choice.worths.len()];
        for (number, need) in (0..).zip(&choice.needs) {
            need.clauses.iter().flatten().for_each(|&visit| needed_by[visit as usize].push(number));
        }
        let size_of_needs =
            needed_by.iter().chain(&choice.needs_of).map(|needs| needs.len() as u64).sum::<u64>() / 4;
        Self { choice, neighbours, market, is_held: vec![false; needed_by.len()], needed_by, size_of_needs }
    }

    /// The best place for a visit that is absent: beside a neighbour, or else anywhere that the gates allow.
    /// `somewhere` is a random number.
    pub fn cheapest(&self, sequence: &mut Sequence, visit: usize, somewhere: usize) -> Option<Insertion> {
        const NEIGHBOURS: usize = 5;
        const SHORT: usize = 16;
        let window = sequence.window(visit);
        let near =
            self.neighbours.next[visit].iter().filter_map(|next| sequence.place_of_family(next.1 as usize));
        let mut places = [usize::MAX; 2 * NEIGHBOURS];
        for (sides, place) in places.chunks_mut(2).zip(near.filter(|&place| place > 0)) {
            sides.copy_from_slice(&[place - 1, place]);
        }
        let is_near = window.len() > SHORT && places.iter().any(|place| window.contains(place));
        let has_rides = !sequence.is_two_way || !sequence.course.travel.stops.is_empty();
        // A ride needs no neighbour, but the end of a chain.
        let others = match (is_near, has_rides) {
            (false, _) => window.clone(),
            (true, true) => {
                let first = window.start + somewhere % window.len();
                first..first + SHORT / 2
            }
            (true, false) => 0..0,
        };
        let places = places.into_iter().chain([window.end.wrapping_sub(1)]).chain(others.clone());
        let options = places
            .filter(|place| window.contains(place))
            .flat_map(|after| sequence.course.passages(visit).map(move |passage| (after, passage)));
        let options = options.map(|(after, passage)| Insertion {
            passage,
            after,
            extra: sequence.change(after, Some(passage), after + 1),
        });
        let best = options.min_by(|a, b| a.extra.total_cmp(&b.extra));
        sequence.work += 2 * (NEIGHBOURS * 2 + others.len()) as u64;
        best
    }

    /// Whether no visit in the order needs `visit`, or all do as well with `other`.
    fn is_spare(&self, sequence: &Sequence, visit: usize, other: Option<usize>) -> bool {
        let is_rival = other.is_some_and(|other| self.choice.are_rivals(visit, other));
        self.needed_by[visit].iter().all(|need| {
            is_rival && other.is_some_and(|other| self.needed_by[other].contains(need))
                || (self.choice.needs[*need as usize].later.iter()).all(|&later| {
                    sequence.place_of(later as usize).is_none() && Some(later as usize) != other
                })
        })
    }

    /// What `old` for `new` saves, besides steps.
    #[inline]
    fn value(&self, sequence: &Sequence, old: Option<usize>, new: Option<usize>) -> f64 {
        let [(old, old_stay), (new, new_stay)] = [old, new].map(|visit| {
            visit.map_or(([0; 2], 0.0), |visit| (self.choice.worths[visit], self.choice.stays[visit]))
        });
        self.market.value(sequence.tally.worth, plus(minus(sequence.tally.worth, old), new)) + old_stay
            - new_stay
    }

    /// Drops the visit at `place`, swaps it for another, or adds one beside it, if that is a gain.
    pub fn trade(&self, sequence: &mut Sequence, place: usize) -> bool {
        let (course, choice, visit) = (sequence.course, self.choice, sequence.order[place].visit());
        let is_free = (course.required..course.targets).contains(&visit) && !self.is_held[visit];
        let may_go = is_free && !choice.is_one_of_each;
        if may_go && self.try_trade(sequence, Some(place), None) {
            return true;
        }
        if is_free && let Some(group) = choice.group_of(visit) {
            const RIVALS: usize = 12;
            let group = &choice.groups[group];
            let rivals =
                group.iter().cycle().skip(sequence.work as usize % group.len()).take(group.len().min(RIVALS));
            for &rival in rivals.filter(|&&rival| rival as usize != visit) {
                if self.try_at(sequence, Some(place), rival as usize, place) {
                    return true;
                }
            }
        }
        let near = self.neighbours.next[visit].iter().map(|next| next.1 as usize);
        for new in near.take(NEIGHBOURS_TRIED) {
            if new >= course.targets || sequence.place_of(new).is_some() {
                continue;
            }
            let rival = sequence.place_of_family(new);
            if [place.wrapping_sub(1), place]
                .into_iter()
                .any(|after| self.try_at(sequence, rival, new, after))
                || may_go && rival.is_none() && self.try_at(sequence, Some(place), new, place)
            {
                return true;
            }
        }
        false
    }

    /// Tries `new` after a place, or in its stead if that is the `old` one.
    #[inline]
    fn try_at(&self, sequence: &mut Sequence, old: Option<usize>, new: usize, after: usize) -> bool {
        let is_barred = after >= sequence.last()
            || self.is_held[new]
            || old.is_some_and(|old| self.is_held[sequence.order[old].visit()]);
        !is_barred
            && sequence
                .course
                .passages(new)
                .any(|passage| self.try_trade(sequence, old, Some((passage, after))))
    }

    /// Drops the visit at the place `old`, and puts a `new` one after a place.
    fn try_trade(&self, sequence: &mut Sequence, old: Option<usize>, new: Option<(Passage, usize)>) -> bool {
        let (old_visit, new_visit) =
            (old.map(|old| sequence.order[old].visit()), new.map(|new| new.0.visit()));
        let value = self.value(sequence, old_visit, new_visit);
        let is_in_stead = old.zip(new).is_some_and(|(old, (_, after))| after == old || after + 1 == old);
        let dropping = old.map(|old| (old..old + 1, new.filter(|_| is_in_stead).map(|new| new.0)));
        let adding =
            new.filter(|_| !is_in_stead).map(|(passage, after)| (after + 1..after + 1, Some(passage)));
        let mut edits = [dropping, adding];
        let change = |(range, new): &(Range<usize>, _)| sequence.change(range.start - 1, *new, range.end);
        let estimate: f64 = edits.iter().flatten().map(change).sum();
        sequence.work += 4;
        let is_legal = |sequence: &mut Sequence| {
            old_visit.is_none_or(|old| self.is_spare(sequence, old, new_visit))
                && new.is_none_or(|(passage, after)| {
                    let is_made = |&visit: &u32| sequence.place_of(visit as usize).is_some();
                    self.choice.clauses_of(passage.visit()).all(|clause| clause.iter().any(is_made))
                        && sequence.window(passage.visit()).contains(&after)
                })
        };
        if estimate >= value || !is_legal(sequence) {
            return false;
        }
        // The rival goes first, and what follows it moves up.
        if let [Some((dropped, _)), Some((added, _))] = &mut edits
            && dropped.start < added.start
        {
            *added = added.start - 1..added.end - 1;
        }
        let (mut undo, mut touched) = ([None, None], [[None; 3]; 2]);
        let (mut before, mut after) = (value.max(0.0), (-value).max(0.0));
        for (turn, (range, new)) in edits.into_iter().flatten().enumerate() {
            let old = sequence.order[range.clone()].first().copied();
            undo[turn] = Some((range.start..range.start + new.as_slice().len(), old));
            touched[turn] = [Some(sequence.order[range.start - 1]), new, Some(sequence.order[range.end])];
            let lengths = sequence.replace(range, new.as_slice());
            (before, after) = (before + lengths[0], after + lengths[1]);
        }
        let is_better = after < before * (1.0 - 10.0 * LEAST_GAIN);
        if is_better {
            touched.as_flattened().iter().flatten().for_each(|passage| sequence.wake_visit(passage.visit()));
        } else {
            undo.into_iter()
                .rev()
                .flatten()
                .for_each(|(range, old)| _ = sequence.replace(range, old.as_slice()));
        }
        is_better
    }
}
