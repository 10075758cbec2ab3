//! Worlds in which tiny and huge costs meet. What is small must never be lost in the rounding of what is large.

use std::ops::Range;

use gridhop::{Ends, Moves, Planner, Point, Tour, TourOptions, World, textbook};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::routes::check_queries;
use crate::tours::{check_legs, ends_of};
use crate::worlds::{Sample, has_whole_costs};

#[test]
fn far_landmarks_do_not_blur_a_tiny_route() {
    let (random, mut builder) = (&mut Xoshiro256PlusPlus::seed_from_u64(2), World::builder(Moves::Straight));
    let mut point =
        |range: Range<f64>| Point::new(random.random_range(range.clone()), random.random_range(range));
    for (count, range, cost) in [(150, 9e11..1e12, 10.0), (40, 0.0..0.01, 0.0001)] {
        (0..count).for_each(|_| _ = builder.link(point(range.clone()), point(range.clone()), cost).unwrap());
    }
    let planner = Planner::new(builder.build().unwrap());
    planner.prepare();
    let points: Vec<_> = (0..20).map(|_| point(0.0..0.01)).collect();
    for &start in &points {
        check_queries(
            &planner,
            start,
            &points,
            &textbook::dijkstra(planner.world(), start, &points).unwrap(),
            2,
        );
    }
}

#[test]
fn routes_are_the_same_before_and_after_preparation() {
    for seed in 0..600 {
        let mut sample = Sample::of_mixed_magnitudes(seed, &[12, 60, 200]);
        let (start, goals) = (sample.point(), sample.points(24));
        let (planner, expected) = (Planner::new(sample.world.clone()), sample.oracle(start, &goals));
        check_queries(&planner, start, &goals[..8], &expected[..8], seed);
        planner.prepare();
        check_queries(&planner, start, &goals, &expected, seed);
    }
}

/// The least cost of a way through the first `count` points, by the best cost to each subset and last point.
fn by_subsets(costs: &[Vec<f64>], count: usize, first: Option<usize>, last: Option<usize>) -> f64 {
    let mut best = vec![f64::INFINITY; count << count];
    for target in 0..count {
        best[(count << target) + target] = first.map_or(0.0, |first| costs[first][target]);
    }
    for set in 1..1_usize << count {
        for here in (0..count).filter(|here| set >> here & 1 == 1) {
            for next in (0..count).filter(|next| set >> next & 1 == 0) {
                let onward = best[set * count + here] + costs[here][next];
                let known = &mut best[(set | 1 << next) * count + next];
                *known = known.min(onward);
            }
        }
    }
    let finished = &best[best.len() - count..];
    (0..count)
        .map(|here| finished[here] + last.map_or(0.0, |last| costs[here][last]))
        .fold(f64::INFINITY, f64::min)
}

fn options(work: u64) -> TourOptions<'static> {
    TourOptions::new().no_time_limit().work_limit(work).threads(1)
}

#[test]
fn tours_of_13_to_16_targets_match_the_search_of_subsets() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..400 {
        let mut sample = Sample::of_mixed_magnitudes(seed, &[0, 0, 1, 4, 12]);
        let (count, closed) =
            ([13, 13, 14, 14, 15, 16][sample.rng.random_range(0..6)], sample.rng.random_bool(0.3));
        let mut points = Vec::new();
        while points.len() < count + 2 {
            points.extend(Some(sample.point()).filter(|point| !points.contains(point)));
        }
        let start = (closed || sample.rng.random_bool(0.6)).then_some(count);
        let end = if closed { start } else { sample.rng.random_bool(0.4).then_some(count + 1) };
        let (world, whole) = (&sample.world, has_whole_costs(&sample.world));
        let or_infinity = |cost: Option<f64>| cost.unwrap_or(f64::INFINITY);
        let costs: Vec<Vec<f64>> = points
            .iter()
            .map(|&from| sample.oracle(from, &points).into_iter().map(or_infinity).collect())
            .collect();
        let optimum = by_subsets(&costs, count, start, end);

        let (planner, ends) =
            (Planner::new(world.clone()), [start, end].map(|end| end.map(|end| points[end])));
        for work in [0, 3000, 20_000, 100_000_000] {
            let answer = planner.tour(&points[..count], ends_of(ends, closed), options(work)).unwrap();
            assert_eq!(answer.is_ok(), optimum.is_finite(), "seed {seed}");
            let Ok(tour) = answer else { break };
            check_legs(world, &tour, &points[..count], ends, closed, seed);
            let [rounding, tolerance] = if whole { [0.0; 2] } else { [1e-14, 1e-13 * count as f64] };
            let figures = format!("seed {seed}: {} to {}, for {optimum}", tour.lower_bound(), tour.cost());
            assert!(tour.lower_bound() <= optimum * (1.0 + rounding), "{figures}");
            assert!(
                !tour.is_optimal() || tour.cost() - tour.lower_bound() <= tolerance * optimum,
                "{figures}"
            );
            assert!(tour.is_optimal() || work < 100_000_000, "{figures}");
            let is_directed = (0..count).any(|other| costs[0][other] > 1.001 * costs[other][0]);
            let has_waypoints = world.teleports().any(|teleport| teleport.entrance().is_none());
            kinds.insert((whole, is_directed, has_waypoints));
        }
    }
    assert_eq!(kinds.len(), 8);
}

