//! Each bound, proof and search on its own, as the others would hide its faults. The dynamic programme is the
//! oracle here; the property tests of the crate hold that to the textbook's search.

mod choice;

use std::sync::atomic::AtomicBool;

use rand::RngExt;

use crate::order::clock::Clock;
use crate::order::model::{Lengths, Table};
use crate::order::precedence::Precedence;
use crate::order::ruled::best::Best;
use crate::order::ruled::construct::as_wished;
use crate::order::ruled::course::{Closure, Course, Passage, Stop, Travel, Visit};
use crate::order::ruled::neighbours::Neighbours;
use crate::order::ruled::proof::{Network, Prover};
use crate::order::ruled::sequence::Annealer;
use crate::order::ruled::subsets;
use crate::order::ruled::tree::{Ascent, Graph, TreeSearch};
use crate::random::{Random, seeded};

static NEVER: AtomicBool = AtomicBool::new(false);

fn clock() -> Clock<'static> {
    Clock::new(u64::MAX, None, &NEVER)
}

/// Enough for eight visits with two ends, three detours, a start and an end.
const SITES: usize = 21;

/// They obey the triangle inequality. Some have one-way short cuts, and some a part that cannot be left.
fn random_ways(random: &mut Random, is_two_way: bool) -> Table {
    let (is_whole, far) = (random.random_bool(0.5), if random.random_bool(0.1) { 1e6 } else { 0.0 });
    let mut points: Vec<[f64; 2]> =
        (0..SITES).map(|_| [0; 2].map(|_| random.random_range(0..40).into())).collect();
    points[0][0] += far;
    let between = |[a, b]: [f64; 2], [c, d]: [f64; 2]| match is_whole {
        true => (a - c).abs() + (b - d).abs(),
        false => (a - c).hypot(b - d),
    };
    let mut ways: Vec<_> =
        points.iter().flat_map(|&from| points.iter().map(move |&to| between(from, to))).collect();
    if !is_two_way && random.random_bool(0.3) {
        (0..3).for_each(|from| ways[from * SITES + 3..(from + 1) * SITES].fill(f64::INFINITY));
    }
    for _ in 0..if is_two_way { 0 } else { random.random_range(0..12) } {
        let way = &mut ways[random.random_range(3 * SITES..SITES * SITES)];
        *way = way.min(1.0);
    }
    for (via, pair) in (0..SITES).flat_map(|via| (0..SITES * SITES).map(move |pair| (via, pair))) {
        ways[pair] = ways[pair].min(ways[pair / SITES * SITES + via] + ways[via * SITES + pair % SITES]);
    }
    Table::as_given(SITES, ways)
}

/// One that `is_tree` has only rules that a tree holds.
fn random_course<'a>(ways: &'a Table, random: &mut Random, is_tree: bool) -> Course<'a> {
    let (required, optional) = (random.random_range(1..=8), random.random_range(0..=3));
    let segments = [0.0, 0.0, 0.5][random.random_range(0..3)];
    let mut visits: Vec<_> = (0..required as u32).map(Visit::at).collect();
    for visit in &mut visits {
        if random.random_bool(segments) {
            (visit.exit, visit.is_reversible) = (8 + visit.entry, is_tree || random.random_bool(0.5));
        }
    }
    visits.extend((16..16 + optional).map(Visit::at));
    let (hubs, share) =
        (random.random_range(1..=if is_tree { 1 } else { 2 }), [0.0, 0.4][random.random_range(0..2)]);
    let mut stops = Vec::new();
    for site in visits.iter().flat_map(|visit| [visit.entry, visit.exit]) {
        if site >= 16 || random.random_bool(share) {
            let (hub, fee) = (random.random_range(0..hubs), random.random_range(0..8).into());
            stops.push(Stop { site, hub, fee, is_open: site < 16 && random.random_bool(0.15) });
        }
    }
    let mut boarding = vec![vec![0.0; SITES]; if stops.is_empty() { 0 } else { hubs }];
    for hub in boarding.iter_mut().skip(usize::from(is_tree || random.random_bool(0.6))) {
        let doors = [0; 3].map(|_| random.random_range(0..SITES));
        let to_door =
            |site| doors.map(|door| ways.length(site, door)).into_iter().fold(f64::INFINITY, f64::min);
        *hub = (0..SITES).map(to_door).collect();
    }
    let nowhere = SITES as u32;
    let ends = [[19, nowhere], [nowhere, nowhere], [19, 20], [19, 19], [nowhere, 20]];
    let ends = ends[random.random_range(0..if is_tree { 1 } else { ends.len() })];
    visits.extend(ends.map(Visit::at));
    let mut precedence = Precedence::new(visits.len());
    for _ in 0..if is_tree { 0 } else { [0, 0, 2, 6][random.random_range(0..4)] } {
        let [a, b] = [0; 2].map(|_| random.random_range(0..required as u32));
        precedence.add(vec![a.min(b)], vec![a.max(b)]);
    }
    let (travel, is_loop) =
        (Travel::new(ways, SITES, stops, boarding), ends == [nowhere; 2] && random.random_bool(0.5));
    Course {
        travel,
        visits,
        required,
        targets: required,
        choice: None,
        precedence,
        is_loop,
        is_whole: ways.is_whole(),
        per_cost: 1.0,
    }
}

