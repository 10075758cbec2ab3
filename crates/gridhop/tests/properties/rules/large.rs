//! Tours whose least cost no plain method can find.

use std::ops::ControlFlow;

use gridhop::{ErrorKind, Progress, Tour};

use super::cases::{Case, limited_to};
use super::playthrough::Playthrough;
use crate::worlds::{Ground, Sample, Size};

/// In a joined world, every order has a way.
fn large_case(seed: u64, is_joined: bool) -> Case {
    let targets = [30, 30, 45, 80, 200][seed as usize % 5];
    let [links, waypoints, stations] = [[0, 30, 0], [20, 10, 10], [20, 0, 20]][seed as usize % 3];
    let size = Size { points: 2 * targets, links, waypoints, stations, is_joined };
    Case::new(seed, Sample::of_size(seed, Ground::of_seed(seed), size), targets)
}

fn assert_bounds_hold(tours: &[Tour], seed: u64) {
    let least = tours.iter().map(Tour::cost).fold(f64::INFINITY, f64::min);
    for tour in tours {
        let bound = if tour.is_optimal() { tour.cost() } else { tour.lower_bound() };
        assert!(bound <= least * (1.0 + 1e-11), "seed {seed}: a bound of {bound}, and a tour of {least}");
    }
}

#[test]
fn every_tour_can_be_played_and_none_beats_the_bound_of_another() {
    for seed in 0..90 {
        let case = large_case(seed, true);
        let tours = [(1, 0), (1, 30_000), (2, 1_500_000)]
            .map(|(threads, work)| case.plan(limited_to(work).threads(threads).seed(work)).unwrap().unwrap());
        tours.iter().for_each(|tour| _ = Playthrough::check(&case, tour));
        assert_bounds_hold(&tours, seed);
    }
}

#[test]
fn where_some_steps_have_no_way_no_search_denies_the_tour_of_another() {
    let (mut found, mut denied) = (0, 0);
    for seed in 0..150 {
        let (case, mut tours, mut is_denied) = (large_case(seed, false), Vec::new(), false);
        for work in [10_000, 400_000] {
            match case.plan(limited_to(work).seed(work)) {
                Ok(Ok(tour)) => tours.push(tour),
                Ok(Err(_)) => is_denied = true,
                Err(undecided) => assert_eq!(undecided.kind(), ErrorKind::Limit, "seed {seed}"),
            }
        }
        assert!(tours.is_empty() || !is_denied, "seed {seed}");
        tours.iter().for_each(|tour| _ = Playthrough::check(&case, tour));
        assert_bounds_hold(&tours, seed);
        (found, denied) = (found + usize::from(!tours.is_empty()), denied + usize::from(is_denied));
    }
    assert!(found > 50 && denied > 20 && found + denied > 145, "{found} found, {denied} denied");
}

#[test]
fn a_work_limit_and_a_seed_repeat_a_tour() {
    let mut changed_by_the_seed = 0;
    for seed in 100..130 {
        let case = large_case(seed, true);
        let [first, again, other] =
            [1, 1, 2].map(|seed| case.plan(limited_to(500_000).seed(seed)).unwrap().unwrap());
        assert!(first == again, "seed {seed}");
        changed_by_the_seed += usize::from(first != other);
    }
    assert!(changed_by_the_seed > 0);
}

#[test]
fn drafts_can_be_played_and_do_not_change_the_search() {
    let mut drafted = 0;
    for seed in 300..360 {
        let (case, mut tours) = (large_case(seed, true), Vec::new());
        let tour = case.plan(limited_to(500_000).on_draft(|draft| tours.push(draft))).unwrap().unwrap();
        assert!(tour == case.plan(limited_to(500_000)).unwrap().unwrap(), "seed {seed}");
        for draft in &tours {
            Playthrough::check(&case, draft);
            assert!(!draft.is_optimal() && tour.cost() <= draft.cost() * (1.0 + 1e-11), "seed {seed}");
        }
        drafted += usize::from(!tours.is_empty());
        tours.push(tour);
        assert_bounds_hold(&tours, seed);
    }
    assert!(drafted > 30, "{drafted}");
}

#[test]
fn a_stop_keeps_a_tour_that_can_be_played() {
    let mut stopped = 0;
    for seed in 200..240 {
        let (case, mut told) = (large_case(seed, true), None);
        let stop_at_a_tour = |progress: Progress| {
            told = progress.cost().zip(progress.lower_bound());
            if told.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = limited_to(u64::MAX).threads(1 + seed as usize % 2).on_progress(stop_at_a_tour);
        let tour = case.plan(options).unwrap().unwrap();
        Playthrough::check(&case, &tour);
        let (cost, bound) = told.unwrap_or((tour.cost(), tour.cost()));
        assert!(told.is_some() || tour.is_optimal(), "seed {seed}");
        assert!(bound <= tour.cost() * (1.0 + 1e-11), "seed {seed}: it told of a bound of {bound}");
        assert!(
            tour.cost() <= cost * (1.0 + 1e-11),
            "seed {seed}: it told of {cost}, and kept {}",
            tour.cost()
        );
        stopped += usize::from(!tour.is_optimal());
    }
    assert!(stopped > 0);
}
