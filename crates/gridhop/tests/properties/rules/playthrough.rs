//! Plays a tour leg by leg, and holds it and all that it says of itself to the rules.

use std::ops::Range;

use gridhop::{LegKind, Point, Tour};

use super::cases::Case;
use crate::replay::check_leg;
use crate::worlds::assert_same;

pub struct Playthrough<'a> {
    case: &'a Case,
    tour: &'a Tour,
    /// Where the tour is after each number of legs. Empty if it has no point at all.
    places: Vec<Point>,
    /// The legs before the first visit, between each two, and after the last.
    stretches: Vec<Range<usize>>,
}

impl<'a> Playthrough<'a> {
    pub fn check(case: &'a Case, tour: &'a Tour) -> Self {
        let seed = case.seed;
        assert!(case.order_rules.allow(tour.order()), "seed {seed}: {:?}", tour.order());
        assert!((0.0..=tour.cost()).contains(&tour.lower_bound()), "seed {seed}");
        case.order_rules.choices.check_scores(tour, seed);
        let first_target = tour.order().first().map(|&target| case.visits[target][0]);
        let first = case.start.or(tour.legs().get(0).map(|leg| leg.from())).or(first_target);
        let places = first.into_iter().chain(tour.legs().iter().map(|leg| leg.to())).collect();
        let mut this = Self { case, tour, places, stretches: Vec::new() };
        this.check_visits();
        this.check_ends();
        this.check_legs();
        this.check_unlocks();
        this
    }

    fn check_visits(&mut self) {
        let (case, tour, seed, mut done) = (self.case, self.tour, self.case.seed, 0);
        assert_eq!(tour.arrivals().len(), tour.order().len(), "seed {seed}");
        for (&target, &arrival) in tour.order().iter().zip(tour.arrivals()) {
            assert!(arrival >= done, "seed {seed}: target {target} is visited out of turn");
            self.stretches.push(done..arrival);
            let ([entry, exit], stay) = (case.visits[target], case.order_rules.stays[target]);
            done = arrival + usize::from(stay > 0.0 || exit != entry);
            if done > arrival {
                let leg = tour.legs().get(arrival).unwrap();
                assert_eq!(
                    (leg.kind(), leg.target(), leg.cost()),
                    (LegKind::Stay, Some(target), stay),
                    "seed {seed}"
                );
            }
            let passage = [self.places[arrival], self.places[done]];
            assert!(case.passages(target).contains(&passage), "seed {seed}: target {target} is missed");
        }
        self.stretches.push(done..tour.legs().len());
    }

    fn check_ends(&self) {
        let (case, seed) = (self.case, self.case.seed);
        assert!(case.start.is_some() || self.stretches[0].is_empty(), "seed {seed}: it begins with no visit");
        match if case.closed { self.places.first().copied() } else { case.end } {
            Some(end) => assert!(self.places.last().is_none_or(|&last| last == end), "seed {seed}"),
            None => assert!(self.stretches.last().unwrap().is_empty(), "seed {seed}: it goes on too long"),
        }
    }

    fn check_legs(&self) {
        let (case, tour, seed) = (self.case, self.tour, self.case.seed);
        assert!(tour.legs().iter().zip(&self.places).all(|(leg, &here)| leg.from() == here), "seed {seed}");
        let (locked, mut total) = (
            case.locked(),
            tour.order().iter().fold(0.0, |sum, &target| sum + case.order_rules.stays[target]),
        );
        for done in self.stretches.iter().cloned().flatten() {
            let leg = tour.legs().get(done).unwrap();
            total += check_leg(&case.world, leg, seed);
            let needs_key = leg.teleport().is_some_and(|number| locked.contains(&number));
            assert!(!needs_key || self.places[..=done].contains(&leg.to()), "seed {seed}: {leg:?} is locked");
        }
        assert_same(&case.world, Some(tour.cost()), Some(total), seed);
    }

    fn check_unlocks(&self) {
        let (case, tour, seed) = (self.case, self.tour, self.case.seed);
        let locked = case.locked();
        let mut expected: Vec<_> =
            locked.iter().filter_map(|&number| Some((self.unlocked_after(number)?, number))).collect();
        expected.sort_unstable();
        let said: Vec<_> =
            tour.unlocks().iter().map(|unlock| (unlock.after_legs(), unlock.teleport())).collect();
        assert_eq!(said, expected, "seed {seed}");
        for done in self.detours() {
            let is_within = |stretch: &Range<usize>| stretch.start < done && done < stretch.end;
            assert!(self.stretches.iter().any(is_within), "seed {seed}: a visit or an end is no detour");
            let is_used = tour.legs().iter().skip(done).any(|leg| {
                leg.to() == self.places[done] && leg.teleport().is_some_and(|number| locked.contains(&number))
            });
            assert!(is_used, "seed {seed}: the detour after {done} legs is of no use");
        }
    }

    /// After how many legs the tour first stands on a teleport.
    fn unlocked_after(&self, number: usize) -> Option<usize> {
        let point = self.case.world.teleport(number).unwrap().exit();
        self.places.iter().position(|&place| place == point)
    }

    /// After how many legs each detour ends.
    fn detours(&self) -> impl Iterator<Item = usize> {
        self.tour.unlocks().iter().filter(|unlock| unlock.is_detour()).map(|unlock| unlock.after_legs())
    }

    /// A stretch has a detour just if it costs more than it must. This takes a search, so it is for few locks.
    pub fn check_detours(&self) {
        let (case, seed) = (self.case, self.case.seed);
        for stretch in self.stretches.iter().filter(|stretch| !stretch.is_empty()) {
            let mut locked = case.locked();
            locked.retain(|&number| self.unlocked_after(number).is_none_or(|done| done > stretch.start));
            if locked.is_empty() {
                break;
            }
            let least =
                case.least_cost_between(self.places[stretch.start], self.places[stretch.end], &locked);
            let cost: f64 = stretch.clone().map(|done| self.tour.legs().get(done).unwrap().cost()).sum();
            if self.detours().any(|done| stretch.contains(&done)) {
                assert!(cost > least.unwrap(), "seed {seed}: legs {stretch:?} make no detour");
            } else {
                assert!(
                    cost <= least.unwrap() * (1.0 + 1e-11),
                    "seed {seed}: legs {stretch:?} hide a detour"
                );
            }
        }
    }
}
