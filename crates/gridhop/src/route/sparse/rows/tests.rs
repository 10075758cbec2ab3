use super::*;
use crate::batch::unwatched;
use crate::geometry::Moves;
use crate::route::points::Points;
use crate::shapes::{SHAPES, Shape};
use crate::textbook::dijkstra;
use crate::world::World;
use crate::worlds::{Ground, Sample, assert_same};

fn check(world: &World, origins: &[Point], destinations: &[Point], seed: u64) {
    let (points, mut lengths) = (Points::new(world), vec![0.0; origins.len() * destinations.len()]);
    let lanes =
        unwatched(|meter| LaneRows::if_quicker(points.index(world), destinations, [u64::MAX; 2], meter));
    lanes.unwrap().fill(origins, &mut lengths, &mut BatchOptions::new()).unwrap();
    for (&origin, row) in origins.iter().zip(lengths.chunks(destinations.len())) {
        for (&length, expected) in row.iter().zip(dijkstra(world, origin, destinations).unwrap()) {
            assert_same(world, world.cost_of(length).unwrap(), expected, seed);
        }
    }
}

#[test]
fn rows_in_lanes_match_dense_dijkstra() {
    for seed in 0..200 {
        for mut sample in
            [Sample::new(seed, Ground::Open, &[0, 3, 40, 150]), Sample::of_mixed_magnitudes(seed, &[12, 100])]
        {
            let (origins, destinations) = (sample.points([1, 16, 37][seed as usize % 3]), sample.points(40));
            check(&sample.world, &origins, &destinations, seed);
        }
    }
}

#[test]
fn they_do_on_every_benchmark_shape() {
    for (seed, name) in (0..).zip(SHAPES) {
        let shape = Shape::new(name, 300, 20, seed);
        let (origins, destinations): (Vec<_>, Vec<_>) = shape.queries.iter().copied().unzip();
        Moves::ALL.iter().for_each(|&moves| check(&shape.world(moves), &origins, &destinations, seed));
    }
}