fn town(random: &mut Xoshiro256PlusPlus, count: usize, left: f64) -> Vec<Point> {
    (0..count)
        .map(|_| Point::new(left + f64::from(random.random_range(0..100)), random.random_range(0..100)))
        .collect()
}

fn proven(world: World, targets: &[Point], start: (f64, f64)) -> Tour {
    let tour = Planner::new(world).tour(targets, Ends::free().starting_at(start), options(300_000_000));
    let tour = tour.unwrap().unwrap();
    assert!(tour.is_optimal(), "{} to {}", tour.lower_bound(), tour.cost());
    tour
}

#[test]
fn a_farther_start_adds_just_the_extra_walk() {
    for (seed, speed) in (0..24).zip([0.5, 1.0, 0.1, 0.01].into_iter().cycle()) {
        let targets =
            town(&mut Xoshiro256PlusPlus::seed_from_u64(seed), [20, 20, 60][seed as usize % 3], 0.0);
        let [near, far, farthest] = [100.0, 1e10, 1e12].map(|x| {
            let mut builder = World::builder(Moves::Orthogonal);
            builder.speed(speed).unwrap().link((0, 0), (99, 99), 3.0).unwrap();
            let tour = proven(builder.build().unwrap(), &targets, (x, 0.0));
            assert_eq!(tour.lower_bound(), tour.cost());
            tour.cost() - x / speed
        });
        assert_eq!([far, farthest], [near; 2], "seed {seed}");
    }
}

#[test]
fn a_distance_that_nobody_walks_changes_neither_the_cost_nor_the_proof() {
    for seed in 0..20 {
        let [near, far, farthest] = [1e4, 1e9, 9e11].map(|apart| {
            let (random, mut builder) =
                (&mut Xoshiro256PlusPlus::seed_from_u64(seed), World::builder(Moves::Straight));
            if seed % 2 == 0 {
                builder.one_way_link((50, 50), (apart + 50.0, 50), 1.0).unwrap();
            } else {
                builder.waypoint((0, 0), 10.0).unwrap().waypoint((apart, 0), 10.0).unwrap();
            }
            let targets = [town(random, 20, 0.0), town(random, 20, apart)].concat();
            proven(builder.build().unwrap(), &targets, (0.0, 0.0)).cost()
        });
        assert!((far - near).abs().max((farthest - near).abs()) <= 1e-11 * near, "seed {seed}");
    }
}

#[test]
fn a_dear_link_at_a_high_speed_is_within_the_limit() {
    let (random, mut builder) =
        (&mut Xoshiro256PlusPlus::seed_from_u64(1), World::builder(Moves::Orthogonal));
    builder.speed(1e9).unwrap().link((0, 0), Point::new(0, 0).on_layer(1), 1e8).unwrap();
    let cave = town(random, 7, 0.0).into_iter().map(|point| point.on_layer(1));
    let targets: Vec<_> = cave.chain(town(random, 7, 0.0)).collect();
    assert!((1e8..1e8 + 1e-5).contains(&proven(builder.build().unwrap(), &targets, (0.0, 0.0)).cost()));
}

