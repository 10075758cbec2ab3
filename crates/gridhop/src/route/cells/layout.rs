//! One number for each cell of all maps, such that the cells of a tile are numbered together.

use crate::geometry::{Cell, Point};
use crate::ground::Offset;
use crate::world::World;

/// The cells along one side of a tile.
pub(super) const SIDE: usize = 30;
/// A tile has a *place* for each of its cells, row by row, and a rim of places for the cells around it.
pub(super) const STRIDE: usize = SIDE + 2;
pub(super) const AREA: usize = STRIDE * STRIDE;

/// A map's number, and a column and a row on it.
pub(in crate::route) type Spot = (usize, [usize; 2]);

/// A tile's number times [`AREA`], plus a cell's [place](place_in_tile) in it.
pub(super) type Address = u64;

#[inline(always)]
pub(super) fn place_in_tile([column, row]: [usize; 2]) -> usize {
    (row % SIDE + 1) * STRIDE + column % SIDE + 1
}

#[inline(always)]
pub(super) const fn is_on_rim(place: usize) -> bool {
    ((place + 1) % STRIDE < 2) | ((place + STRIDE) % AREA < 2 * STRIDE)
}

#[inline(always)]
pub(super) fn address_in(tile: usize, place: usize) -> Address {
    tile as u64 * AREA as u64 + place as u64
}

/// Where a step leads. Past the top or the left edge, that is too large for any map.
#[inline(always)]
pub(super) fn beside([column, row]: [usize; 2], [dx, dy]: Offset) -> [usize; 2] {
    [column.wrapping_add_signed(dx as isize), row.wrapping_add_signed(dy as isize)]
}

pub(super) struct Layout {
    /// For each map, its first tile and how many lie side by side.
    maps: Vec<[usize; 2]>,
    pub tile_count: usize,
}

impl Layout {
    pub fn new(world: &World) -> Self {
        let mut layout = Self { maps: Vec::new(), tile_count: 0 };
        for (_, map) in world.maps() {
            let across = map.width().div_ceil(SIDE);
            layout.maps.push([layout.tile_count, across]);
            layout.tile_count += across * map.height().div_ceil(SIDE);
        }
        layout
    }

    #[inline(always)]
    pub fn tile(&self, (map, [column, row]): Spot) -> usize {
        let [first, across] = self.maps[map];
        first + row / SIDE * across + column / SIDE
    }

    #[inline(always)]
    pub fn address(&self, spot: Spot) -> Address {
        address_in(self.tile(spot), place_in_tile(spot.1))
    }

    /// `None` for a place on a tile's rim. The spot may lie past its map's edge.
    pub fn spot(&self, address: Address) -> Option<Spot> {
        let (tile, place) = ((address / AREA as u64) as usize, (address % AREA as u64) as usize);
        let map = self.maps.partition_point(|&[first, _]| first <= tile) - 1;
        let (tile, across) = (tile - self.maps[map][0], self.maps[map][1]);
        let position =
            || [tile % across * SIDE + place % STRIDE - 1, tile / across * SIDE + place / STRIDE - 1];
        (!is_on_rim(place)).then(|| (map, position()))
    }
}

/// Where a checked point is, unless that is on open ground.
#[inline]
pub(super) fn spot_of(world: &World, point: Point) -> Option<Spot> {
    world.spot_of(point.into())
}

#[inline]
pub(super) fn cell_of(world: &World, (map, position): Spot) -> Cell {
    let (layer, map) = &world.map_list()[map];
    map.cell_at(position, *layer)
}
