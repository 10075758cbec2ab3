//! Octile routes on maps, beside the `pathfinding` crate. Both sides return paths.

use std::collections::HashMap;

use gridhop::{BatchOptions, Map, Moves, Planner, Point, World};
use pathfinding::prelude::{astar, dijkstra, dijkstra_all};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::open_ground::route_cost;
use crate::timing::{Query, best_of, per_query, report, shown};

type Cell = (i16, i16);

/// The peer needs whole costs.
const STEP: u64 = 1_000_000_000;
const SLANT: u64 = 1_414_213_562;
const LINK_COST: u8 = 10;

fn cell(point: Point) -> Cell {
    (point.x() as i16, point.y() as i16)
}

/// The map as the peer sees it, made as quick as its interface allows.
struct Grid {
    stride: isize,
    /// With a border of walls: 0 is a wall, 1 is open, and 2 has links too.
    cells: Vec<u8>,
    links: HashMap<Cell, Vec<Cell>>,
}

impl Grid {
    fn new(map: &Map, links: &[Query]) -> Self {
        let stride = map.width() + 2;
        let is_open =
            |place: usize| !map.is_wall((place % stride).wrapping_sub(1), (place / stride).wrapping_sub(1));
        let cells = (0..stride * (map.height() + 2)).map(|place| u8::from(is_open(place))).collect();
        let mut grid = Self { stride: stride as isize, cells, links: HashMap::new() };
        for (from, to) in links.iter().flat_map(|&(a, b)| [(cell(a), cell(b)), (cell(b), cell(a))]) {
            let place = grid.place(from);
            grid.cells[place] = 2;
            grid.links.entry(from).or_default().push(to);
        }
        grid
    }

    fn place(&self, (x, y): Cell) -> usize {
        ((isize::from(y) + 1) * self.stride + isize::from(x) + 1) as usize
    }

    fn successors(&self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, u64)> + use<'_> {
        const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let is_open = move |dx: i16, dy: i16| self.cells[self.place((x + dx, y + dy))] != 0;
        let legal =
            STEPS.into_iter().filter(move |&(dx, dy)| is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy));
        let steps = legal.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STEP } else { SLANT }));
        let exits = if self.cells[self.place((x, y))] == 2 { &self.links[&(x, y)][..] } else { &[] };
        steps.chain(exits.iter().map(|&exit| (exit, u64::from(LINK_COST) * STEP)))
    }

    fn astar(&self, from: Point, to: Point) -> f64 {
        let goal = cell(to);
        let estimate = |&(x, y): &Cell| {
            let [dx, dy] = [x.abs_diff(goal.0), y.abs_diff(goal.1)].map(u64::from);
            dx.max(dy) * STEP + dx.min(dy) * (SLANT - STEP)
        };
        cost(
            astar(&cell(from), |here| self.successors(here), estimate, |&here| here == goal)
                .map(|found| found.1),
        )
    }

    fn dijkstra(&self, from: Point, to: Point) -> f64 {
        let goal = cell(to);
        cost(dijkstra(&cell(from), |here| self.successors(here), |&here| here == goal).map(|found| found.1))
    }

    fn row(&self, from: Point, goals: &[Point]) -> Vec<f64> {
        let reached = dijkstra_all(&cell(from), |here| self.successors(here));
        goals
            .iter()
            .map(|&goal| if goal == from { 0.0 } else { cost(reached.get(&cell(goal)).map(|found| found.1)) })
            .collect()
    }
}

fn cost(whole: Option<u64>) -> f64 {
    whole.map_or(f64::INFINITY, |whole| whole as f64 / STEP as f64)
}

fn world(map: &Map, links: &[Query]) -> World {
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, map.clone()).unwrap();
    for &(from, to) in links {
        builder.link(from, to, LINK_COST.into()).unwrap();
    }
    builder.build().unwrap()
}

fn prepared(world: &World) -> Planner {
    let planner = Planner::new(world.clone());
    planner.prepare();
    planner
}

pub fn compare(map: &Map, scenario: &[Query]) {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let queries: Vec<_> = scenario.iter().copied().step_by(scenario.len().div_ceil(300)).collect();
    let cells = (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| (x, y)));
    let open: Vec<_> =
        cells.filter(|&(x, y)| !map.is_wall(x, y)).map(|(x, y)| Point::new(x as u32, y as u32)).collect();
    let mut an_astar = 0.0;
    for count in [0, 16, 1000] {
        let links: Vec<_> =
            (0..count).map(|_| (*open.choose(random).unwrap(), *open.choose(random).unwrap())).collect();
        let (world, grid) = (world(map, &links), Grid::new(map, &links));
        let (preparation, planner) = best_of(3, || prepared(&world));
        let ours = per_query(3, &queries, |from, to| route_cost(&planner, from, to));
        let (peer, method): (_, fn(&Grid, Point, Point) -> f64) =
            if count == 0 { ("A*", Grid::astar) } else { ("Dijkstra", Grid::dijkstra) };
        let theirs = per_query(1, &queries, |from, to| method(&grid, from, to));
        report(&format!("Query, {count} links"), &ours, peer, &theirs);
        an_astar = if count == 0 { theirs.0 } else { an_astar };
        println!("    all preparation: {}, or {:.1} A* queries", shown(preparation), preparation / an_astar);
    }
    let points: Vec<_> = scenario.sample(random, 100).map(|query| query.0).collect();
    let (world, grid) = (world(map, &[]), Grid::new(map, &[]));
    let theirs = best_of(1, || points.iter().flat_map(|&from| grid.row(from, &points)).collect());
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
    let (building, planner) = best_of(1, || Planner::new(world.clone()));
    let (preparing, ()) = best_of(1, || planner.prepare());
    let (query, _) = per_query(1, &queries, |from, to| route_cost(&planner, from, to));
    println!(
        "{side} x {side}: built in {}, prepared in {} more; a query takes {}",
        shown(building),
        shown(preparing),
        shown(query)
    );
}