/// Calls `check` with a course, a poor order for it, and the best length.
fn for_courses(count: u64, is_tree: bool, mut check: impl FnMut(u64, &Course, &Best, f64)) {
    for seed in 0..count {
        let mut random = seeded(seed);
        let is_two_way = is_tree || random.random_bool(0.5);
        let ways = random_ways(&mut random, is_two_way);
        let course = random_course(&ways, &mut random, is_tree);
        let (poor, oracle) = (Best::new(&course), Best::new(&course));
        poor.offer(&as_wished(&course, &(0..course.required).map(Passage::through).collect::<Vec<_>>()));
        subsets::search(&course, &oracle, &vec![0.0; course.visits.len()], usize::MAX, &mut clock());
        check(seed, &course, &poor, oracle.length());
    }
}

fn is_about(length: f64, best: f64) -> bool {
    (length - best).abs() <= 1e-12 * best
}

#[test]
fn a_programme_that_is_stopped_claims_no_proof() {
    let mut stopped = 0;
    for_courses(300, false, |seed, course, best, shortest| {
        let stop = AtomicBool::new(false);
        let clock = &mut Clock::new(10 * seed, None, &stop);
        subsets::search(course, best, &vec![0.0; course.visits.len()], usize::MAX, clock);
        let is_wrong = best.is_proven() && shortest.is_finite() && !is_about(best.length(), shortest);
        assert!(!is_wrong, "seed {seed}");
        stopped += usize::from(!best.is_proven());
    });
    assert!((50..250).contains(&stopped), "{stopped}");
}

#[test]
fn the_prover_alone_finds_and_proves_the_best_order() {
    let (mut impossible, mut open) = (0, 0);
    for_courses(1500, false, |seed, course, best, shortest| {
        let closure = Closure::new(course);
        let network = Network::new(course, &closure).unwrap();
        let mut prover = Prover::new(&network, best, seed, &mut clock());
        for _ in (0..500).take_while(|_| !best.is_proven()) {
            prover.advance(&mut clock());
            assert!(best.bound() <= shortest * (1.0 + 1e-14), "seed {seed}: {} > {shortest}", best.bound());
            if prover.is_outgrown() {
                prover = Prover::new(&network, best, seed, &mut clock());
            }
        }
        // With several hubs the programme is only a relaxation.
        open += usize::from(!best.is_proven() && course.travel.boarding.len() <= 1);
        if best.is_proven() && shortest.is_finite() {
            assert!(is_about(best.length(), shortest), "seed {seed}: {} for {shortest}", best.length());
        }
        impossible += usize::from(best.is_proven() && !best.is_playable());
    });
    assert!(impossible > 10 && open < 10, "{impossible} impossible, {open} open");
}

#[test]
fn the_bound_of_the_tree_is_true_and_mostly_close() {
    for is_tree in [false, true] {
        let mut close = 0;
        for_courses(600, is_tree, |seed, course, best, shortest| {
            if best.is_playable() && shortest > 0.0 {
                let graph = Graph::new(course, best.length(), None);
                let mut ascent = Ascent::new(&graph, &best.order(), &mut clock()).unwrap();
                let first = ascent.price(&mut clock()).unwrap();
                ascent.climb(100, [0.3, 0.003], &mut clock());
                let bound = ascent.price(&mut clock()).unwrap().max(first);
                assert!(bound <= shortest * (1.0 + 1e-14), "seed {seed}: {bound} > {shortest}");
                close += usize::from(bound > 0.9 * shortest);
            }
        });
        assert!(!is_tree || close > 510, "{close}");
    }
}

#[test]
fn the_search_on_the_tree_alone_mostly_finds_the_best_order() {
    for is_tree in [false, true] {
        let mut found = 0;
        for_courses(200, is_tree, |seed, course, best, shortest| {
            if best.is_playable() && shortest > 0.0 {
                let graph = Graph::new(course, best.length(), None);
                let mut ascent = Ascent::new(&graph, &best.order(), &mut clock()).unwrap();
                ascent.price(&mut clock());
                let search = TreeSearch::new(&graph, best.length(), best, &ascent);
                let order = search.search(50_000, &mut seeded(seed), &mut clock());
                assert!(course.is_obeyed_by(&order) && (search.is_faithful() || !is_tree), "seed {seed}");
                found += usize::from(is_about(best.length(), shortest));
            }
        });
        assert!(!is_tree || found > 180, "{found}");
    }
}

#[test]
fn the_search_on_the_order_alone_mostly_finds_the_best_one() {
    let mut missed = 0;
    for_courses(400, false, |seed, course, best, shortest| {
        let closure = Closure::new(course);
        let neighbours = Neighbours::new(course, &closure, &mut clock());
        assert!(neighbours.bound(course) <= shortest * (1.0 + 1e-14), "seed {seed}");
        Annealer::new(course, best, (&closure, &neighbours), seed).search(100_000, &mut clock());
        missed += usize::from(shortest.is_finite() && !is_about(best.length(), shortest));
    });
    assert!(missed < 12, "{missed}");
}
