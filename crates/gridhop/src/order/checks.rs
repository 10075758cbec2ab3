//! The machinery for large problems, forced on for small ones and compared with plain methods. Every source
//! of costs runs these checks; `new_source(sites, random)` makes a random one.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::bound::{Ascent, ROUNDS};
use super::clock::Clock;
use super::greedy::greedy_tour;
use super::held_karp;
use super::model::{CostSource, Edge, Instance, Lengths, NONE, Problem, Weighing};
use super::proof::{Errands, Prover};
use super::schedule::{Effort, Purpose};
use super::sketch::{Sketch, filled_in};
use super::solve::{Solution, solve_large};
use crate::drafts::Drafts;
use crate::progress::Reporter;
use crate::random::{Random, seeded};

type NewSource<C> = fn(usize, &mut Random) -> C;

fn random_problem<'a, C: CostSource>(source: &'a C, targets: usize, random: &mut Random) -> Problem<'a, C> {
    let start = random.random_bool(0.6).then_some(targets);
    Problem::new(source, targets, start, *[None, start, Some(targets + 1)].choose(random).unwrap())
}

/// Calls `check(problem, best order, seed)` for each random problem that has a tour.
fn for_small_problems<C: CostSource>(
    new_source: NewSource<C>,
    seeds: u64,
    check: impl Fn(&Problem<C>, &[usize], u64),
) {
    let mut solvable = 0;
    for seed in 0..seeds {
        let random = &mut seeded(seed);
        let targets = random.random_range(3..=held_karp::MOST_TARGETS + 4).min(held_karp::MOST_TARGETS);
        let source = new_source(targets + 2, random);
        let problem = random_problem(&source, targets, random);
        let best = held_karp::best_order(&problem);
        assert_eq!(problem.obstacle().is_none(), problem.length_of(&best).is_finite(), "seed {seed}");
        if problem.obstacle().is_none() {
            check(&problem, &best, seed);
            solvable += 1;
        }
    }
    assert!(solvable > seeds / 2);
}

/// Checks all that holds however little work is allowed.
fn solve_and_check<C: CostSource>(
    problem: &Problem<C>,
    best: &[usize],
    work_limit: u64,
    seed: u64,
) -> Solution {
    let effort = Effort { deadline: None, work_limit, threads: 1, seed };
    let solution = solve_large(problem, effort, Purpose::Answer, &mut Reporter::default(), Drafts::default());
    let optimum = problem.length_of(best) / problem.source.per_cost();
    let [rounding, tolerance] = if problem.source.is_whole() { [0.0; 2] } else { [1e-15, 1e-12] };
    let mut order = solution.order.clone();
    order.sort_unstable();
    let figures = format!("seed {seed}: {solution:?}, for {optimum}");
    assert!(order.into_iter().eq(0..problem.targets) && solution.cost.is_finite(), "{figures}");
    assert!(solution.lower_bound <= optimum * (1.0 + rounding), "{figures}");
    assert!(!solution.optimal || solution.cost - solution.lower_bound <= tolerance * optimum, "{figures}");
    solution
}

pub(crate) fn check_proofs<C: CostSource>(new_source: NewSource<C>) {
    for_small_problems(new_source, 1500, |problem, best, seed| {
        assert!(solve_and_check(problem, best, 50_000_000, seed).optimal, "seed {seed} is not proven");
    });
}

/// Wherever a run stops.
pub(crate) fn check_bounds<C: CostSource>(new_source: NewSource<C>) {
    for_small_problems(new_source, 250, |problem, best, seed| {
        for work in [0, 300, 1000, 3000, 6000, 10_000, 15_000, 25_000, 40_000] {
            solve_and_check(problem, best, work, seed);
        }
    });
}