#[test]
fn whole_costs_are_exact_at_slow_speeds() {
    // Ten links cost 100 in all, and the one beside them 99.
    for (pace, half) in
        [(10_u64, 1_000_000_000_000_u64), (1000, 1_000_000_000_000), (1_000_000_000, 1_000_000)]
    {
        let (mut builder, far) = (World::builder(Moves::Orthogonal), half as f64);
        let stop = |layer| Point::new(far, far).on_layer(layer);
        builder.speed(1.0 / pace as f64).unwrap().one_way_link(stop(0), stop(10), 99.0).unwrap();
        (0..10).for_each(|layer| _ = builder.one_way_link(stop(layer), stop(layer + 1), 10.0).unwrap());
        let (planner, start) = (Planner::new(builder.build().unwrap()), Point::new(-far, -far));
        let expected = (4 * half * pace + 99) as f64;
        for _before_and_after in 0..2 {
            assert_eq!(planner.cost(start, stop(10)), Ok(Some(expected)));
            assert_eq!(planner.route(start, stop(10)).unwrap().unwrap().cost(), expected);
            planner.prepare();
        }
        let targets: Vec<_> =
            (0..14).map(|step| Point::new(far - f64::from(step), far).on_layer(10)).collect();
        let tour = proven(planner.world().clone(), &targets, (-far, -far));
        assert_eq!([tour.cost(), tour.lower_bound()], [expected + (13 * pace) as f64; 2]);
    }
}

#[test]
fn two_ways_that_nearly_tie_are_told_apart() {
    let ends = [0, 1].map(|layer| Point::new(0, 0).on_layer(layer));
    for (speed, costs) in [(1.0, [1e12, 999_999_999_999.92]), (2.0, [999_999_999_999.92, 1e12])] {
        let mut builder = World::builder(Moves::Orthogonal);
        builder.speed(speed).unwrap().one_way_link(ends[0], ends[1], costs[0]).unwrap();
        builder.one_way_link(ends[1], ends[0], costs[1]).unwrap();
        let tour = Planner::new(builder.build().unwrap()).tour(&ends, Ends::free(), options(0));
        let tour = tour.unwrap().unwrap();
        assert_eq!([tour.cost(), tour.lower_bound()], [999_999_999_999.92; 2]);
    }
}

#[test]
fn routes_just_below_the_limit_are_exact() {
    for seed in 0..300 {
        let (random, mut builder) =
            (&mut Xoshiro256PlusPlus::seed_from_u64(seed), World::builder(Moves::Orthogonal));
        builder.speed(1.0 / 8191.0).unwrap();
        let point = |random: &mut Xoshiro256PlusPlus, left: f64| {
            Point::new(left + f64::from(random.random_range(0..7)), random.random_range(0..7))
        };
        let (first_town, second_town) = (-5e11, f64::from(random.random_range(1..600)) * 1e9);
        for left in [first_town, second_town].repeat(20) {
            builder
                .one_way_link(point(random, left), point(random, left), random.random_range(0..3).into())
                .unwrap();
        }
        let (start, goals) = (point(random, first_town), [0; 4].map(|_| point(random, second_town)));
        let planner = Planner::new(builder.build().unwrap());
        let expected = textbook::dijkstra(planner.world(), start, &goals).unwrap();
        check_queries(&planner, start, &goals, &expected, seed);
        planner.prepare();
        check_queries(&planner, start, &goals, &expected, seed);
    }
}

#[test]
fn a_walk_back_that_is_past_the_limit_leaves_a_proof_exact() {
    let (random, mut builder) =
        (&mut Xoshiro256PlusPlus::seed_from_u64(1), World::builder(Moves::Orthogonal));
    builder.speed(1e-9).unwrap().one_way_link((1e12, 0), (0, 0), 1.0).unwrap();
    let tour = proven(builder.build().unwrap(), &town(random, 20, 0.0), (1e12 - 1e6, 0.0));
    assert_eq!((tour.lower_bound(), tour.cost() % 1e9), (tour.cost(), 1.0));
}

#[test]
fn the_rounding_of_many_legs_takes_no_proof_away() {
    let mut builder = World::builder(Moves::Orthogonal);
    builder.speed(2.5).unwrap();
    (0..100_000).for_each(|x| _ = builder.one_way_link((x, 0), (x + 1, 0), 0.1).unwrap());
    let tour = proven(builder.build().unwrap(), &[Point::new(100_000, 0)], (0.0, 0.0));
    assert!(tour.lower_bound() == tour.cost() && (tour.cost() - 10_000.0).abs() < 1e-6);
}
