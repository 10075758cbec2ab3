//! Ranges, fields and routes that go as close as they can, against the plain search of the cells.

use gridhop::{Barrier, BatchOptions, Cell, ErrorKind, Map, Moves, Planner, Point, Query, World, textbook};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::replay::{check_leg, repeated_step};
use crate::worlds::{Ground, Sample, assert_same, cells};

/// A question with options, and a world built from scratch in which it has none.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub planner: &'a Planner,
    pub query: Query<'a>,
    pub plain: &'a World,
    pub seed: u64,
}

impl Case<'_> {
    fn cost(&self, from: Point, to: Point) -> Option<f64> {
        self.plain.check(to).ok()?;
        textbook::cell_search(self.plain, from, &[to]).unwrap()[0]
    }

    /// Every cell that has a way from `start`.
    fn reachable(&self, start: Point) -> Vec<(Cell, f64)> {
        let open = cells(self.plain).filter(|(_, cost)| cost.is_finite());
        let open: Vec<Point> = open.map(|(cell, _)| cell.into()).collect();
        let costs = textbook::cell_search(self.plain, start, &open).unwrap();
        open.into_iter().zip(costs).filter_map(|(point, cost)| Some((point.into(), cost?))).collect()
    }

    /// Returns where the route ends.
    fn check_route(&self, query: Query, start: Point, goal: Point, expected: Option<f64>) -> Option<Point> {
        let Self { plain, seed, .. } = *self;
        let route = query.route(start, goal).unwrap().ok();
        assert_same(plain, query.cost(start, goal).unwrap(), expected, seed);
        assert_same(plain, route.as_ref().map(|route| route.cost()), expected, seed);
        let (route, mut here, mut total) = (route?, start, 0.0);
        for leg in route.legs().iter() {
            assert_eq!(std::mem::replace(&mut here, leg.to()), leg.from(), "seed {seed}");
            total +=
                check_leg(if leg.teleport().is_some() { self.planner.world() } else { plain }, leg, seed);
        }
        assert_same(plain, Some(total), expected, seed);
        assert_eq!(route.is_partial(), here != goal, "seed {seed}");
        if plain.open_layers().len() == 0 {
            assert!(route.cells().all(|cell| plain.check(cell).is_ok()), "seed {seed}");
            assert_eq!(route.cells().last().map_or(start, Point::from), here, "seed {seed}");
        }
        Some(here)
    }

    pub fn check_routes(&self, start: Point, goals: &[Point]) {
        for &goal in goals {
            let end = self.check_route(self.query, start, goal, self.cost(start, goal));
            assert!(end.is_none_or(|end| end == goal), "seed {}", self.seed);
        }
    }

    pub fn check_from(&self, start: Point, sample: &mut Sample) {
        let (Self { plain, seed, .. }, reachable) = (*self, self.reachable(start));
        let on_the_rim = reachable.choose(&mut sample.rng).map_or(1.0, |cell| cell.1);
        for within in [0.0, on_the_rim, sample.rng.random_range(0.0..30.0), f64::INFINITY] {
            let mut found = self.query.reach(start, within).unwrap();
            assert!(found.is_sorted_by_key(|cell| cell.1), "seed {seed}");
            // Costs that tie with the range but for rounding may fall on either side, unless they are within.
            let count = |limit: f64| reachable.iter().filter(|cell| cell.1 <= limit).count();
            assert!(
                (count(within * (1.0 - 1e-12))..=count(within * (1.0 + 1e-12))).contains(&found.len()),
                "seed {seed}"
            );
            found.sort_by_key(|cell| cell.0);
            assert!(found.windows(2).all(|pair| pair[0].0 != pair[1].0), "seed {seed}");
            for (cell, cost) in found {
                let expected = reachable.binary_search_by_key(&cell, |cell| cell.0).ok();
                assert_same(plain, Some(cost), expected.map(|place| reachable[place].1), seed);
            }
        }

        let (targets, within) = (sample.points(8), on_the_rim * 1.001 + 0.003);
        let targets: Vec<_> = targets.into_iter().filter(|&target| plain.check(target).is_ok()).collect();
        let found = self.query.reach_targets(start, within, &targets).unwrap();
        assert!(found.is_sorted_by_key(|target| target.1), "seed {seed}");
        for (target, expected) in
            textbook::cell_search(plain, start, &targets).unwrap().into_iter().enumerate()
        {
            let cost = found.iter().find(|found| found.0 == target).map(|found| found.1);
            assert_same(plain, cost, expected.filter(|&cost| cost <= within), seed);
        }

        for (layer, map) in plain.maps().flat_map(|map| [map; 3]) {
            let [x, y] = [map.width(), map.height()].map(|side| sample.rng.random_range(-3..side as i64 + 3));
            let goal = Cell::new(map.origin().0 + x, map.origin().1 + y).on_layer(layer);
            let gap = |cell: Cell| (cell.x() - goal.x()).pow(2) + (cell.y() - goal.y()).pow(2);
            let on_layer = reachable.iter().filter(|cell| cell.0.layer() == layer);
            let best = on_layer.min_by_key(|cell| (gap(cell.0), cell.1.to_bits()));
            let end = self.check_route(self.query.or_closest(), start, goal.into(), best.map(|cell| cell.1));
            assert_eq!(
                end.map(|end| (end.layer(), gap(end.into()))),
                best.map(|cell| (layer, gap(cell.0))),
                "seed {seed}"
            );
        }
    }

    /// Some cells have the plain search's cost, and each cell's cost is that of its next step and the next cell.
    pub fn check_field(&self, goals: &[Point], starts: &[Point]) {
        let (Self { plain, seed, .. }, field) = (*self, self.query.field(goals).unwrap());
        for &start in
            starts.iter().filter(|&&start| plain.map(start.layer()).is_some() && plain.check(start).is_ok())
        {
            let costs = textbook::cell_search(plain, start, goals).unwrap();
            assert_same(plain, field.cost(start), costs.into_iter().flatten().reduce(f64::min), seed);
            let chain = std::iter::successors(Some(Cell::from(start)), |&cell| field.next(cell));
            assert!(chain.take(20_000).count() < 20_000, "seed {seed}: the steps go round");
        }
        let listed = plain.maps().flat_map(|(layer, _)| field.costs(layer).unwrap());
        for ((cell, own_cost), &listed) in cells(plain).zip(listed) {
            assert_eq!(field.cost(cell).unwrap_or(Map::WALL), listed, "seed {seed}");
            assert!(own_cost.is_finite() || listed.is_infinite(), "seed {seed}");
            let Some(next) = field.next(cell) else {
                assert!(listed.is_infinite() || listed == 0.0 && goals.contains(&cell.into()), "seed {seed}");
                continue;
            };
            let step = match field.teleport(cell).map(|number| self.planner.world().teleport(number).unwrap())
            {
                Some(teleport) => {
                    let ends = [Some(teleport.exit()), teleport.entrance().filter(|_| teleport.is_two_way())];
                    assert!(teleport.is_on() && ends.contains(&Some(next.into())), "seed {seed}");
                    teleport.cost()
                }
                None => {
                    let (_, count, length) = repeated_step(plain, cell.into(), next.into()).unwrap();
                    let map = plain.map(next.layer()).unwrap();
                    assert_eq!(count, 1.0, "seed {seed}");
                    length
                        * map.cost((next.x() - map.origin().0) as usize, (next.y() - map.origin().1) as usize)
                        / plain.speed()
                }
            };
            if plain.map(next.layer()).is_some() {
                assert!((step + field.cost(next).unwrap() - listed).abs() <= 1e-12 * listed, "seed {seed}");
            }
        }
    }
}