/// Every round, with a target's two penalties tied and apart, and with steps so large that ramps overshoot.
pub(crate) fn check_ascents<C: CostSource>(new_source: NewSource<C>) {
    for_small_problems(new_source, 400, |problem, best, seed| {
        let instance = Instance::new(problem, &problem.rough_order());
        let optimum = instance.cost_of(&instance.terminals.tour_through(best)).unwrap() + instance.scale.room;
        let (open, stop) = (instance.opened(), AtomicBool::new(false));
        let tour: Vec<_> = instance.edges_of(&instance.terminals.tour_through(best)).collect();
        let is_tied = instance.terminals.directed && seed % 2 == 0;
        let (mut ascent, mut clock) =
            (Ascent::new(&open, Vec::new(), &tour, is_tied), Clock::new(u64::MAX, None, &stop));
        for (steps, sizes) in [(0, [0.0; 2]), (10, [3.0; 2])].into_iter().chain(ROUNDS) {
            if steps > 0 {
                ascent.climb(steps, sizes, &mut clock);
            }
            let bound = ascent.price(&mut clock).unwrap();
            assert!(bound <= optimum, "seed {seed}: the bound {bound} passes {optimum}");
        }
    });
}

/// A sketch's bound holds for the whole, and its tour is filled in without a change of order.
pub(crate) fn check_sketches<C: CostSource>(new_source: NewSource<C>) {
    let (useful, filled) = (Cell::new(0), Cell::new(0));
    for_small_problems(new_source, 400, |problem, best, seed| {
        let (random, optimum) = (&mut seeded(seed), problem.length_of(best));
        let mut sketch =
            Sketch::spread_out(problem, random.random_range(1..problem.targets), &mut || true).unwrap();
        sketch.refine(random.random_range(0..4), &mut || true);
        sketch.put_in_order(&held_karp::best_order(&sketch.problem(&sketch.table())));
        let bound = sketch.bound_on_whole(sketch.length());
        assert!(bound <= optimum, "seed {seed}: the bound {bound} passes {optimum}");
        useful.set(useful.get() + usize::from(bound > 0.9 * optimum));

        let instance = Instance::new(problem, &problem.rough_order());
        let (terminals, mut finder) = (&instance.terminals, C::edge_finder(&instance));
        assert!(
            instance.scale.least_tour_cost(bound) <= instance.cost_of(&terminals.tour_through(best)).unwrap()
        );
        if let Some(tour) = filled_in(&instance, &sketch.targets, &mut *finder, &mut || true) {
            let mut order = terminals.targets_along(&tour);
            assert!(
                order.iter().filter(|target| sketch.targets.contains(target)).eq(&sketch.targets),
                "seed {seed}"
            );
            order.sort_unstable();
            assert!(order.into_iter().eq(0..problem.targets), "seed {seed}");
            filled.set(filled.get() + 1);
        }
    });
    assert!(useful.get() > 20 && filled.get() > 150, "{useful:?}, {filled:?}");
}

