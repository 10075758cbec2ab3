//! Tours that the textbook's search can still find.

use std::collections::BTreeMap;

use gridhop::{ErrorKind, NoTour, Point, Tour};
use rand::RngExt;

use super::cases::{Case, limited_to};
use super::order::OrderRules;
use super::playthrough::Playthrough;
use crate::worlds::{Ground, Sample, Size, assert_same};

/// What is blamed has no way while everything is locked, and is needed.
fn check_reason(case: &Case, reason: NoTour) {
    let has_way = |from: Point, to: Point| case.least_cost_between(from, to, &case.locked()).is_some();
    let is_true = match reason {
        NoTour::Unreachable(no_way) => {
            let is_needed = |point| {
                case.visits.as_flattened().contains(&point) || [case.start, case.end].contains(&Some(point))
            };
            let (from, to) = (no_way.from(), no_way.to());
            is_needed(from) && is_needed(to) && !has_way(from, to)
        }
        NoTour::NoWayOn { from, to, .. } => {
            let leads_on =
                |[_, exit]: [Point; 2]| case.passages(to).iter().any(|&[entry, _]| has_way(exit, entry));
            case.order_rules.lead_from(from, to) && !case.passages(from).into_iter().any(leads_on)
        }
        _ => true,
    };
    assert!(is_true, "seed {}: {reason}", case.seed);
}

/// Holds the answer to the textbook's, and returns it.
fn check_exact(case: &Case) -> Result<Tour, NoTour> {
    let answer = case.plan(limited_to(u64::MAX)).unwrap();
    assert_same(&case.world, answer.as_ref().ok().map(Tour::cost), case.least_cost(), case.seed);
    match &answer {
        Ok(tour) => {
            assert!(tour.is_optimal(), "seed {}", case.seed);
            Playthrough::check(case, tour).check_detours();
        }
        Err(reason) => check_reason(case, *reason),
    }
    answer
}

#[test]
fn mixed_rules_match_the_search_of_all_states() {
    let mut seen = BTreeMap::<_, usize>::new();
    // The last few have detours that are hard to tell: in a row, past a free link, or by what a link unlocked.
    for seed in (0..3000).chain([3376, 3377, 10_830, 33_830]) {
        let size = Size { points: 14, links: 5, waypoints: 3, stations: 4, is_joined: seed % 3 == 0 };
        let mut sample = Sample::of_size(seed, Ground::of_seed(seed), size);
        let targets = sample.rng.random_range(0..=6);
        let outcome = match check_exact(&Case::new(seed, sample, targets)) {
            Ok(tour) if tour.unlocks().iter().any(|unlock| unlock.is_detour()) => "a detour",
            Ok(tour) if !tour.unlocks().is_empty() => "unlocks on the way",
            Ok(_) => "nothing unlocked",
            Err(NoTour::Unreachable(_)) => "unreachable",
            Err(NoTour::NoWayOn { .. }) => "no way on",
            Err(_) => "no order",
        };
        *seen.entry(outcome).or_default() += 1;
    }
    assert!(seen.len() == 6 && seen.values().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn costs_of_any_magnitude_match_the_search_of_all_states() {
    let cases = (0..300).map(|seed| Case::new(seed, Sample::of_mixed_magnitudes(seed, &[0, 2]), 4));
    assert!(cases.filter(|case| check_exact(case).is_ok()).count() > 150);
}

/// These have too many visits to be settled whatever the limits, so the searches, bounds and proofs all have a say.
#[test]
fn the_least_cost_lies_between_the_bound_and_the_cost() {
    let mut proven = 0;
    for seed in 0..90 {
        let size =
            Size { points: 60, links: 3, waypoints: 4, stations: 2 * (seed as usize % 2), is_joined: true };
        let (targets, chains) = [(9, 9), (13, 3), (24, 1)][seed as usize % 3];
        let mut case = Case::new(seed, Sample::of_size(seed, Ground::of_seed(seed / 2), size), targets);
        case.order_rules = OrderRules::chains(targets, chains);
        // A start spares the textbook one search for each target.
        case.start = case.start.or((seed % 5 > 0).then_some(case.visits[0][0]));
        let least = case.least_cost().unwrap();
        for work in [3000, 3_000_000] {
            let tour = case.plan(limited_to(work)).unwrap().unwrap();
            Playthrough::check(&case, &tour);
            assert!(tour.lower_bound() <= least * (1.0 + 1e-13), "seed {seed}");
            if tour.is_optimal() || tour.cost() < least {
                assert_same(&case.world, Some(tour.cost()), Some(least), seed);
            }
            proven += usize::from(tour.is_optimal() && work > 3000);
        }
    }
    assert!(proven > 80, "{proven}");
}

#[test]
fn rules_are_refused_just_if_they_run_in_a_circle() {
    let mut circles = 0;
    for seed in 0..400 {
        let size = Size { points: 14, links: 2, waypoints: 2, stations: 0, is_joined: true };
        let mut case = Case::new(seed, Sample::of_size(seed, Ground::Open, size), 5);
        let some = |bits: u64| (0..5).filter(|target| bits >> target & 1 == 1).take(2).collect();
        case.order_rules.gates.push([some(seed), some(seed / 13)]);
        let Some(circle) = case.order_rules.to_rules().circle(5) else {
            assert!(check_exact(&case).is_ok(), "seed {seed}");
            continue;
        };
        let next = circle.iter().cycle().skip(1);
        assert!(circle.iter().zip(next).all(|(&a, &b)| case.order_rules.puts_before(a, b)), "seed {seed}");
        assert_eq!(case.plan(limited_to(0)).unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(case.least_cost(), None, "seed {seed}");
        circles += 1;
    }
    assert!((50..350).contains(&circles), "{circles}");
}