#[test]
fn ranges_fields_and_partial_routes_match_the_cell_search() {
    for seed in 0..500 {
        let ground = if seed % 3 == 0 { Ground::Walled } else { Ground::Terrain };
        let mut sample = Sample::new(seed, ground, &[0, 0, 1, 3, 30]);
        let planner = Planner::new(sample.world.clone());
        if seed % 2 == 0 {
            planner.prepare();
        }
        let case = Case { planner: &planner, query: planner.query(), plain: planner.world(), seed };
        case.check_from(sample.point(), &mut sample);
        case.check_field(&sample.points(1 + seed as usize % 3), &sample.points(3));
    }
}

#[test]
fn matrices_with_few_destinations_match_the_cell_search() {
    for seed in 0..300 {
        let mut sample = Sample::new(seed, Ground::Terrain, &[0, 3, 30]);
        let (origins, destinations) = (sample.points(5), sample.points(2));
        let matrix =
            Planner::new(sample.world.clone()).matrix(&origins, &destinations, BatchOptions::new()).unwrap();
        for (row, &origin) in origins.iter().enumerate() {
            for (column, expected) in sample.oracle(origin, &destinations).into_iter().enumerate() {
                assert_same(&sample.world, matrix.cost(row, column), expected, seed);
            }
        }
    }
}

fn on_map(moves: Moves, map: Map) -> Planner {
    let mut builder = World::builder(moves);
    builder.map(0, map).unwrap();
    Planner::new(builder.build().unwrap())
}

/// Such a map is searched by cells at first, and by corners later.
#[test]
fn a_large_map_without_costs_gives_the_same_before_and_after_it_is_indexed() {
    let map =
        Map::from_fn(280, 260, |x, y| x % 20 == 9 && (x * 3 + y) % 47 > 2 || (x * 31 + y * y) % 97 == 50)
            .unwrap();
    for (seed, &moves) in (0..).zip(&Moves::ALL[..4]) {
        let points = [(0, 0), (12, 30), (4, 8), (278, 258), (140, 2), (100, 200)].map(Point::from);
        let planner = on_map(moves, map.clone());
        let expected = textbook::cell_search(planner.world(), points[0], &points).unwrap();
        let case = Case { planner: &planner, query: planner.query(), plain: planner.world(), seed };
        for (&goal, &expected) in points.iter().zip(&expected) {
            case.check_route(case.query, points[0], goal, expected);
        }
        for count in [3, 6] {
            let matrix = on_map(moves, map.clone())
                .matrix(&points[..2], &points[..count], BatchOptions::new())
                .unwrap();
            (0..count)
                .for_each(|column| assert_same(case.plain, matrix.cost(0, column), expected[column], seed));
        }
    }
}

