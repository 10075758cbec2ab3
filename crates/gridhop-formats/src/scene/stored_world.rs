//! The parts of a world to and from their stored forms.

use gridhop::{Map, Planner, Point, Teleport, TeleportKind, World, WorldBuilder};

use super::stored::{
    Additions, StoredAccess, StoredCosts, StoredMap, StoredPoint, StoredScene, StoredTeleport,
};
use super::stored_costs::restore_costs;
use crate::error::Result;

pub(super) fn store_point(point: Point) -> StoredPoint {
    (point.x(), point.y(), point.layer())
}

pub(super) fn restore_point((x, y, layer): StoredPoint) -> Point {
    Point::new(x, y).on_layer(layer)
}

pub(super) fn store_map(layer: u32, map: &Map) -> StoredMap {
    let mut bits = vec![0; (map.width() * map.height()).div_ceil(8)];
    for cell in 0..map.width() * map.height() {
        bits[cell / 8] |= u8::from(map.is_wall(cell % map.width(), cell / map.width())) << (cell % 8);
    }
    StoredMap { layer, size: [map.width(), map.height()], origin: map.origin(), bits }
}

fn restore_map(stored: &StoredMap, costs: &[StoredCosts]) -> Result<Map> {
    let StoredMap { size: [width, height], origin: (left, top), .. } = *stored;
    let is_wall = |cell: usize| stored.bits.get(cell / 8).is_none_or(|byte| byte >> (cell % 8) & 1 == 1);
    let map = match costs.iter().find(|costs| costs.layer == stored.layer) {
        Some(costs) => restore_costs(costs, stored.size)?,
        None => Map::from_fn(width, height, |x, y| is_wall(y * width + x))?,
    };
    Ok(map.with_origin(left, top)?)
}

pub(super) fn store_teleport(teleport: Teleport) -> StoredTeleport {
    let access = match (teleport.kind(), teleport.entrance().map(store_point)) {
        (TeleportKind::Link, Some(entrance)) if teleport.is_two_way() => StoredAccess::BothEnds(entrance),
        (TeleportKind::Link, Some(entrance)) => StoredAccess::Entrance(entrance),
        _ => teleport.network().map_or(StoredAccess::Anywhere, StoredAccess::Network),
    };
    StoredTeleport { access, exit: store_point(teleport.exit()), cost: teleport.cost() }
}

pub(super) fn restore_world(stored: &StoredScene, additions: &Additions) -> Result<World> {
    let mut builder = World::builder(stored.moves.parse()?);
    builder.speed(stored.speed)?.cut_corners(stored.cut_corners);
    for map in &stored.maps {
        builder.map(map.layer, restore_map(map, &additions.cell_costs)?)?;
    }
    for &layer in &stored.open_layers {
        builder.open_layer(layer)?;
    }
    additions.steps.iter().try_for_each(|&(dx, dy, length)| builder.step(dx, dy, length).map(drop))?;
    additions.no_fast_travel.iter().for_each(|&layer| _ = builder.no_fast_travel(layer));
    stored.teleports.iter().try_for_each(|teleport| add_teleport(&mut builder, teleport))?;
    Ok(builder.build()?)
}

pub(super) fn add_teleport(builder: &mut WorldBuilder, teleport: &StoredTeleport) -> Result<()> {
    let (exit, cost) = (restore_point(teleport.exit), teleport.cost);
    match teleport.access {
        StoredAccess::BothEnds(entrance) => builder.link(restore_point(entrance), exit, cost),
        StoredAccess::Entrance(entrance) => builder.one_way_link(restore_point(entrance), exit, cost),
        StoredAccess::Anywhere => builder.waypoint(exit, cost),
        StoredAccess::Network(network) => builder.station(network, exit, cost),
    }?;
    Ok(())
}

pub(super) fn teleports_off(world: &World) -> Vec<usize> {
    world
        .teleports()
        .enumerate()
        .filter(|(_, teleport)| !teleport.is_on())
        .map(|(number, _)| number)
        .collect()
}

pub(super) fn planner_of(world: World, teleports_off: &[usize]) -> Result<Planner> {
    let mut planner = Planner::new(world);
    teleports_off.iter().try_for_each(|&number| planner.switch_teleport(number, false))?;
    Ok(planner)
}

/// One that moves as `world` does, but has no maps or teleports yet.
pub(super) fn builder_with_moves_of(world: &World) -> Result<WorldBuilder> {
    let mut builder = World::builder(world.moves());
    builder.speed(world.speed())?.cut_corners(world.cuts_corners());
    Ok(builder)
}

/// Steps need a map, so they come with one.
pub(super) fn add_map_of(world: &World, builder: &mut WorldBuilder, (layer, map): (u32, &Map)) -> Result<()> {
    builder.map(layer, map.clone())?;
    Ok(world.steps().try_for_each(|(dx, dy, length)| builder.step(dx, dy, length).map(drop))?)
}

/// One that holds all of `world`, for adding to it. Every teleport is on.
pub(super) fn builder_of(world: &World) -> Result<WorldBuilder> {
    let mut builder = builder_with_moves_of(world)?;
    world.maps().try_for_each(|map| add_map_of(world, &mut builder, map))?;
    world.open_layers().try_for_each(|layer| builder.open_layer(layer).map(drop))?;
    world.layers_without_fast_travel().for_each(|layer| _ = builder.no_fast_travel(layer));
    world.teleports().try_for_each(|teleport| add_teleport(&mut builder, &store_teleport(teleport)))?;
    Ok(builder)
}
