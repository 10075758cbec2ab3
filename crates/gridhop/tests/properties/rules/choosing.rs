//! Tours that choose their targets.

use std::collections::BTreeMap;

use gridhop::{Ends, ErrorKind, Moves, NoTour, Planner, Point, Tour, TourOptions, TourRules, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::cases::{Case, limited_to};
use super::choices::Choices;
use super::playthrough::Playthrough;
use crate::worlds::{Ground, Sample, Size, assert_same};

fn choosing(seed: u64, size: Size, targets: usize) -> Case {
    let mut case = Case::new(seed, Sample::of_size(seed, Ground::of_seed(seed), size), targets);
    let full = case.plan(limited_to(0)).ok().and_then(Result::ok).map_or(100.0, |tour| tour.cost());
    case.order_rules.choices = Choices::random(targets, full, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    case
}

/// `None` only for a clash, or for a limit that came first.
fn decided(case: &Case, options: TourOptions) -> Option<Result<Tour, NoTour>> {
    let has_clash = case.order_rules.to_rules().clash(case.visits.len()).is_some();
    let kind = if has_clash { ErrorKind::Invalid } else { ErrorKind::Limit };
    case.plan(options).inspect_err(|error| assert_eq!(error.kind(), kind, "seed {}", case.seed)).ok()
}

/// What would do, does; and no less would.
fn check_reason(case: &mut Case, reason: NoTour) {
    let (seed, asked) = (case.seed, case.order_rules.choices.clone());
    match reason {
        NoTour::OverBudget { least, is_proven, .. } => {
            assert!(is_proven && asked.budget < Some(least), "seed {seed}");
            case.order_rules.choices.budget = Some(least);
            assert!(case.plan(limited_to(u64::MAX)).unwrap().is_ok(), "seed {seed}");
            case.order_rules.choices.budget = Some(least * (1.0 - 1e-9));
            assert_eq!(case.least_cost(), None, "seed {seed}");
        }
        NoTour::TooFewTargets { most, is_proven, .. } => {
            assert!(is_proven && asked.any > Some(most), "seed {seed}");
            case.order_rules.choices = Choices { budget: Some(1e15), any: None, scores: Vec::new(), ..asked };
            assert_eq!(case.best_score(), Some(most as f64), "seed {seed}");
        }
        NoTour::NoMember { member, .. } => {
            assert!(asked.groups.concat().contains(&member), "seed {seed}");
        }
        _ => {}
    }
}

#[test]
fn choices_with_mixed_rules_match_the_search_of_all_states() {
    let mut seen = BTreeMap::<_, usize>::new();
    for seed in 0..4000 {
        let size = Size { points: 14, links: 5, waypoints: 3, stations: 4, is_joined: seed % 3 == 0 };
        let mut case = choosing(seed, size, seed as usize % 7);
        let (least, clash) = (case.least_cost(), case.order_rules.to_rules().clash(case.visits.len()));
        let outcome = match case.plan(limited_to(u64::MAX)) {
            Ok(Ok(tour)) => {
                assert_same(&case.world, Some(tour.cost()), least, seed);
                assert!(
                    tour.is_optimal() && tour.score().is_none_or(|score| Some(score) == case.best_score()),
                    "seed {seed}"
                );
                Playthrough::check(&case, &tour).check_detours();
                if tour.order().len() < case.visits.len() { "some" } else { "all" }
            }
            Ok(Err(reason)) => {
                assert_eq!((least, clash), (None, None), "seed {seed}");
                check_reason(&mut case, reason);
                match reason {
                    NoTour::OverBudget { .. } => "over budget",
                    NoTour::TooFewTargets { .. } => "too few",
                    NoTour::NoMember { .. } => "no member",
                    _ => "no way",
                }
            }
            Err(error) => {
                assert_eq!((error.kind(), least), (ErrorKind::Invalid, None), "seed {seed}");
                assert!(
                    clash.is_some_and(|[a, b]| a != b && case.order_rules.choices.are_akin(a, b)),
                    "seed {seed}"
                );
                "clash"
            }
        };
        *seen.entry(outcome).or_default() += 1;
    }
    assert!(seen.len() == 7 && seen.values().all(|&count| count >= 3), "{seen:?}");
}

/// These have too many visits to be settled whatever the limits, so the searches, bounds and proofs all have a say.
#[test]
fn the_best_choice_lies_between_the_tour_and_its_bound() {
    let (mut proven, mut playable) = (0, 0);
    for seed in 0..70 {
        let size = Size { points: 60, links: 2, waypoints: 2, stations: 0, is_joined: true };
        let mut case = choosing(seed, size, 13);
        // A start spares the textbook one search for each target.
        case.start = case.start.or(Some(case.visits[0][0]));
        let best =
            if case.order_rules.choices.budget.is_some() { case.best_score() } else { case.least_cost() };
        for work in [3000, 3_000_000] {
            let Some(answer) = decided(&case, limited_to(work)) else { continue };
            assert_eq!(answer.is_ok(), best.is_some(), "seed {seed}");
            let (Ok(tour), Some(best)) = (answer, best) else { continue };
            Playthrough::check(&case, &tour);
            match tour.score().zip(tour.score_bound()) {
                Some((score, bound)) => assert!((score..=bound).contains(&best), "seed {seed}"),
                None if tour.is_optimal() || tour.cost() < best => {
                    assert_same(&case.world, Some(tour.cost()), Some(best), seed)
                }
                None => assert!(tour.lower_bound() <= best * (1.0 + 1e-13), "seed {seed}"),
            }
            proven += usize::from(tour.is_optimal() && work > 3000);
        }
        playable += usize::from(best.is_some());
    }
    assert!(playable > 45 && proven + 3 >= playable, "{proven} of {playable}");
}

#[test]
fn no_large_choice_beats_the_bound_of_another() {
    let (mut compared, mut undecided) = (0, 0);
    for seed in 0..120 {
        let targets = [25, 40, 80, 250][seed as usize % 4];
        let [links, waypoints, stations] = [[0, 0, 0], [0, 12, 0], [10, 6, 6]][seed as usize % 3];
        let case = choosing(
            seed,
            Size { points: 3 * targets, links, waypoints, stations, is_joined: seed % 5 > 0 },
            targets,
        );
        let mut drafts = Vec::new();
        let answers = [(1, 0), (1, 100_000), (2, 3_000_000)].map(|(threads, work)| {
            decided(&case, limited_to(work).threads(threads).seed(work).on_draft(|draft| drafts.push(draft)))
        });
        compared += usize::from(answers.iter().flatten().flatten().count() > 1);
        let tours: Vec<&Tour> = answers.iter().flatten().flatten().chain(&drafts).collect();
        assert!(tours.is_empty() || answers.iter().flatten().all(Result::is_ok), "seed {seed}");
        for tour in &tours {
            Playthrough::check(&case, tour);
            let is_proven_cost = tour.is_optimal() && tour.score().is_none();
            let bound = if is_proven_cost { tour.cost() } else { tour.lower_bound() };
            for other in &tours {
                assert!(
                    bound <= other.cost() * (1.0 + 1e-11) && tour.score_bound() >= other.score(),
                    "seed {seed}"
                );
            }
        }
        undecided +=
            usize::from(answers[2].is_none() && case.order_rules.to_rules().clash(targets).is_none());
    }
    assert!(compared > 60 && undecided < 8, "{compared} compared, {undecided} undecided");
}

fn along_a_line(targets: usize, rules: &TourRules) -> Result<Result<Tour, NoTour>, gridhop::Error> {
    let points: Vec<_> = (1..=targets).map(|x| Point::new(x as f64, 0.0)).collect();
    let planner = Planner::new(World::builder(Moves::Orthogonal).build()?);
    planner.tour_with_rules(&points, Ends::free().starting_at((0, 0)), rules, limited_to(5_000_000))
}

#[test]
fn scores_add_up_as_they_were_typed() {
    let tour = along_a_line(3, TourRules::new().budget(2.0).score(0, 0.1).score(1, 0.2)).unwrap().unwrap();
    assert_eq!((tour.score(), tour.score_bound()), (Some(0.3), Some(0.3)));
    let tour = along_a_line(2, TourRules::new().budget(2.0).score(0, 1.0).score(1, 1e12 - 2.0));
    assert_eq!(tour.unwrap().unwrap().score_bound(), Some(1e12 - 1.0));
    let mut rules = TourRules::new();
    (0..30).for_each(|target| _ = rules.budget(20.0).score(target, 1.0 / 3.0));
    let tour = along_a_line(30, &rules).unwrap().unwrap();
    assert!(
        tour.is_optimal() && tour.order().len() == 20 && (tour.score().unwrap() - 20.0 / 3.0).abs() < 1e-12
    );
}

#[test]
fn the_bound_allows_for_a_score_that_is_rounded_away() {
    let mut rules = TourRules::new();
    rules.budget(2.0).score(0, 0.0001).score(1, 1e9).score(2, 0.123_456_7);
    let tour = along_a_line(3, &rules).unwrap().unwrap();
    assert!((1e9 + 0.0001..1e9 + 0.03).contains(&tour.score_bound().unwrap()) && tour.order() == [0, 1]);
    // One that is past the budget takes no digits from the others.
    let tour = along_a_line(3, TourRules::new().budget(2.0).score(0, 0.25).score(1, 0.25).score(2, 1e12));
    assert_eq!(tour.unwrap().unwrap().score_bound(), Some(0.5));
}

#[test]
fn a_budget_with_room_to_spare_still_gives_a_short_way() {
    let points: Vec<_> = (0..60).map(|x| Point::new(if x == 0 { -3.0 } else { f64::from(x) }, 0.0)).collect();
    let planner = Planner::new(World::builder(Moves::Orthogonal).build().unwrap());
    let (ends, options) = (Ends::free().starting_at((0, 0)), limited_to(u64::MAX));
    let tour =
        planner.tour_with_rules(&points, ends, TourRules::new().budget(1000.0), options).unwrap().unwrap();
    assert_eq!((tour.score(), tour.cost()), (Some(60.0), 65.0));
}

#[test]
fn what_no_tour_can_reach_is_known_without_a_search() {
    let mut builder = World::builder(Moves::King);
    builder.waypoint((0, 0), 1.0).unwrap();
    let planner = Planner::new(builder.build().unwrap());
    let points: Vec<_> = (0..300).map(|x| Point::new(x, 1).on_layer(u32::from(x >= 297))).collect();
    let mut rules = TourRules::new();
    rules.unlock_on_visit([]);
    let most = |ends: Ends, count: usize| match planner
        .tour_with_rules(&points, ends, rules.clone().any(count), limited_to(0))
        .unwrap()
    {
        Err(NoTour::TooFewTargets { most, is_proven: true, .. }) => most,
        other => panic!("{other:?}"),
    };
    assert_eq!(most(Ends::free().starting_at(Point::new(0, 0).on_layer(1)), 4), 3);
    assert_eq!(most(Ends::free(), 298), 297);
}

#[test]
fn a_first_order_lets_a_target_stand_in_for_its_own_group() {
    let mut rules = TourRules::new();
    // The second of each group waits for a target that is out of reach.
    for first in (0..60).step_by(2) {
        rules.group([first, first + 1]).after([first], [first + 1]).after([first + 1], [60]);
    }
    let points: Vec<_> = (0..61).map(|x| Point::new(x, 0).on_layer(u32::from(x == 60))).collect();
    let planner = Planner::new(World::builder(Moves::King).build().unwrap());
    let tour =
        planner.tour_with_rules(&points, Ends::free().starting_at((0, 0)), rules.any(30), limited_to(0));
    assert_eq!(tour.unwrap().unwrap().order().len(), 30);
}

#[test]
fn bad_choices_are_refused() {
    let refusal = |rules: &TourRules| along_a_line(3, rules).unwrap_err().to_string();
    assert_eq!(refusal(TourRules::new().any(0)), "the number of targets to visit must be at least 1");
    assert_eq!(refusal(TourRules::new().budget(-1.0)), "the budget -1 is negative");
    assert_eq!(refusal(TourRules::new().budget(f64::NAN)), "the budget NaN is not a number");
    assert_eq!(refusal(TourRules::new().score(1, -2.0)), "target 1: the score -2 is negative");
    assert_eq!(refusal(TourRules::new().group([0, 1]).group([1, 2])), "target 1 is in two groups");
    assert_eq!(refusal(TourRules::new().group([])), "group 0 has no members");
    assert_eq!(refusal(TourRules::new().required([3])), "a rule names target 3, but there are only 3");
    let too_many = along_a_line(3, TourRules::new().any(usize::MAX)).unwrap();
    assert!(matches!(too_many, Err(NoTour::TooFewTargets { most: 3, is_proven: true, .. })));
}
