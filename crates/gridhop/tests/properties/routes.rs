use gridhop::{BatchOptions, Moves, Planner, Point, Route, Teleport, TeleportKind, textbook};

use crate::replay::replay;
use crate::shapes::{SHAPES, Shape};
use crate::worlds::{Ground, Sample, assert_same};

/// Every kind of query from `start`, against the costs that an oracle gave.
pub fn check_queries(planner: &Planner, start: Point, goals: &[Point], expected: &[Option<f64>], seed: u64) {
    let world = planner.world();
    let matrix = planner.matrix(&[start], goals, BatchOptions::new()).unwrap();
    let queries: Vec<_> = goals.iter().map(|&goal| (start, goal)).collect();
    let batch = planner.costs(&queries, BatchOptions::new()).unwrap();
    for (column, (&goal, &expected)) in goals.iter().zip(expected).enumerate() {
        assert_same(world, matrix.cost(0, column), expected, seed);
        assert_same(world, batch[column], expected, seed);
        let route = planner.route(start, goal).unwrap().ok();
        assert_same(world, route.as_ref().map(|route| route.cost()), expected, seed);
        if let Some(route) = route {
            assert_same(world, Some(replay(world, route.legs(), &[start, goal], seed)), expected, seed);
        }
    }
    let nearest = planner.nearest(start, goals).unwrap().ok();
    let least = expected.iter().flatten().copied().reduce(f64::min);
    assert_same(world, nearest.as_ref().map(|route| route.cost()), least, seed);
    if let Some(route) = nearest {
        let replayed = replay(world, route.legs(), &[start, goals[route.goal_index()]], seed);
        assert_same(world, Some(replayed), least, seed);
    }
}

fn check_samples(ground: Ground, seeds: u64, link_counts: &[usize]) {
    for seed in 0..seeds {
        let mut sample = Sample::new(seed, ground, link_counts);
        let planner = Planner::new(sample.world.clone());
        for goal_count in [2, if seed % 8 == 0 { 150 } else { 30 }] {
            if goal_count > 2 || seed % 4 == 0 {
                planner.prepare();
            }
            let (start, goals) = (sample.point(), sample.points(goal_count));
            check_queries(&planner, start, &goals, &sample.oracle(start, &goals), seed);
        }
    }
}

#[test]
fn open_ground_matches_dense_dijkstra() {
    check_samples(Ground::Open, 1500, &[0, 1, 3, 8, 40, 300]);
}

#[test]
fn maps_match_the_cell_search() {
    check_samples(Ground::Walled, 1500, &[0, 0, 1, 3, 30]);
}

#[test]
fn terrain_matches_the_cell_search() {
    check_samples(Ground::Terrain, 1200, &[0, 0, 1, 3, 30, 300]);
}

/// Few of the other samples have waypoints, a start without fast travel and a way out all at once.
#[test]
fn routes_leave_a_layer_without_fast_travel_to_use_a_waypoint() {
    let mut late_warps = 0;
    for seed in 0..3000 {
        let mut sample = Sample::new(seed, Ground::of_seed(seed), &[1, 3, 30]);
        let is_waypoint = |teleport: Teleport| teleport.kind() == TeleportKind::Waypoint;
        if !sample.world.teleports().any(is_waypoint) {
            continue;
        }
        let planner = Planner::new(sample.world.clone());
        for goal_count in [2, 30, 150] {
            let (start, goals) = (sample.point(), sample.points(goal_count));
            if sample.world.layers_without_fast_travel().any(|layer| layer == start.layer()) {
                check_queries(&planner, start, &goals, &sample.oracle(start, &goals), seed);
                let legs = planner.route(start, goals[0]).unwrap().map(Route::into_legs).unwrap_or_default();
                let mut taken = legs.iter().filter_map(|leg| sample.world.teleport(leg.teleport()?));
                late_warps += usize::from(taken.any(is_waypoint));
            }
            planner.prepare();
        }
    }
    assert!(late_warps > 50, "{late_warps}");
}

#[test]
fn every_benchmark_shape_matches_dense_dijkstra() {
    for (seed, name) in (0..).zip(SHAPES.repeat(3)) {
        let shape = Shape::new(name, [20, 150, 900][seed as usize / SHAPES.len()], 12, seed);
        let goals: Vec<_> = shape.queries.iter().map(|query| query.1).collect();
        for &moves in Moves::ALL {
            let planner = Planner::new(shape.world(moves));
            for &(start, _) in &shape.queries[..4] {
                let expected = textbook::dijkstra(planner.world(), start, &goals).unwrap();
                check_queries(&planner, start, &goals, &expected, seed);
                planner.prepare();
            }
        }
    }
}

/// Every wave is then a little better than the one before it. Under `diagonal`, the search from both ends has to cope.
#[test]
fn links_that_barely_beat_walking_match_dense_dijkstra() {
    let mut shape = Shape::new("uniform", 1500, 4, 1);
    shape.links.iter_mut().for_each(|(from, to, _)| *to = Point::new(from.x() + 50.0, from.y() + 50.0));
    let (start, far) = shape.queries[0];
    let goals = [far, Point::new(far.x() - 1e6, far.y() + 2e6), Point::new(far.x(), far.y() / 2.0)];
    for &moves in Moves::ALL {
        let planner = Planner::new(shape.world(moves));
        check_queries(
            &planner,
            start,
            &goals,
            &textbook::dijkstra(planner.world(), start, &goals).unwrap(),
            1,
        );
    }
}

#[test]
fn the_textbook_methods_agree() {
    let mut compared = 0;
    for seed in 0..600 {
        let mut sample = Sample::new(seed, Ground::Open, &[0, 1, 3]);
        let (start, goal) = (sample.point(), sample.point());
        let (world, expected) = (&sample.world, sample.oracle(start, &[goal])[0]);
        if world.teleports().len() < 20 {
            assert_same(world, textbook::floyd_warshall(world, start, goal).unwrap(), expected, seed);
        }
        if world.teleports().len() < 6 {
            assert_same(world, textbook::permutations(world, start, goal).unwrap(), expected, seed);
            compared += 1;
        }
    }
    assert!(compared > 100);
}
