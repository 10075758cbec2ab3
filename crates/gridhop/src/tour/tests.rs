//! The machinery for large problems, forced on for small ones and compared with Held–Karp.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::held_karp;
use super::plane::{Measure, Plane};
use super::problem::{Problem, Source};
use crate::geometry::NormKind;
use crate::random::{Random, seeded};
use crate::{CityMetric, TourOptions};

fn random_table(size: usize, random: &mut Random) -> Source {
    let (most, unit) = *[(1, 1.0), (4, 1.0), (100, 1.0), (1_000_000_000_000_u64, 1.0), (1000, 0.137)]
        .choose(random)
        .unwrap();
    let (symmetric, gaps) = (random.random_bool(0.4), *[0.0, 0.0, 0.75].choose(random).unwrap());
    let mut lengths = vec![0.0; size * size];
    for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let fresh = if random.random_bool(gaps) {
            f64::INFINITY
        } else {
            random.random_range(0..=most) as f64 * unit
        };
        lengths[a * size + b] = if symmetric && b < a { lengths[b * size + a] } else { fresh };
    }
    // Reaching is transitive in any world, so close the gaps that a detour crosses.
    for (via, entry) in
        (0..size).flat_map(|via| (0..size * size).map(move |entry| (via, entry))).filter(|_| gaps > 0.0)
    {
        lengths[entry] =
            lengths[entry].min(lengths[entry / size * size + via] + lengths[via * size + entry % size]);
    }
    Source::Table { size, lengths }
}

fn random_plane(size: usize, random: &mut Random) -> Source {
    let span = *[3, 40, 1_000_000].choose(random).unwrap();
    let points = (0..size).map(|_| [0; 2].map(|_| f64::from(random.random_range(0..span)))).collect();
    let measures = [NormKind::Taxicab, NormKind::Octile, NormKind::Euclidean].map(Measure::Walk);
    if random.random_bool(0.5) {
        let measure =
            *[&measures[..], &[CityMetric::Rounded, CityMetric::PseudoEuclidean].map(Measure::City)]
                .concat()
                .choose(random)
                .unwrap();
        return Source::Plane(Plane { points, zones: vec![0; size], measure, waypoints: None });
    }
    let zones: Vec<u64> = (0..size).map(|_| random.random_range(0..2)).collect();
    let cut_off = random.random_range(0..5);
    let by_waypoint =
        |&zone: &u64| if zone == cut_off { f64::INFINITY } else { f64::from(random.random_range(0..span)) };
    let waypoints = Some(zones.iter().map(by_waypoint).collect());
    Source::Plane(Plane { points, zones, measure: *measures.choose(random).unwrap(), waypoints })
}

/// Calls `check(problem, stages, optimum, seed)` for each random problem that has a tour.
fn for_random_problems(seeds: u64, check: impl Fn(&Problem, &[usize], f64, u64)) {
    let mut solvable = 0;
    for seed in 0..seeds {
        let random = &mut seeded(seed);
        let targets = random.random_range(3..=held_karp::MOST_TARGETS);
        let source =
            if seed % 3 == 0 { random_plane(targets + 2, random) } else { random_table(targets + 2, random) };
        let start = random.random_bool(0.6).then_some(targets);
        let end = *[None, start, Some(targets + 1)].choose(random).unwrap();
        let problem = Problem { source: &source, targets, start, end, unit: 1.0 };
        let (stages, optimum) = (problem.stages(), problem.length_of(&held_karp::best_order(&problem)));
        assert_eq!(problem.obstacle(&stages).is_none(), optimum.is_finite(), "seed {seed}");
        if optimum.is_finite() {
            check(&problem, &stages, optimum, seed);
            solvable += 1;
        }
    }
    assert!(solvable > seeds / 2);
}

fn options(work: u64, seed: u64) -> TourOptions<'static> {
    TourOptions::new().no_time_limit().work_limit(work).threads(1).seed(seed)
}

#[test]
fn the_proven_length_is_held_karps() {
    for_random_problems(2000, |problem, stages, optimum, seed| {
        let solution = problem.solve_large(stages, None, &mut options(50_000_000, seed)).unwrap();
        let slack = if solution.whole { 0.0 } else { 1e-7 * optimum };
        assert!(solution.length <= optimum + slack, "seed {seed}: {solution:?}, not {optimum}");
        assert!(solution.lower_bound >= solution.length - slack, "seed {seed}: {solution:?} is not proven");
        assert!(
            solution.lower_bound <= optimum * (1.0 + 1e-12),
            "seed {seed}: {solution:?} passes {optimum}"
        );
    });
}

#[test]
fn a_bound_never_passes_the_optimum_wherever_the_run_stops() {
    for_random_problems(400, |problem, stages, optimum, seed| {
        for work in [0, 300, 1000, 3000, 6000, 10_000, 15_000, 25_000, 40_000] {
            let mut solution = problem.solve_large(stages, None, &mut options(work, seed)).unwrap();
            assert!(
                solution.lower_bound <= optimum * (1.0 + 1e-12),
                "seed {seed}: {solution:?} passes {optimum}"
            );
            assert!(solution.length.is_finite(), "seed {seed}");
            solution.order.sort_unstable();
            assert!(solution.order.into_iter().eq(0..problem.targets), "seed {seed}");
        }
    });
}
