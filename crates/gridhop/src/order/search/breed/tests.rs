//! Populations and their cycles, against plain counts on random tables.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use rand::RngExt;

use super::cross::Crosser;
use super::cycles::Cycles;
use super::member::Member;
use super::population::{Population, Turn};
use crate::order::clock::Clock;
use crate::order::held_karp;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, NONE, Problem, Table};
use crate::order::search::advice::Advice;
use crate::random::{Random, seeded};

struct Case<'a> {
    instance: &'a Instance<'a, Table>,
    best: &'a Incumbent<'a, Table>,
    advice: Advice,
    population: Population<'a, Table>,
}

impl Case<'_> {
    /// Takes turns until the population is over, or `goes_on` says no after one.
    fn breed(&self, random: &mut Random, mut goes_on: impl FnMut() -> bool) {
        let (stop, crosser) = (AtomicBool::new(false), &mut Crosser::new(self.instance.terminals.len()));
        let clock = &mut Clock::new(u64::MAX, None, &stop);
        while self.population.take_turn(&self.advice, crosser, random, clock) != Turn::Over && goes_on() {}
    }

    fn total_cost(&self) -> i64 {
        self.population.pool().waiting.iter().map(|member| member.cost).sum()
    }
}

/// Checks the founders of a problem for each seed. Costs have ties or decimals, and may be directed; ends
/// are fixed, free or the same.
fn for_populations(
    targets: std::ops::Range<usize>,
    mut check: impl FnMut(&Problem<Table>, &Case, &mut Random),
) {
    const FOUNDERS: usize = 12;
    for seed in 0..72 {
        let random = &mut seeded(seed as u64);
        let targets = random.random_range(targets.clone());
        let (sites, unit, is_directed) = (targets + 2, [1.0, 1e7 / 3.0][seed % 2], seed / 2 % 3 == 0);
        let mut lengths: Vec<_> =
            (0..sites * sites).map(|_| f64::from(random.random_range(1..200)) * unit).collect();
        for place in (0..sites * sites).filter(|_| !is_directed) {
            lengths[place] = lengths[place % sites * sites + place / sites];
        }
        let table = Table::new(sites, lengths, 1.0);
        let (start, end) = [
            (None, None),
            (Some(targets), None),
            (Some(targets), Some(targets)),
            (Some(targets), Some(targets + 1)),
        ][seed / 6 % 4];
        let problem = Problem::new(&table, targets, start, end);
        let known = problem.rough_order();
        let instance = Instance::new(&problem, &known);
        let terminals = &instance.terminals;
        let pairs = terminals.all().flat_map(|a| terminals.partners(a, a).map(move |b| (a, b)));
        let mut edges: Vec<_> = pairs.map(|(a, b)| instance.edge(a, b)).collect();
        edges.sort_by_key(|edge| edge.cost);
        let penalties = terminals.all().map(|_| random.random_range(-5.0..5.0)).collect();
        let advice = Advice::new(terminals, edges.into_iter(), penalties);

        let best = Incumbent::new(&instance, terminals.tour_through(&known));
        let population = Population::new(&instance, &best, &advice, FOUNDERS);
        let case = Case { instance: &instance, best: &best, advice, population };
        let mut turns = 0;
        case.breed(random, || {
            turns += 1;
            turns < FOUNDERS
        });
        assert!(case.population.pool().waiting.len() > FOUNDERS / 2, "seed {seed}");
        check(&problem, &case, random);
    }
}

fn assert_sound(Case { instance, best, population, .. }: &Case) {
    let (members, census) = (&population.pool().waiting, &population.census);
    assert_eq!(members.iter().filter(|member| member.is_champion).count(), 1);
    let (terminals, mut counts) = (&instance.terminals, HashMap::new());
    for member in members {
        let len = terminals.len();
        assert_eq!(member.order.len(), len);
        for (position, &node) in member.order.iter().enumerate() {
            assert_eq!(member.positions[node as usize] as usize, position);
            let [before, next] = [len - 1, 1].map(|ahead| member.order[(position + ahead) % len]);
            assert!([[before, next], [next, before]].contains(&member.neighbours(node, census)));
            let mate = terminals.mates[node as usize];
            assert!([NONE, before, next].contains(&mate) && (next == mate || terminals.may_join(node, next)));
        }
        assert_eq!(instance.cost_of(&member.order), Some(member.cost));
        assert!(best.cost() <= member.cost);
        member.links.as_flattened().iter().for_each(|&edge| *counts.entry(edge).or_insert(0) += 1);
    }
    assert!(counts.into_iter().all(|(edge, ends)| ends == 2 * census.count(edge)));
}

#[test]
fn every_child_is_one_tour_of_the_cost_that_it_claims() {
    let mut gains = 0;
    for_populations(4..150, |_, case, random| {
        let mut total = case.total_cost();
        case.breed(random, || {
            let before = std::mem::replace(&mut total, case.total_cost());
            assert!(total <= before);
            if total < before {
                gains += 1;
                assert_sound(case);
            }
            true
        });
        assert_sound(case);
    });
    assert!(gains > 1000, "{gains}");
}

#[test]
fn threads_that_share_a_population_leave_it_sound() {
    for_populations(50..150, |_, case, _| {
        let before = case.total_cost();
        std::thread::scope(|scope| {
            for seed in 0..3 {
                scope.spawn(move || case.breed(&mut seeded(seed), || true));
            }
        });
        assert!(case.total_cost() < before);
        assert_sound(case);
    });
}

#[test]
fn cycles_alternate_and_hold_each_edge_of_the_difference_once() {
    for_populations(4..150, |_, Case { instance, population, .. }, random| {
        let (mut pool, census) = (population.pool(), &population.census);
        let edges = |member: &Member| member.links.as_flattened().iter().copied().collect::<HashSet<_>>();
        let mut cycles = Cycles::new(instance.terminals.len());
        for pair in pool.waiting.make_contiguous().windows(2) {
            let [own, other] = [edges(&pair[0]), edges(&pair[1])];
            let mut left: [HashSet<_>; 2] = [&own - &other, &other - &own];
            cycles.find([&pair[0], &pair[1]], census, random);
            for cycle in cycles.iter() {
                assert!(cycle.len().is_multiple_of(2));
                for (place, step) in cycle.iter().enumerate() {
                    assert!(left[place % 2].remove(&step.edge));
                    assert_eq!(census.other_end(step.edge, step.node), cycle[(place + 1) % cycle.len()].node);
                }
            }
            assert!(left.iter().all(HashSet::is_empty));
        }
    });
}

#[test]
fn a_population_nearly_always_ends_at_the_best_tour_of_a_small_problem() {
    let mut misses = 0;
    for_populations(9..13, |problem, case @ Case { instance, best, .. }, random| {
        case.breed(random, || true);
        let least = instance.cost_of(&instance.terminals.tour_through(&held_karp::best_order(problem)));
        misses += usize::from(best.cost() > least.unwrap() + instance.scale.room);
    });
    assert!(misses <= 7, "{misses}");
}
