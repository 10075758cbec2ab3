//! The parts of a world on maps that nothing joins. Links and stations join, whichever way they lead.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::layout::{AREA, Spot, beside, spot_of};
use crate::union_find::UnionFind;
use crate::world::{TeleportKind, World};

/// For an address that is no open cell.
pub(super) const NO_PART: u32 = u32::MAX;

/// For each address its part, and how many parts there are. O(cells).
pub(super) fn parts(world: &World, grid: &Grid) -> (Vec<u32>, usize) {
    let mut joined = UnionFind::new(grid.layout.tile_count * AREA);
    let entry = |spot: Spot| grid.layout.address(spot) as u32;
    // Each step has an opposite.
    let steps: Vec<_> = grid.steps.list.iter().filter(|step| step.0 > [0, 0] && step.1.is_finite()).collect();
    for (number, (_, map)) in world.maps().enumerate() {
        let cells = (0..map.height()).flat_map(|row| (0..map.width()).map(move |column| [column, row]));
        for [column, row] in cells.filter(|&[column, row]| !map.is_wall(column, row)) {
            let beside = |step| beside([column, row], step);
            let is_open = |step| !map.is_wall(beside(step)[0], beside(step)[1]);
            for &&(step, _) in steps.iter().filter(|step| grid.steps.allows(step.0, is_open)) {
                joined.join(entry((number, [column, row])), entry((number, beside(step))));
            }
        }
    }
    let mut networks = BTreeMap::new();
    for teleport in world.teleports().filter(|teleport| teleport.kind() != TeleportKind::Waypoint) {
        let other = teleport
            .entrance()
            .unwrap_or_else(|| *networks.entry(teleport.network()).or_insert(teleport.exit()));
        let [a, b] =
            [other, teleport.exit()].map(|end| entry(spot_of(world, end).expect("no layer is open")));
        joined.join(a, b);
    }
    let (mut part_of, count) = joined.into_labels();
    let (mut numbers, mut parts) = (vec![NO_PART; count], 0);
    for (address, part) in (0..).zip(&mut part_of) {
        let is_open = |(map, [column, row]): Spot| !world.map_list()[map].1.is_wall(column, row);
        let number = &mut numbers[*part as usize];
        if *number == NO_PART && grid.layout.spot(address).is_some_and(is_open) {
            (*number, parts) = (parts, parts + 1);
        }
        *part = *number;
    }
    (part_of, parts as usize)
}
