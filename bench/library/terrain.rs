//! Maps with costs, and the questions of a game, beside the `pathfinding` crate. Both sides return paths and cells.

use gridhop::{Map, Planner, Point, Route};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::peer::{Grid, open_cells, prepared, world};
use crate::timing::{Query, best_in_turns, best_of, per_query, report, route_cost, shown};

/// From the door's cost and the units' queries, each unit's two answers.
type Turn<'a> = dyn FnMut(f64, &[Query]) -> Vec<[f64; 2]> + 'a;
type Random = Xoshiro256PlusPlus;

fn pairs(points: &[Point], count: usize, random: &mut Random) -> Vec<Query> {
    (0..count).map(|_| (*points.choose(random).unwrap(), *points.choose(random).unwrap())).collect()
}

pub fn compare(map: &Map, queries: &[Query]) {
    for count in [0, 16] {
        let links = pairs(&open_cells(map), count, &mut Random::seed_from_u64(1));
        let (world, grid) = (world(map, &links), Grid::new(map, &links));
        let (peer, method): (_, fn(&Grid, Point, Point) -> f64) =
            if count == 0 { ("A*", Grid::astar) } else { ("Dijkstra", Grid::dijkstra) };
        let (preparation, planner) = best_of(1, || prepared(&world));
        let (ours, theirs) = best_in_turns(
            5,
            || per_query(1, queries, |from, to| route_cost(&planner, from, to)),
            || per_query(1, queries, |from, to| method(&grid, from, to)),
        );
        report(&format!("Query, {count} links"), &ours, peer, &theirs);
        println!("    all preparation: {}", shown(preparation));
        // Each query gets a new planner, and pays for copying the world, making it and dropping it.
        let first = per_query(3, queries, |from, to| route_cost(&Planner::new(world.clone()), from, to));
        report(&format!("First query, {count} links"), &first, peer, &theirs);
    }
}

/// Patches of forest and swamp, 5% of rocks, and walls with a door in each side of each room. Returns the doors too.
fn battlefield(side: usize, random: &mut Random) -> (Map, Vec<Point>) {
    const ROOM: usize = 32;
    const PATCH: usize = 6;
    let patches: Vec<f64> =
        (0..side * side).map(|_| *[1.0, 1.0, 1.0, 1.5, 2.0, 4.0].choose(random).unwrap()).collect();
    let mut doors = Vec::new();
    let map = Map::from_costs(side, side, |x, y| match (x % ROOM, y % ROOM) {
        (0, 11 | 21) | (11 | 21, 0) => {
            doors.push(Point::from([x, y]));
            1.0
        }
        (0, _) | (_, 0) => Map::WALL,
        _ if random.random_bool(0.05) => Map::WALL,
        _ => patches[y / PATCH * side + x / PATCH],
    });
    (map.unwrap(), doors)
}

pub fn game() {
    let random = &mut Random::seed_from_u64(1);
    field(random);
    range(random);
    for side in [64, 256, 1024] {
        turns(side, random);
    }
}

fn field(random: &mut Random) {
    let (map, doors) = battlefield(512, random);
    let (planner, grid, cells) = (Planner::new(world(&map, &[])), Grid::new(&map, &[]), open_cells(&map));
    let goal = doors[doors.len() / 2];
    let ((ours, field), (theirs, cost)) = best_in_turns(
        25,
        || best_of(1, || planner.field(&[goal]).unwrap()),
        || best_of(1, || grid.flood::<true>(goal)),
    );
    let ours = (ours, cells.iter().map(|&cell| field.cost(cell).unwrap_or(f64::INFINITY)).collect());
    report("Field, 512 x 512", &ours, "dijkstra_all", &(theirs, cells.into_iter().map(cost).collect()));
}

fn range(random: &mut Random) {
    const WITHIN: f64 = 21.3;
    let (map, _) = battlefield(2048, random);
    let (planner, grid) = (Planner::new(world(&map, &[])), Grid::new(&map, &[]));
    let (starts, mut cells) = (pairs(&open_cells(&map), 1000, random), Vec::new());
    let mut range = |from, _| {
        planner.query().reach_into(from, WITHIN, &mut cells).unwrap();
        cells.iter().map(|cell| cell.1).sum()
    };
    let (ours, theirs) = best_in_turns(
        25,
        || per_query(1, &starts, &mut range),
        || per_query(1, &starts, |from, _| grid.range(from, WITHIN)),
    );
    let count: usize = starts.iter().map(|&(from, _)| planner.reach(from, WITHIN).unwrap().len()).sum();
    report(
        &format!("Range of {} cells, 2048 x 2048", count / starts.len()),
        &ours,
        "dijkstra_reach",
        &theirs,
    );
}

/// In each turn a door shuts or opens, and each of 50 units asks for its range and for a route to somewhere on the map.
fn turns(side: usize, random: &mut Random) {
    const WITHIN: f64 = 8.3;
    let (map, doors) = battlefield(side, random);
    let places: Vec<_> = open_cells(&map).into_iter().filter(|cell| !doors.contains(cell)).collect();
    let links = pairs(&places, 8, random);
    let (world, mut grid, door) = (world(&map, &links), Grid::new(&map, &links), doors[doors.len() / 2]);
    let turns = [Map::WALL, 1.0].map(|cost| (cost, pairs(&places, 50, random)));
    let per_turn = |runs: usize, turn: &mut Turn| {
        let (seconds, costs) =
            best_of(runs, || turns.iter().flat_map(|(cost, units)| turn(*cost, units)).flatten().collect());
        (seconds / turns.len() as f64, costs)
    };
    let theirs = per_turn((1024 / side).min(5), &mut |cost, units| {
        grid.set(door, cost);
        units.iter().map(|&(from, to)| [grid.range(from, WITHIN), grid.dijkstra(from, to)]).collect()
    });
    let (mut planner, mut cells, mut route) = (Planner::new(world), Vec::new(), Route::default());
    planner.set_prepares_by_itself(false);
    for state in ["nothing prepared", "prepared at load"] {
        let ours = per_turn((2048 / side).min(9), &mut |cost, units| {
            planner.set_cell(door, cost).unwrap();
            let ask = |&(from, to): &Query| {
                planner.query().reach_into(from, WITHIN, &mut cells).unwrap();
                let found = planner.query().route_into(from, to, &mut route).unwrap();
                [cells.iter().map(|cell| cell.1).sum(), found.map_or(f64::INFINITY, |()| route.cost())]
            };
            units.iter().map(ask).collect()
        });
        report(&format!("Turn, {side} x {side}, {state}"), &ours, "Dijkstra", &theirs);
        planner.prepare_for_changes();
    }
}
