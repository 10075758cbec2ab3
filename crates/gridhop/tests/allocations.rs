//! A warm planner allocates only its answers.

#[expect(dead_code, reason = "one shape is enough here")]
#[path = "properties/shapes.rs"]
mod shapes;

use gridhop::{Cell, Map, Moves, Planner, Point, Route, World};

fn check(planner: &Planner, queries: &[(Point, Point)]) {
    planner.prepare();
    queries.iter().for_each(|&(from, to)| _ = planner.route(from, to));
    for &(from, to) in queries {
        assert_eq!(allocation_counter::measure(|| _ = planner.cost(from, to)).count_total, 0);
        assert_eq!(allocation_counter::measure(|| _ = planner.route(from, to)).count_total, 2);
    }
}

#[test]
fn on_open_ground() {
    for links in [3, 3000] {
        let shape = shapes::Shape::new("uniform", links, 30, 1);
        check(&Planner::new(shape.world(Moves::Straight)), &shape.queries);
    }
}

#[test]
fn on_a_map() {
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, Map::from_fn(60, 60, |x, y| x % 7 == 3 && (x + y) % 11 > 1).unwrap()).unwrap();
    let queries: Vec<_> = (0..60).map(|y| (Point::new(0, y), Point::new(58, 59 - y))).collect();
    check(&Planner::new(builder.build().unwrap()), &queries);
}

#[test]
fn from_a_layer_without_fast_travel() {
    let in_cave = |x: i32| Point::new(x, 0).on_layer(1);
    let mut builder = World::builder(Moves::King);
    builder.no_fast_travel(1);
    for x in (0..3000).step_by(100) {
        builder.link(in_cave(x), (x, 0), 1.0).unwrap().waypoint(in_cave(x + 30), 5.0).unwrap();
    }
    // The near goals are walked to, and the far ones reached by way of the surface.
    let queries: Vec<_> = (0..60).map(|x| (in_cave(17 * x), in_cave(18 * x + 1))).collect();
    check(&Planner::new(builder.build().unwrap()), &queries);
}

#[test]
fn in_a_game_loop() {
    let cost = |x: usize, y: usize| {
        if x % 7 == 3 && (x + y) % 11 > 1 { Map::WALL } else { (1 + (x / 9 + y / 5) % 3) as f64 }
    };
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, Map::from_costs(90, 70, cost).unwrap()).unwrap().link((0, 0), (88, 60), 3.0).unwrap();
    let mut planner = Planner::new(builder.build().unwrap());
    planner.set_prepares_by_itself(false);
    let units: Vec<_> = (0..30).map(|unit| Cell::new(7 * (unit % 12), 2 * unit + 1)).collect();
    let (mut route, mut range) = (Route::default(), Vec::new());
    let mut turn = |planner: &mut Planner| {
        for (cost, is_on) in [(Map::WALL, false), (2.0, true)] {
            planner.set_cell((1, 1), cost).unwrap();
            planner.switch_teleport(0, is_on).unwrap();
            let query = planner.query().blocking(&units).or_closest();
            for pair in units.windows(2) {
                query.reach_into(pair[0], 12.0, &mut range).unwrap();
                query.route_into(pair[0], pair[1], &mut route).unwrap().unwrap();
                for wall_or_off_the_map in [(3, 0), (-5, 9)] {
                    query.route_into(pair[0], wall_or_off_the_map, &mut route).unwrap().unwrap();
                }
                assert!(route.cells().count() > 0 && query.cost(pair[0], (88, 60)).unwrap().is_some());
            }
        }
    };
    for _ in 0..2 {
        turn(&mut planner);
        assert_eq!(allocation_counter::measure(|| turn(&mut planner)).count_total, 0);
        planner.prepare();
    }
}

#[test]
fn a_short_route_on_a_large_map_builds_nothing_large() {
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, Map::from_fn(2000, 2000, |x, y| x % 3 == 0 && y % 3 == 0).unwrap()).unwrap();
    let world = builder.build().unwrap();
    let short_route = || assert!(Planner::new(world).route((1000, 1000), (1020, 1010)).unwrap().is_ok());
    assert!(allocation_counter::measure(short_route).bytes_max < 200_000);
}

#[test]
fn a_planner_prepares_by_itself_unless_it_is_forbidden() {
    for (cost, is_allowed) in [(1.0, true), (1.0, false), (2.0, true), (2.0, false)] {
        // The wall makes every search cover most of the map.
        let map = Map::from_costs(300, 300, |x, y| if x == 290 && y > 0 { Map::WALL } else { cost }).unwrap();
        let mut builder = World::builder(Moves::Octile);
        builder.map(0, map).unwrap();
        let mut planner = Planner::new(builder.build().unwrap());
        planner.set_prepares_by_itself(is_allowed);
        let ask = || planner.cost((0, 299), (299, 299)).unwrap().unwrap();
        let first = ask();
        let later =
            allocation_counter::measure(|| (0..40).for_each(|_| assert!((ask() - first).abs() < 1e-9)));
        assert_eq!(later.count_total > 0, is_allowed, "{cost}");
    }
}

#[test]
fn links_in_a_row_beside_a_map_take_little_memory() {
    const LINKS: i32 = 3000;
    let outside = |x: i32| Point::new(x, 0).on_layer(1);
    let mut builder = World::builder(Moves::Orthogonal);
    builder.map(0, Map::from_costs(2, 2, |_, _| 2.0).unwrap()).unwrap().open_layer(1).unwrap();
    (0..LINKS).for_each(|link| _ = builder.link(outside(100 * link), outside(100 * link + 90), 1.0).unwrap());
    let planner = Planner::new(builder.build().unwrap());
    let ask =
        || assert_eq!(planner.cost(outside(0), outside(100 * LINKS)).unwrap(), Some(f64::from(11 * LINKS)));
    assert!(allocation_counter::measure(ask).bytes_max < 1000 * LINKS as u64);
}

#[test]
fn a_plain_map_that_is_prepared_for_changes_prepares_no_more() {
    let mut builder = World::builder(Moves::Octile);
    builder.map(0, Map::from_fn(300, 300, |x, y| x == 290 && y > 0).unwrap()).unwrap();
    let planner = Planner::new(builder.build().unwrap());
    planner.prepare_for_changes();
    let ask = || {
        assert!(planner.query().blocking(&[Cell::new(5, 5)]).cost((0, 299), (299, 299)).unwrap().is_some())
    };
    ask();
    assert_eq!(allocation_counter::measure(|| (0..40).for_each(|_| ask())).count_total, 0);
}
