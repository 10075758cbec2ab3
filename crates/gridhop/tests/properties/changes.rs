//! A planner after random changes, and with cells blocked, against a world that was built that way.

use std::collections::HashMap;

use gridhop::{Cell, Ends, Map, Planner, Point, TourOptions, World, textbook};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::Case;
use crate::routes::check_queries;
use crate::worlds::{Ground, Sample, assert_same, cells};

/// `world` with other costs for some cells, and without the teleports that are off or end in a wall.
fn rebuilt(world: &World, costs: &HashMap<Cell, f64>, is_on: &[bool]) -> World {
    let mut builder = World::builder(world.moves());
    builder.speed(world.speed()).unwrap().cut_corners(world.cuts_corners());
    world.steps().for_each(|(dx, dy, length)| _ = builder.step(dx, dy, length).unwrap());
    world.open_layers().for_each(|layer| _ = builder.open_layer(layer).unwrap());
    world.layers_without_fast_travel().for_each(|layer| _ = builder.no_fast_travel(layer));
    for (layer, map) in world.maps() {
        let (left, top) = map.origin();
        let changed =
            |x: usize, y: usize| costs.get(&Cell::new(left + x as i64, top + y as i64).on_layer(layer));
        let map = Map::from_costs(map.width(), map.height(), |x, y| {
            changed(x, y).copied().unwrap_or(map.cost(x, y))
        });
        builder.map(layer, map.unwrap().with_origin(left, top).unwrap()).unwrap();
    }
    for (teleport, _) in world.teleports().zip(is_on).filter(|&(_, &is_on)| is_on) {
        let (exit, cost) = (teleport.exit(), teleport.cost());
        // One that ends in a wall is refused.
        _ = match (teleport.entrance(), teleport.network()) {
            (Some(entrance), _) if teleport.is_two_way() => builder.link(entrance, exit, cost),
            (Some(entrance), _) => builder.one_way_link(entrance, exit, cost),
            (None, Some(network)) => builder.station(network, exit, cost),
            (None, None) => builder.waypoint(exit, cost),
        };
    }
    builder.build().unwrap()
}

fn switch_some(planner: &mut Planner, is_on: &mut [bool], sample: &mut Sample) {
    let share = *[0.0, 0.2, 0.9].choose(&mut sample.rng).unwrap();
    for (number, is_on) in is_on.iter_mut().enumerate() {
        *is_on ^= sample.rng.random_bool(share);
        planner.switch_teleport(number, *is_on).unwrap();
    }
}

#[test]
fn maps_that_change_match_the_cell_search() {
    for seed in 0..300 {
        let ground = if seed % 3 == 0 { Ground::Walled } else { Ground::Terrain };
        let mut sample = Sample::new(seed, ground, &[0, 1, 3, 30]);
        let (mut planner, all) =
            (Planner::new(sample.world.clone()), cells(&sample.world).collect::<Vec<_>>());
        let (mut costs, mut is_on) = (HashMap::new(), vec![true; sample.world.teleports().len()]);
        let ends: Vec<_> = sample
            .world
            .teleports()
            .flat_map(|teleport| [teleport.entrance(), Some(teleport.exit())])
            .collect();
        for _ in 0..3 {
            match sample.rng.random_range(0..4) {
                0 => planner.prepare(),
                1 => planner.prepare_for_changes(),
                _ => {}
            }
            // Rising costs keep the landmarks, and falling ones must not.
            let factors: &[f64] =
                [&[Map::WALL, 3.0, 1.0][..], &[Map::WALL, 0.25, 1.0]].choose(&mut sample.rng).unwrap();
            for _ in 0..*[0, 1, 20, 200].choose(&mut sample.rng).unwrap() {
                let (cell, first_cost) = *all.choose(&mut sample.rng).unwrap();
                let factor = *factors.choose(&mut sample.rng).unwrap();
                let cost = if factor < 1.0 { factor } else { first_cost * factor };
                let is_refused = cost == Map::WALL && ends.contains(&Some(cell.into()));
                let old = (!is_refused).then(|| costs.insert(cell, cost).unwrap_or(first_cost));
                assert_eq!(planner.set_cell(cell, cost).ok(), old, "seed {seed}");
            }
            switch_some(&mut planner, &mut is_on, &mut sample);

            let points: Vec<_> =
                sample.points(6).into_iter().filter(|&point| planner.world().check(point).is_ok()).collect();
            let [start, goals @ ..] = &points[..] else { continue };
            if goals.is_empty() {
                continue;
            }
            let plain = rebuilt(&sample.world, &costs, &is_on);
            check_queries(
                &planner,
                *start,
                goals,
                &textbook::cell_search(&plain, *start, goals).unwrap(),
                seed,
            );

            let mut blocked: Vec<_> =
                all.iter().filter(|_| sample.rng.random_bool(0.12)).map(|cell| cell.0).collect();
            blocked.extend(plain.map(start.layer()).map(|_| [Cell::from(*start); 2]).into_iter().flatten());
            let mut with_walls = costs.clone();
            with_walls.extend(
                blocked.iter().filter(|&&cell| Point::from(cell) != *start).map(|&cell| (cell, Map::WALL)),
            );
            let plain = rebuilt(&sample.world, &with_walls, &is_on);
            let case =
                Case { planner: &planner, query: planner.query().blocking(&blocked), plain: &plain, seed };
            case.check_routes(*start, goals);
            case.check_from(*start, &mut sample);
            case.check_field(&[*start], goals);
        }
    }
}

#[test]
fn switched_teleports_on_open_ground_match_dense_dijkstra() {
    for seed in 0..600 {
        let mut sample = Sample::new(seed, Ground::Open, &[0, 1, 3, 8, 40, 300]);
        let (mut planner, mut is_on) =
            (Planner::new(sample.world.clone()), vec![true; sample.world.teleports().len()]);
        for round in 0..3 {
            switch_some(&mut planner, &mut is_on, &mut sample);
            match (seed + round) % 4 {
                0 => planner.prepare(),
                1 => planner = Planner::new(planner.world().clone()),
                _ => {}
            }
            let plain = rebuilt(&sample.world, &HashMap::new(), &is_on);
            let (start, goals) = (sample.point(), sample.points([4, 12, 60][round as usize]));
            check_queries(&planner, start, &goals, &textbook::dijkstra(&plain, start, &goals).unwrap(), seed);
            let tour_cost = |planner: &Planner| {
                let tour = planner.tour(&goals[..4], Ends::free().starting_at(start), TourOptions::new());
                tour.unwrap().ok().map(|tour| tour.cost())
            };
            assert_same(&plain, tour_cost(&planner), tour_cost(&Planner::new(plain.clone())), seed);
        }
    }
}
