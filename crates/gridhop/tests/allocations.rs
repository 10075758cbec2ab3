//! A warm planner allocates only its answers.

#[expect(dead_code, reason = "one shape is enough here")]
#[path = "properties/shapes.rs"]
mod shapes;

use gridhop::{Map, Moves, Planner, Point, World};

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
