//! Random changes of which visits are made: some are taken out or put in, and then the rules are mended.

use std::ops::Range;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::moves::{Insertion, Moves};
use crate::order::ruled::course::NO_WAY;
use crate::order::ruled::sequence::kick::{shuffle_near, toggle_detours};
use crate::order::ruled::sequence::state::Sequence;
use crate::random::Random;

pub(super) struct Kicker<'k, 'a> {
    pub sequence: &'k mut Sequence<'a>,
    pub moves: &'k Moves<'a>,
    pub random: &'k mut Random,
    /// The visits that it has put in or taken out.
    pub changed: &'k mut Vec<usize>,
}

impl<'a> Kicker<'_, 'a> {
    pub fn kick(&mut self) {
        let (course, last) = (self.sequence.course, self.sequence.last());
        let visit = self.sequence.order[self.random.random_range(0..last)].visit();
        if course.start() > course.targets && self.random.random_bool(0.1) {
            let detour = self.random.random_range(course.targets..course.start());
            return toggle_detours(self.sequence, detour, self.moves.neighbours, self.random);
        }
        match self.random.random_range(0..100) {
            _ if visit == course.start() => self.reach_out(visit),
            0..3 if !self.moves.choice.is_one_of_each => self.move_away(visit),
            0..22 => shuffle_near(self.sequence, visit, self.moves.neighbours, self.random),
            22..34 => self.ruin(visit),
            34..46 => {
                self.ruin(visit);
                self.reach_out(visit);
            }
            _ => self.reach_out(visit),
        }
    }

    /// Mostly small, and now and then up to `most`.
    fn size(&mut self, most: usize) -> usize {
        let most = if self.random.random_bool(0.05) { most } else { most.min(10) };
        (most as f64 + 1.0).powf(self.random.random::<f64>()) as usize
    }

    /// Takes out a few stretches that lie near each other.
    fn ruin(&mut self, centre: usize) {
        let (mut out, mut visit) = (Vec::new(), Some(centre));
        for _ in 0..self.random.random_range(1..=3) {
            let last = self.sequence.last();
            let place = visit.and_then(|visit| self.sequence.place_of_family(visit));
            let Some(place) = place.filter(|place| (1..last).contains(place)) else { break };
            let size = self.size((last / 2).clamp(1, 60));
            let first = place.saturating_sub(self.random.random_range(0..size)).max(1);
            self.cut_out(first..(first + size).min(last), &mut out);
            let near = self.moves.neighbours.next[centre].iter().map(|next| next.1 as usize);
            visit = near
                .filter(|&near| self.sequence.place_of_family(near).is_some())
                .nth(self.random.random_range(0..2));
        }
        self.put_back(out);
    }

    /// Gives up a stretch between two long steps for as many visits elsewhere, which is how one town replaces another.
    /// A stretch is tried the less often the longer it is.
    fn move_away(&mut self, centre: usize) {
        let (course, place, last) =
            (self.sequence.course, self.sequence.places[centre] as usize, self.sequence.last());
        let size = (last as f64).powf(self.random.random::<f64>()) as usize;
        if course.targets == course.required || self.random.random_range(0..size) > 30 {
            return;
        }
        let longest = |places: Range<usize>| places.max_by_key(|&place| self.sequence.steps[place].to_bits());
        let left = longest(place.saturating_sub(size)..place).expect("a visit has a step before it");
        let right = if place + size < last { longest(place..place + size) } else { None }.unwrap_or(last - 1);
        let mut out = Vec::new();
        self.cut_out(left + 1..right + 1, &mut out);
        let mut lacking =
            out.iter().filter(|&&visit| (course.required..course.targets).contains(&visit)).count();
        self.put_back(out);
        for _ in 0..4 {
            let seed = self.random.random_range(course.required..course.targets);
            if self.sequence.place_of(seed).is_none() {
                lacking -= self.fill_around(seed, lacking);
            }
        }
    }

    fn cut_out(&mut self, range: Range<usize>, out: &mut Vec<usize>) {
        out.extend(self.sequence.order[range.clone()].iter().map(|passage| passage.visit()));
        let before = range.start - 1;
        self.sequence.replace(range, &[]);
        self.sequence.wake(before);
    }

    /// Those that a tour must have, a member for each group that must, and the detours.
    fn put_back(&mut self, mut out: Vec<usize>) {
        let (course, choice) = (self.sequence.course, self.moves.choice);
        out.shuffle(self.random);
        for visit in out {
            match choice.group_of(visit).filter(|_| choice.is_one_of_each) {
                Some(group) => self.insert_one_of(&choice.groups[group]),
                None if visit < course.required => self.insert(visit),
                None if course.is_detour(visit) => self.sequence.add_detour(visit),
                None => self.changed.push(visit),
            }
        }
    }

    /// Puts in a patch of visits that are absent, mostly not far from `visit`.
    fn reach_out(&mut self, mut visit: usize) {
        let (course, neighbours) = (self.sequence.course, self.moves.neighbours);
        if course.targets == course.required {
            return;
        }
        for _ in 0..self.size(20) {
            visit = neighbours.next[visit].choose(self.random).map_or(visit, |next| next.1 as usize);
        }
        if visit >= course.targets || self.random.random_bool(0.2) {
            visit = self.random.random_range(course.required..course.targets);
        }
        let most = if self.moves.choice.is_one_of_each { 3 } else { (self.sequence.last() / 2).clamp(2, 60) };
        let size = self.size(most);
        self.fill_around(visit, size);
    }

    /// Walks from one absent target to a near one, and back where there is none. Returns how many it has tried to
    /// put in, which is at most `size`.
    fn fill_around(&mut self, seed: usize, size: usize) -> usize {
        let (targets, mut trail) = (self.sequence.course.targets, Vec::new());
        let mut next = Some(seed);
        for tried in 0..size {
            let Some(visit) = next else { return tried };
            if self.sequence.place_of(visit).is_none() {
                self.insert(visit);
            }
            trail.push(visit);
            next = None;
            while let Some(&last) = trail.last().filter(|_| next.is_none()) {
                let near = self.moves.neighbours.next[last].iter().map(|next| next.1 as usize);
                let absent = near.filter(|&near| near < targets && self.sequence.place_of(near).is_none());
                next = absent.take(1 + usize::from(self.random.random_bool(0.3))).last();
                trail.pop_if(|_| next.is_none());
            }
        }
        size
    }

    fn remove(&mut self, place: usize) {
        self.changed.push(self.sequence.order[place].visit());
        self.sequence.replace(place..place + 1, &[]);
        self.sequence.wake(place - 1);
    }

    fn cheapest(&mut self, visit: usize) -> Option<Insertion> {
        self.moves.cheapest(self.sequence, visit, self.random.random::<u32>() as usize)
    }

    fn put(&mut self, Insertion { passage, after, .. }: Insertion) {
        self.changed.push(passage.visit());
        self.sequence.replace(after + 1..after + 1, &[passage]);
        (after..after + 2).for_each(|place| self.sequence.wake(place));
    }

    /// In the place of its rival, if it has one. The gates may leave it no place, and then it stays out.
    fn insert(&mut self, visit: usize) {
        self.sequence.place_of_family(visit).into_iter().for_each(|rival| self.remove(rival));
        self.cheapest(visit).into_iter().for_each(|insertion| self.put(insertion));
    }

    /// The cheapest of a few rivals.
    fn insert_one_of(&mut self, rivals: &[u32]) {
        let some = self.random.random_range(1..=6);
        let first = self.random.random_range(0..rivals.len());
        self.sequence.place_of_family(rivals[0] as usize).into_iter().for_each(|rival| self.remove(rival));
        let tried = rivals.iter().cycle().skip(first).take(some.min(rivals.len()));
        let options = tried.filter_map(|&rival| self.cheapest(rival as usize));
        let best = options.min_by(|a, b| a.extra.total_cmp(&b.extra));
        best.into_iter().for_each(|insertion| self.put(insertion));
    }

    /// Fills the groups and meets the needs, as far as a few rounds can. Returns [`NO_WAY`] for each that is left.
    pub fn mend(&mut self) -> f64 {
        const ROUNDS: usize = 30;
        let (course, is_adding, mut faults) =
            (self.sequence.course, self.random.random_bool(0.5), self.faults());
        for round in 0..ROUNDS {
            if faults.is_empty() {
                break;
            }
            for (needy, clause) in faults {
                let is_given_up = |&visit: &usize| {
                    course.is_optional(visit) && (!is_adding || clause.is_empty() || round > ROUNDS / 2)
                };
                let is_absent = |&visit: &u32| self.sequence.place_of(visit as usize).is_none();
                if let Some(visit) = needy.filter(is_given_up) {
                    self.sequence.place_of(visit).into_iter().for_each(|place| self.remove(place));
                } else if !clause.is_empty() && clause.iter().all(is_absent) {
                    self.insert_one_of(clause);
                }
            }
            faults = self.faults();
        }
        NO_WAY * faults.len() as f64
    }

    /// Rivals of which none is made though one must be, and the visit that needs it, if any.
    fn faults(&mut self) -> Vec<(Option<usize>, &'a [u32])> {
        self.sequence.work += self.moves.size_of_needs;
        let (choice, sequence) = (self.moves.choice, &*self.sequence);
        let has_gaps = choice.is_one_of_each && sequence.tally.groups < choice.groups.len();
        let groups = choice.groups.iter().take_while(|_| has_gaps);
        let empty = groups.filter(|group| sequence.place_of_family(group[0] as usize).is_none());
        let unmet = choice.unmet_needs(|visit| sequence.place_of(visit).is_some());
        unmet
            .map(|(visit, clause)| (Some(visit), clause))
            .chain(empty.map(|group| (None, &group[..])))
            .collect()
    }
}