/// The steps into dear cells overshoot the window of buckets.
#[test]
fn a_range_lists_each_cell_once_among_dear_cells_that_nearly_tie() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..10 {
        let map = Map::from_costs(120, 120, |_, _| {
            if rng.random() { 1.0 } else { 4200.5 + rng.random_range(-1e-3..1e-3) }
        });
        assert_eq!(
            on_map(Moves::Orthogonal, map.unwrap()).reach((0, 0), f64::INFINITY).unwrap().len(),
            120 * 120
        );
    }
}

/// Estimates beside which all steps vanish leave A* without an order, and it would not end.
#[test]
fn a_floor_without_stairs_or_with_very_dear_ones_is_searched_once() {
    let upstairs = Point::new(0, 0).on_layer(1);
    let mut builder = World::builder(Moves::Octile);
    (0..2).for_each(|layer| _ = builder.map(layer, Map::from_costs(700, 700, |_, _| 1e-7).unwrap()).unwrap());
    builder.link((699, 350), upstairs, 1e12).unwrap();
    let mut planner = Planner::new(builder.build().unwrap());
    assert!(planner.cost((0, 0), upstairs).unwrap().is_some_and(|cost| (cost - 1e12).abs() < 1e-3));
    planner.switch_teleport(0, false).unwrap();
    assert_eq!(planner.cost((0, 0), upstairs).unwrap(), None);
}

#[test]
fn a_goal_on_which_a_unit_stands_is_said_to_be_blocked() {
    let (planner, unit) =
        (on_map(Moves::King, Map::from_fn(4, 4, |_, _| false).unwrap()), [Cell::from([3_usize, 3])]);
    assert_eq!(
        planner.query().blocking(&unit).route((0, 0), unit[0]).unwrap().unwrap_err().barrier(),
        Barrier::Blocked
    );
}

#[test]
fn a_sum_that_only_rounding_puts_past_the_range_is_within() {
    let planner = on_map(Moves::Orthogonal, Map::from_costs(9, 1, |_, _| 0.1).unwrap());
    assert_eq!(planner.reach((0, 0), 0.3).unwrap().len(), 4);
}

#[test]
fn a_walk_over_even_ground_turns_once() {
    for moves in [Moves::Orthogonal, Moves::King, Moves::Octile] {
        let route = on_map(moves, Map::from_costs(90, 90, |_, _| 1.5).unwrap())
            .route((3, 80), (77, 41))
            .unwrap()
            .unwrap();
        assert_eq!(route.legs().get(0).unwrap().path().len(), 3, "{moves}");
    }
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let mut planner = on_map(Moves::King, Map::from_fn(4, 4, |_, _| false).unwrap());
    let open = Planner::new(World::builder(Moves::King).build().unwrap());
    let errors = [
        (Map::from_costs(2, 1, |x, _| 1.0 - x as f64).err(), "column 1, row 0: the cost 0 is not above 0"),
        (Map::from_kinds(2, 1, vec![0, 1], &[1.0]).err(), "cells of kind 1, which has no cost"),
        (planner.set_cell((1, 2), -1.0).err(), "1,2: the cost -1 is not above 0"),
        (planner.set_cell((1, 2), f64::NAN).err(), "the cost NaN is not a number"),
        (planner.set_cell((4, 2), 1.0).err(), "4,2 is off the map"),
        (planner.set_cell(Point::new(f64::NAN, 0), 2.0).err(), "is off the map"),
        (planner.switch_teleport(0, false).err(), "there is no teleport 0"),
        (planner.reach((0, 0), -1.0).err(), "the range -1 is negative"),
        (
            planner.query().blocking(&[Cell::new(9, 9)]).cost((0, 0), (1, 1)).err(),
            "a blocked cell: 9,9 is off the map",
        ),
        (World::builder(Moves::King).step(0, 0, 1.0).err(), "the step 0,0 leads nowhere"),
        (open.reach((0, 0), 5.0).err(), "there is no map"),
        (open.query().or_closest().route((0, 0), (1, 1)).err(), "needs a map on its layer"),
    ];
    for (error, words) in errors {
        assert!(
            error.as_ref().is_some_and(|error| error.to_string().contains(words)),
            "{error:?} lacks {words:?}"
        );
    }
    let dear = on_map(Moves::King, Map::from_costs(10_000, 1, |_, _| 1e12).unwrap());
    let too_dear = [
        dear.cost((0, 0), (9999, 0)).err(),
        dear.reach((0, 0), f64::INFINITY).err(),
        dear.field(&[Point::new(0, 0)]).err(),
    ];
    assert!(
        too_dear.iter().all(|error| error.as_ref().is_some_and(|error| error.kind() == ErrorKind::Limit))
    );
}