/// Each group's lightest edge, for a source that may overstate the lengths of the `truth`.
pub(crate) fn check_trees<C: CostSource>(problem: &Problem<C>, truth: &impl Lengths, seed: u64) {
    let (random, instance) = (&mut seeded(seed), Instance::new(problem, &problem.rough_order()));
    let (terminals, scale) = (&instance.terminals, &instance.scale);
    let size = scale.ceiling / [20, 2000][seed as usize % 2];
    let penalties: Vec<_> = terminals.all().map(|_| random.random_range(-size..=size) as f64).collect();
    let groups: Vec<_> =
        terminals.all().map(|terminal| terminal / 60 + 3 * random.random_range(0..2)).collect();
    let mut expected = [f64::INFINITY; 6];
    for (from, to) in terminals.all().flat_map(|from| terminals.partners(from, 0).map(move |to| (from, to))) {
        let ends =
            if terminals.may_depart(from) { [from, to] } else { [to, from] }.map(|end| terminals.site(end));
        let edge =
            Edge::new(from, to, ends[0].zip(ends[1]).map_or(0, |(a, b)| scale.cost(truth.length(a, b))));
        let (group, slack) = (groups[from as usize], if scale.room == 0 { 0 } else { edge.cost >> 38 });
        if group != groups[to as usize] && terminals.is_useful(Edge { cost: edge.cost + slack, ..edge }) {
            expected[group as usize] = expected[group as usize].min(edge.weight(&penalties));
        }
    }
    let (mut found, mut floors) =
        ([(f64::INFINITY, Edge::new(NONE, NONE, 0)); 6], vec![f64::NEG_INFINITY; terminals.len()]);
    let weighing = Weighing { penalties: &penalties, groups: &groups };
    C::edge_finder(&instance).leave_groups(weighing, &mut found, &mut floors, &mut |_| true).unwrap();
    for ((weight, edge), expected) in found.into_iter().zip(expected) {
        let rounding = if scale.room == 0 { 0.0 } else { 4.0 + 1e-10 * edge.cost as f64 };
        let is_useless = edge.cost == scale.ceiling
            || edge.ends[0] != NONE
                && !terminals.is_useful(Edge { cost: edge.cost + rounding as i64, ..edge });
        assert!(
            weight <= expected + 1e-3 * rounding + rounding.min(4.0),
            "seed {seed}: {weight} for {expected}"
        );
        assert!(weight >= expected - rounding || is_useless, "seed {seed}: {weight} for {expected}");
    }
}

/// The local search finds the best order of a small problem at once, and a proof that wrongly rules that
/// order out would then look right. So here the prover starts from a worse one, with no edges but its own,
/// and must find the best by itself.
pub(crate) fn check_prover_alone<C: CostSource>(new_source: NewSource<C>) {
    for_small_problems(new_source, 1500, |problem, best, seed| {
        let (random, mut worse) = (&mut seeded(seed), best.to_vec());
        let from = random.random_range(0..best.len() - 2);
        worse[from..if seed % 2 == 0 { from + 3 } else { best.len() }].shuffle(random);
        problem.sort_by_stage(&mut worse);
        let instance = Instance::new(problem, &worse);
        let (terminals, room) = (&instance.terminals, instance.scale.room);
        let [optimum, mut cost] =
            [best, &worse].map(|order| instance.cost_of(&terminals.tour_through(order)).unwrap());
        if cost <= room {
            return;
        }
        let (stop, mut finder) = (AtomicBool::new(false), C::edge_finder(&instance));
        let errands = Errands::default();
        let (mut prover, mut clock) = (
            Prover::new(&instance, &terminals.tour_through(&worse), &[], &errands, seed),
            Clock::new(50_000_000, None, &stop),
        );
        while !prover.is_done() {
            assert!(clock.is_running(), "seed {seed} takes too long");
            let whole = prover.advance(cost, &mut clock).filter(|edges| edges.len() <= problem.targets + 1);
            let tour = whole.and_then(|edges| greedy_tour(&instance, &mut *finder, edges.into_iter()));
            cost = tour.and_then(|tour| instance.cost_of(&tour)).map_or(cost, |found| found.min(cost));
            assert!(prover.bound() <= optimum, "seed {seed}: the bound {} passes {optimum}", prover.bound());
        }
        assert!(prover.bound() >= cost - room, "seed {seed}: {} does not prove {cost}", prover.bound());
    });
}

