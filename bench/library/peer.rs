//! One octile map with links, as the `pathfinding` crate sees it and as gridhop does.

use std::collections::HashMap;

use gridhop::{Map, Moves, Planner, Point, World};
use pathfinding::prelude::{astar, dijkstra, dijkstra_all, dijkstra_reach};

use crate::timing::Query;

type Cell = (i16, i16);

/// The peer needs whole costs.
const STEP: u64 = 1_000_000_000;
const SLANT: u64 = 1_414_213_562;
const LINK_COST: u8 = 10;
const HAS_LINKS: u8 = 128;

fn cell(point: Point) -> Cell {
    (point.x() as i16, point.y() as i16)
}

/// Costs are halves from 1 up, so a step is a whole number for the peer and the plain distance is a true estimate.
fn halves(cost: f64) -> u8 {
    assert!(cost == Map::WALL || (1.0..64.0).contains(&cost) && (2.0 * cost).fract() == 0.0);
    if cost == Map::WALL { 0 } else { (2.0 * cost) as u8 }
}

/// The map as the peer sees it, made as quick as its interface allows.
pub struct Grid {
    stride: isize,
    /// With a border of walls: 0 for a wall, or else the cost in halves, and perhaps [`HAS_LINKS`].
    cells: Vec<u8>,
    links: HashMap<Cell, Vec<Cell>>,
}

impl Grid {
    pub fn new(map: &Map, links: &[Query]) -> Self {
        let stride = map.width() + 2;
        let cost =
            |place: usize| map.cost((place % stride).wrapping_sub(1), (place / stride).wrapping_sub(1));
        let cells = (0..stride * (map.height() + 2)).map(|place| halves(cost(place))).collect();
        let mut grid = Self { stride: stride as isize, cells, links: HashMap::new() };
        for (from, to) in links.iter().flat_map(|&(a, b)| [(cell(a), cell(b)), (cell(b), cell(a))]) {
            let place = grid.place(from);
            grid.cells[place] |= HAS_LINKS;
            grid.links.entry(from).or_default().push(to);
        }
        grid
    }

    /// No link ends there.
    pub fn set(&mut self, at: Point, cost: f64) {
        let place = self.place(cell(at));
        self.cells[place] = halves(cost);
    }

    fn place(&self, (x, y): Cell) -> usize {
        ((isize::from(y) + 1) * self.stride + isize::from(x) + 1) as usize
    }

    /// Against the steps, each costs what the cell here does.
    fn successors<const IS_BACKWARD: bool>(
        &self,
        &(x, y): &Cell,
    ) -> impl Iterator<Item = (Cell, u64)> + use<'_, IS_BACKWARD> {
        const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let at = move |dx: i16, dy: i16| self.cells[self.place((x + dx, y + dy))];
        let legal =
            STEPS.into_iter().filter(move |&(dx, dy)| at(dx, dy) != 0 && at(dx, 0) != 0 && at(0, dy) != 0);
        let steps = legal.map(move |(dx, dy)| {
            let halves = u64::from(if IS_BACKWARD { at(0, 0) } else { at(dx, dy) } & !HAS_LINKS);
            ((x + dx, y + dy), halves * if dx * dy == 0 { STEP / 2 } else { SLANT / 2 })
        });
        let exits = if at(0, 0) >= HAS_LINKS { &self.links[&(x, y)][..] } else { &[] };
        steps.chain(exits.iter().map(|&exit| (exit, u64::from(LINK_COST) * STEP)))
    }

    /// Exact only without links.
    pub fn astar(&self, from: Point, to: Point) -> f64 {
        let goal = cell(to);
        let estimate = |&(x, y): &Cell| {
            let [dx, dy] = [x.abs_diff(goal.0), y.abs_diff(goal.1)].map(u64::from);
            dx.max(dy) * STEP + dx.min(dy) * (SLANT - STEP)
        };
        cost(
            astar(&cell(from), |here| self.successors::<false>(here), estimate, |&here| here == goal)
                .map(|found| found.1),
        )
    }

    pub fn dijkstra(&self, from: Point, to: Point) -> f64 {
        let goal = cell(to);
        cost(
            dijkstra(&cell(from), |here| self.successors::<false>(here), |&here| here == goal)
                .map(|found| found.1),
        )
    }

    /// Searches everything from a point, or to it, and returns what looks up a cost.
    pub fn flood<const IS_BACKWARD: bool>(&self, seed: Point) -> impl Fn(Point) -> f64 + use<IS_BACKWARD> {
        let reached = dijkstra_all(&cell(seed), |here| self.successors::<IS_BACKWARD>(here));
        move |point| if point == seed { 0.0 } else { cost(reached.get(&cell(point)).map(|found| found.1)) }
    }

    /// The sum of the costs of the cells in range.
    pub fn range(&self, from: Point, within: f64) -> f64 {
        let reached = dijkstra_reach(&cell(from), |here| self.successors::<false>(here));
        let in_range = reached.take_while(|item| item.total_cost <= (within * STEP as f64) as u64);
        let cells: Vec<_> = in_range.map(|item| (item.node, item.total_cost)).collect();
        cost(Some(cells.iter().map(|cell| cell.1).sum()))
    }
}

fn cost(whole: Option<u64>) -> f64 {
    whole.map_or(f64::INFINITY, |whole| whole as f64 / STEP as f64)
}

pub fn open_cells(map: &Map) -> Vec<Point> {
    let cells = (0..map.width()).flat_map(|x| (0..map.height()).map(move |y| [x, y]));
    cells.filter(|&[x, y]| !map.is_wall(x, y)).map(Point::from).collect()
}

pub fn world(map: &Map, links: &[Query]) -> World {
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, map.clone()).unwrap();
    for &(from, to) in links {
        builder.link(from, to, LINK_COST.into()).unwrap();
    }
    builder.build().unwrap()
}

pub fn prepared(world: &World) -> Planner {
    let planner = Planner::new(world.clone());
    planner.prepare();
    planner
}
