//! The same for courses with a choice.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{SITES, clock, is_about, random_course, random_ways};
use crate::order::model::{Lengths, Table};
use crate::order::ruled::best::Best;
use crate::order::ruled::construct::as_wished;
use crate::order::ruled::course::{Choice, Closure, Course, Need, Passage, Travel, Walks};
use crate::order::ruled::gathering::gathered;
use crate::order::ruled::neighbours::Neighbours;
use crate::order::ruled::proof::{Network, Prover};
use crate::order::ruled::sequence::Chooser;
use crate::order::ruled::subsets;
use crate::order::ruled::tree::{Graph, PrizeAscent};
use crate::random::{Random, seeded};

/// Makes most targets optional, and some gates needs.
fn add_choice(course: &mut Course, random: &mut Random) {
    course.required = *[0, 0, 0, 1, 2].choose(random).unwrap().min(&course.targets);
    let (optional, kind) = (course.required as u32..course.targets as u32, random.random_range(0..4));
    let mut groups = vec![Vec::new(); if kind == 0 { 3 } else { random.random_range(0..3) }];
    for visit in optional.clone() {
        let group = random.random_range(0..if kind == 0 { 3 } else { 4 });
        groups.get_mut(group).into_iter().for_each(|group| group.push(visit));
    }
    groups.retain(|group| !group.is_empty());
    let gates = course.precedence.gates.iter().filter(|gate| optional.contains(&gate.earlier[0]));
    let needs = gates.filter(|_| random.random_bool(0.5));
    let needs =
        needs.map(|gate| Need { later: gate.later.clone(), clauses: vec![gate.earlier.clone()] }).collect();
    let (most_score, most_stay) =
        (*[1, 9, 1 << 40].choose(random).unwrap(), *[0, 0, 20].choose(random).unwrap());
    let (mut worths, mut stays) = (vec![[0; 2]; course.visits.len()], vec![0.0; course.visits.len()]);
    for visit in (0..course.targets).chain(random.random_bool(0.2).then_some(course.start())) {
        let score = if kind >= 2 { random.random_range(0..=most_score) } else { 0 };
        (worths[visit], stays[visit]) =
            ([random.random_range(1..=2), score], random.random_range(0..=most_stay).into());
    }
    let mut choice = Choice::new(worths, stays, groups, needs);
    choice.is_one_of_each = kind == 0;
    choice.least_count = if kind % 2 == 1 { random.random_range(1..=course.targets as i64) } else { 0 };
    choice.budget = (kind >= 2).then(|| random.random_range(0..150).into());
    course.choice = Some(choice);
}

/// Calls `check` with a course, a poor order for it, and the best one.
fn for_choices(count: u64, is_tree: bool, mut check: impl FnMut(u64, &Course, &Best, &Best)) {
    for seed in 0..count {
        let mut random = seeded(seed);
        let is_two_way = is_tree || random.random_bool(0.5);
        let ways = random_ways(&mut random, is_two_way);
        let mut course = random_course(&ways, &mut random, is_tree);
        add_choice(&mut course, &mut random);
        let (poor, oracle) = (Best::new(&course), Best::new(&course));
        poor.offer(&as_wished(&course, &(0..course.required).map(Passage::through).collect::<Vec<_>>()));
        if seed % 3 > 0 {
            poor.offer(&gathered(&course, course.choice.as_ref().unwrap(), seed % 3 == 1, &mut clock()));
        }
        subsets::search(&course, &oracle, &vec![0.0; course.visits.len()], usize::MAX, &mut clock());
        check(seed, &course, &poor, &oracle);
    }
}

fn is_as_good(course: &Course, best: &Best, oracle: &Best) -> bool {
    match course.has_budget() {
        true => best.score() == oracle.score(),
        false => {
            best.is_playable() == oracle.is_playable()
                && (!best.is_playable() || is_about(best.length(), oracle.length()))
        }
    }
}

fn assert_bounds_hold(seed: u64, course: &Course, best: &Best, oracle: &Best) {
    assert!(best.score_bound() >= oracle.score(), "seed {seed}: {} < {}", best.score_bound(), oracle.score());
    assert!(
        !oracle.is_playable() || best.bound() <= oracle.length() * (1.0 + 1e-14),
        "seed {seed}: {}",
        best.bound()
    );
    assert!(!best.is_proven() || is_as_good(course, best, oracle), "seed {seed}");
}