/// Against a look at every pair.
pub(crate) fn check_finder<C: CostSource>(new_source: NewSource<C>) {
    for seed in 0..150 {
        let random = &mut seeded(seed);
        let source = new_source(62, random);
        let problem = random_problem(&source, 60, random);
        if problem.obstacle().is_some() {
            continue;
        }
        let instance = Instance::new(&problem, &problem.rough_order());
        let (terminals, mut finder) = (&instance.terminals, C::edge_finder(&instance));
        let size = instance.scale.ceiling / 200;
        let penalties: Vec<_> = terminals.all().map(|_| random.random_range(-size..=size) as f64).collect();
        let groups: Vec<_> =
            terminals.all().map(|terminal| terminal / 40 + 3 * random.random_range(0..2)).collect();
        let (weighing, mut lightest) =
            (Weighing { penalties: &penalties, groups: &groups }, vec![f64::INFINITY; 7]);
        let mut expected = Vec::new();
        for from in terminals.all() {
            let group = groups[from as usize];
            let others =
                terminals.all().filter(|&to| terminals.may_join(from, to) && groups[to as usize] != group);
            let edges = others.map(|to| instance.edge(from, to)).filter(|&edge| terminals.is_useful(edge));
            let mut weights: Vec<_> = edges.map(|edge| edge.weight(&penalties)).collect();
            weights.sort_by(f64::total_cmp);
            expected.extend(weights.iter().take(3));
            lightest[group as usize] = weights.into_iter().fold(lightest[group as usize], f64::min);
        }
        let found = finder.lightest(weighing, 3, false, &mut |_| true);
        assert_eq!(
            found.iter().map(|edge| edge.weight(&penalties)).collect::<Vec<_>>(),
            expected,
            "seed {seed}"
        );
        let (mut found, mut floors) =
            ([(f64::INFINITY, Edge::new(NONE, NONE, 0)); 7], vec![f64::NEG_INFINITY; terminals.len()]);
        finder.leave_groups(weighing, &mut found, &mut floors, &mut |_| true).unwrap();
        assert_eq!(found.map(|(weight, _)| weight)[..], lightest, "seed {seed}");
    }
}

mod tables {
    use super::*;
    use crate::order::model::Table;

    fn random_table(size: usize, random: &mut Random) -> Table {
        let kinds: [fn(&mut Random) -> f64; 8] = [
            |random| f64::from(random.random_range(0..=1)),
            |random| f64::from(random.random_range(0..=4)),
            |random| f64::from(random.random_range(0..=100)),
            |random| random.random_range(0.0..1e12_f64).round(),
            |random| f64::from(random.random_range(0..=1000)) * 0.137,
            |random| 10_f64.powf(random.random_range(-6.0..12.0)),
            // A few sizes, each far above the next, with ties in each that only the next can break.
            |random| [1e14, 1e7, 1.0].iter().map(|size| size * f64::from(random.random_range(0..3))).sum(),
            |random| if random.random_bool(0.3) { random.random_range(0.0..1e-9) } else { 1e12 },
        ];
        let new_length = kinds.choose(random).unwrap();
        let (symmetric, gaps) = (random.random_bool(0.5), *[0.0, 0.0, 0.0, 0.75].choose(random).unwrap());
        let mut lengths = vec![0.0; size * size];
        for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let fresh = if random.random_bool(gaps) { f64::INFINITY } else { new_length(random) };
            lengths[a * size + b] = if symmetric && b < a { lengths[b * size + a] } else { fresh };
        }
        let is_shortest = gaps > 0.0 || random.random_bool(0.2);
        // Reaching is transitive in any world, so close the gaps that a detour crosses.
        for (via, entry) in (0..size).flat_map(|via| (0..size * size).map(move |entry| (via, entry))) {
            if is_shortest {
                lengths[entry] = lengths[entry]
                    .min(lengths[entry / size * size + via] + lengths[via * size + entry % size]);
            }
        }
        let table = Table::new(size, lengths, 1.0);
        if is_shortest { table.of_shortest_ways() } else { table }
    }

    #[test]
    fn the_proven_length_is_held_karps() {
        check_proofs(random_table);
    }

    #[test]
    fn a_bound_never_passes_the_optimum() {
        check_bounds(random_table);
    }

    #[test]
    fn no_ascent_passes_the_optimum() {
        check_ascents(random_table);
    }

    #[test]
    fn a_sketch_bounds_the_whole_and_keeps_its_order() {
        check_sketches(random_table);
    }

    #[test]
    fn the_prover_finds_the_optimum_alone() {
        check_prover_alone(random_table);
    }

    #[test]
    fn the_lightest_edges_are_found() {
        check_finder(random_table);
    }
}
