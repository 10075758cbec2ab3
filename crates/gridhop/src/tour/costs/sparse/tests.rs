//! Against the table of all lengths, in small worlds of every kind.

use rand::RngExt;

use super::lengths::{Knowledge, Sparse};
use super::setup::{explore, look_farther};
use crate::batch::BatchOptions;
use crate::drafts::Drafts;
use crate::geometry::{Moves, Point};
use crate::order::{Effort, Lengths, Problem, Table, check_trees, solve};
use crate::progress::Reporter;
use crate::route::Planner;
use crate::tour::costs::waypoints::lengths_by_waypoint;
use crate::world::{TeleportKind, World};
use crate::worlds::{Ground, Sample};

fn effort(work_limit: u64) -> Effort {
    Effort { deadline: None, work_limit, threads: 1, seed: 0 }
}

/// Calls `check(knowledge, the true problem, seed)` where a world allows it, by pivots and by balls.
fn for_random_worlds(seeds: u64, targets: usize, check: impl Fn(&Knowledge, &Problem<Table>, u64)) {
    let mut checked = [0; 2];
    for seed in 0..seeds {
        let mut sample = match seed % 5 {
            0 => Sample::of_mixed_magnitudes(seed, &[1, 5, 60]),
            _ => Sample::new(seed, Ground::of_seed(seed), &[1, 4, 60]),
        };
        let sites: Vec<Point> = sample.points(targets + 2);
        let start = sample.rng.random_bool(0.6).then_some(targets);
        let ends = [start, [None, start, Some(targets + 1)][sample.rng.random_range(0..3)]];
        let (world, options) = (&sample.world, &mut BatchOptions::new());
        let has_waypoints = world.teleports().any(|teleport| teleport.kind() == TeleportKind::Waypoint);
        if has_waypoints && world.layers_without_fast_travel().len() > 0 {
            continue;
        }
        let (planner, base) = (Planner::new(world.clone()), Planner::new(world.without_waypoints()));
        let table =
            Table::new(sites.len(), planner.lengths(&sites, &sites, options).unwrap(), world.units.per_cost);
        for most_pivots in [0, 1000] {
            let by_waypoint = has_waypoints.then(|| lengths_by_waypoint(&planner, &sites, options).unwrap());
            let reporter = &mut Reporter::default();
            if let Some(mut knowledge) =
                explore(&base, (&sites, targets, ends), by_waypoint, most_pivots, reporter).unwrap()
            {
                if seed % 3 > 0 {
                    look_farther(&mut knowledge, (targets, ends), effort(100_000), reporter);
                }
                check(&knowledge, &Problem::new(&table, targets, ends[0], ends[1]), seed);
                checked[usize::from(knowledge.balls.is_some())] += 1;
            }
        }
    }
    assert!(checked.iter().all(|&count| count > seeds / 10), "{checked:?}");
}

#[test]
fn no_length_is_understated_and_the_trees_are_the_true_ones() {
    for_random_worlds(250, 70, |knowledge, truth, seed| {
        let (sparse, (table, targets, [start, end])) = (Sparse::new(knowledge), truth.parts());
        for (from, to) in
            (0..targets).chain(start).flat_map(|from| (0..targets).chain(end).map(move |to| (from, to)))
        {
            let (found, expected) = (sparse.length(from, to), table.length(from, to));
            assert!(
                found.is_finite() && found >= expected * (1.0 - 1e-12),
                "seed {seed}: {found} for {expected}"
            );
            assert!(
                !sparse.is_exact() || found <= expected * (1.0 + 1e-12),
                "seed {seed}: {found} for {expected}"
            );
            assert!(sparse.is_directed() || found == sparse.length(to, from), "seed {seed}");
        }
        check_trees(&Problem::new(&sparse, targets, start, end), table, seed);
    });
}

#[test]
fn a_bound_never_passes_the_optimum() {
    for_random_worlds(300, 16, |knowledge, truth, seed| {
        let (sparse, (_, targets, [start, end])) = (Sparse::new(knowledge), truth.parts());
        let best = solve(truth, effort(20_000_000), &mut Reporter::default(), Drafts::default()).unwrap();
        for work in [0, 10_000, 200_000] {
            let problem = Problem::new(&sparse, targets, start, end);
            let found = solve(&problem, effort(work), &mut Reporter::default(), Drafts::default()).unwrap();
            assert!(found.lower_bound <= best.cost * (1.0 + 1e-14), "seed {seed}: {found:?}, for {best:?}");
            assert!(!found.optimal || found.cost <= best.cost * (1.0 + 1e-11), "seed {seed}");
        }
    });
}

#[test]
fn a_whole_saving_counts_however_long_the_way_is() {
    let mut builder = World::builder(Moves::Orthogonal);
    builder.speed(0.01).unwrap().one_way_link((10, 0), (0, 0), 995.0).unwrap();
    let (planner, sites) =
        (Planner::new(builder.build().unwrap()), [Point::new(1e12, 0.0), Point::new(0, 0)]);
    for most_pivots in [0, 1] {
        let knowledge =
            explore(&planner, (&sites, 2, [None; 2]), None, most_pivots, &mut Reporter::default());
        assert_eq!(Sparse::new(&knowledge.unwrap().unwrap()).length(0, 1), 1e14 - 5.0);
    }
}
