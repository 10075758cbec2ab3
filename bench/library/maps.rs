//! Octile routes on maps without costs, beside the `pathfinding` crate. Both sides return paths.

use gridhop::{BatchOptions, Map, Planner, Point};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::peer::{Grid, open_cells, prepared, world};
use crate::timing::{Query, best_in_turns, best_of, per_query, report, route_cost, show_peak_memory, shown};

pub fn compare(map: &Map, scenario: &[Query]) {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let queries: Vec<_> = scenario.iter().copied().step_by(scenario.len().div_ceil(300)).collect();
    let open = open_cells(map);
    let mut an_astar = 0.0;
    for count in [0, 16, 1000] {
        let links: Vec<_> =
            (0..count).map(|_| (*open.choose(random).unwrap(), *open.choose(random).unwrap())).collect();
        let (world, grid) = (world(map, &links), Grid::new(map, &links));
        let (preparation, planner) = best_of(1, || prepared(&world));
        let (peer, method): (_, fn(&Grid, Point, Point) -> f64) =
            if count == 0 { ("A*", Grid::astar) } else { ("Dijkstra", Grid::dijkstra) };
        let with_path = || per_query(3, &queries, |from, to| route_cost(&planner, from, to));
        let (ours, theirs) =
            best_in_turns(2, with_path, || per_query(1, &queries, |from, to| method(&grid, from, to)));
        report(&format!("Query, {count} links"), &ours, peer, &theirs);
        let cost_alone =
            per_query(6, &queries, |from, to| planner.cost(from, to).unwrap().unwrap_or(f64::INFINITY));
        report("  its cost alone", &cost_alone, peer, &theirs);
        an_astar = if count == 0 { theirs.0 } else { an_astar };
        println!("    all preparation: {}, or {:.1} A* queries", shown(preparation), preparation / an_astar);
    }
    show_peak_memory();
    let points: Vec<_> = scenario.sample(random, 100).map(|query| query.0).collect();
    let (world, grid) = (world(map, &[]), Grid::new(map, &[]));
    let theirs = best_of(1, || {
        points.iter().flat_map(|&from| points.iter().copied().map(grid.flood::<false>(from))).collect()
    });
    let options = || BatchOptions::new().threads(1);
    let ours =
        best_of(3, || Planner::new(world.clone()).matrix(&points, &points, options()).unwrap().into_vec());
    report("100 x 100 matrix, with preparation", &ours, "100 Dijkstra runs", &theirs);
}

/// Rooms of 15 x 15 cells, with a door somewhere in four of five walls.
pub fn rooms(side: usize) {
    const PITCH: usize = 16;
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let across = side.div_ceil(PITCH);
    let doors: Vec<[usize; 2]> =
        (0..across * across).map(|_| [0; 2].map(|_| random.random_range(1..PITCH + 4))).collect();
    let is_wall = |x: usize, y: usize| {
        let [west, north] = doors[y / PITCH * across + x / PITCH];
        x.is_multiple_of(PITCH) && y % PITCH != west || y.is_multiple_of(PITCH) && x % PITCH != north
    };
    let world = world(&Map::from_fn(side, side, is_wall).unwrap(), &[]);
    let mut in_a_room = || {
        Point::from(<(u32, u32)>::from(
            [0; 2].map(|_| (random.random_range(0..side / PITCH) * PITCH + 7) as u32),
        ))
    };
    let queries: Vec<_> = (0..100).map(|_| (in_a_room(), in_a_room())).collect();
    let (preparing, planner) = best_of(1, || prepared(&world));
    let (query, _) = per_query(1, &queries, |from, to| route_cost(&planner, from, to));
    println!("{side} x {side}: prepared in {}; a query takes {}", shown(preparing), shown(query));
}