#[test]
fn the_prover_alone_finds_and_proves_the_best_choice() {
    let (mut impossible, mut open) = (0, 0);
    for_choices(3000, false, |seed, course, best, oracle| {
        let closure = Closure::new(course);
        let network = Network::new(course, &closure).unwrap();
        let mut prover = Prover::new(&network, best, seed, &mut clock());
        for _ in (0..1000).take_while(|_| !best.is_proven()) {
            prover.advance(&mut clock());
            assert_bounds_hold(seed, course, best, oracle);
            if prover.is_outgrown() {
                prover = Prover::new(&network, best, seed, &mut clock());
            }
        }
        open += usize::from(!best.is_proven() && course.travel.boarding.len() <= 1);
        impossible += usize::from(best.is_proven() && !best.is_playable());
    });
    assert!(impossible > 100 && open < 20, "{impossible} impossible, {open} open");
}

#[test]
fn the_bound_by_prizes_is_true_and_mostly_close() {
    for is_tree in [false, true] {
        let (mut close, mut tried) = (0, 0);
        for_choices(1000, is_tree, |seed, course, best, oracle| {
            let known = if course.has_budget() { course.longest_allowed() } else { best.length() };
            if known > 0.0 && (best.is_playable() || course.has_budget()) {
                let graph = Graph::new(course, known, None);
                let mut ascent = PrizeAscent::new(&graph, course.choice.as_ref().unwrap(), best);
                for steps in [0, 100] {
                    ascent.climb(steps, [0.3, 0.003], &mut clock());
                    ascent.price(&mut clock()).unwrap();
                    assert_bounds_hold(seed, course, best, oracle);
                }
                assert!(ascent.order().is_none_or(|order| course.is_obeyed_by(&order)), "seed {seed}");
                tried += usize::from(!course.has_budget());
                close += usize::from(!course.has_budget() && best.bound() > 0.7 * oracle.length());
            }
        });
        assert!(!is_tree || 2 * close > tried, "{close} of {tried}");
    }
}

#[test]
fn the_search_alone_mostly_finds_the_best_choice() {
    let mut missed = 0;
    for_choices(800, false, |seed, course, best, oracle| {
        let closure = Closure::new(course);
        let neighbours = Neighbours::new(course, &closure, &mut clock());
        let mut chooser =
            Chooser::new((course, course.choice.as_ref().unwrap()), best, (&closure, &neighbours), seed);
        chooser.search(200_000, &mut clock());
        assert_bounds_hold(seed, course, best, oracle);
        missed += usize::from(!is_as_good(course, best, oracle));
    });
    assert!(missed < 24, "{missed}");
}

#[test]
fn a_hub_that_is_made_plain_changes_no_step_and_no_proof() {
    let mut found = 0;
    for seed in 0..600 {
        let mut random = seeded(seed);
        let (walks, fee) = (random_ways(&mut random, true), f64::from(random.random_range(0..8)));
        let way = |pair: usize| {
            walks.length(pair / SITES, pair % SITES).min(fee + walks.length(1, pair % SITES).min(9.0))
        };
        let ways = Table::as_given(SITES, (0..SITES * SITES).map(way).collect());
        let mut course = random_course(&ways, &mut random, false);
        course.visits.drain(course.targets..course.start());
        course.precedence = course.precedence.renamed(course.visits.len(), Some);
        course.travel = Travel::new(&ways, SITES, Vec::new(), Vec::new());
        add_choice(&mut course, &mut random);
        let Some(walks) = Walks::of(&course, &mut clock()) else { continue };
        let with_hub = walks.course(&course);
        let (best, oracle) = (Best::new(&course), Best::new(&course));
        best.offer(&as_wished(&course, &(0..course.required).map(Passage::through).collect::<Vec<_>>()));
        subsets::search(&course, &oracle, &vec![0.0; course.visits.len()], usize::MAX, &mut clock());
        for order in [best.order(), oracle.order()].into_iter().filter(|order| !order.is_empty()) {
            assert!(course.steps_of(&order).eq(with_hub.steps_of(&order)), "seed {seed}");
        }
        let closure = Closure::new(&with_hub);
        let network = Network::new(&with_hub, &closure).unwrap();
        let mut prover = Prover::new(&network, &best, seed, &mut clock());
        for _ in (0..1000).take_while(|_| !best.is_proven()) {
            prover.advance(&mut clock());
            assert_bounds_hold(seed, &course, &best, &oracle);
        }
        found += usize::from(best.is_proven());
    }
    assert!(found > 500, "{found}");
}
