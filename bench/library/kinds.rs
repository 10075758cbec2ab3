//! What waypoints, stations and another kind of layer do to a prepared query.

use gridhop::{Error, Map, Moves, Planner, Point, World, WorldBuilder};

use crate::peer::prepared;
use crate::timing::{Query, best_in_turns, best_of, per_query, route_cost, shown};

/// The links and the map of a world of one layer.
fn builder_of(world: &World) -> Result<WorldBuilder, Error> {
    let mut builder = World::builder(world.moves());
    builder.speed(world.speed())?;
    for (layer, map) in world.maps() {
        builder.map(layer, map.clone())?;
    }
    for link in world.teleports() {
        let add = if link.is_two_way() { WorldBuilder::link } else { WorldBuilder::one_way_link };
        add(&mut builder, link.entrance().expect("the world has only links"), link.exit(), link.cost())?;
    }
    Ok(builder)
}

/// Adds something at some stops, for a cost.
fn with(world: &World, kind: &str, stops: &[Point], cost: f64) -> Result<World, Error> {
    let mut builder = builder_of(world)?;
    if kind == "another layer" && world.maps().len() > 0 {
        builder.open_layer(1)?;
    } else if kind == "another layer" {
        builder.open_layer(0)?.map(1, Map::from_fn(100, 100, |x, y| x % 10 == 5 && y % 10 < 7)?)?;
    }
    for (number, &stop) in (0..).zip(stops) {
        match kind {
            "waypoints" => builder.waypoint(stop, cost)?,
            "networks" => builder.station(number % 4, stop, cost)?,
            _ => {
                builder.link(stop, Point::new(number % 10 * 10, number / 10 * 10).on_layer(1), cost / 2.0)?
            }
        };
    }
    builder.build()
}

/// There are up to 40 stops, and a ride costs half as much as the median route. Each answer is compared with that of
/// a planner that is not prepared.
pub fn compare(world: &World, queries: &[Query]) {
    let queries: Vec<_> = queries.iter().copied().step_by(queries.len().div_ceil(300)).collect();
    let time = |planner: &Planner| per_query(2, &queries, |from, to| route_cost(planner, from, to));
    let plain = prepared(world);
    let mut costs = time(&plain).1;
    costs.sort_by(f64::total_cmp);
    let stops: Vec<_> = queries.iter().step_by(queries.len().div_ceil(40)).map(|query| query.1).collect();
    for kind in ["waypoints", "networks", "another layer"] {
        if kind == "another layer" && world.moves() == Moves::Straight {
            return println!("  Straight moves allow no map beside it");
        }
        let world = with(world, kind, &stops, costs[costs.len() / 2] / 2.0).unwrap();
        let (preparing, planner) = best_of(1, || prepared(&world));
        let (ours, without) = best_in_turns(10, || time(&planner), || time(&plain));
        for (found, expected) in ours.1.iter().zip(time(&Planner::new(world)).1) {
            assert!(
                *found == expected || (found - expected).abs() <= 1e-9 * expected,
                "{found}, not {expected}"
            );
        }
        let (query, ratio) = (shown(ours.0), ours.0 / without.0);
        println!(
            "  With {kind}, prepared in {}: {query}; {ratio:.2} times the query without",
            shown(preparing)
        );
    }
}
