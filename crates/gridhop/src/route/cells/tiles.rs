//! What a search knows of the cells: about 9 bytes each, for the tiles that it has touched.

use super::goals::Goals;
use super::grid::Grid;
use super::layout::{AREA, Address, SIDE, Spot, address_in, place_in_tile};
use crate::world::World;

/// A cell, as its tile's slot times [`AREA`] plus its place there; or [`GATE`] plus a gate; or [`START`].
pub(super) type Node = u32;
pub(super) const GATE: Node = 1 << 31;
/// What comes before the first node.
pub(super) const START: Node = Node::MAX;

/// A cell's *mark* tells how its label came about: by the step of that number, or in one of these ways.
pub(super) const TELEPORTED: u8 = 126;
pub(super) const SEED: u8 = 127;
/// Added to a mark once the label has been passed on.
pub(super) const CLOSED: u8 = 128;

/// What a search runs over.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub grid: &'a Grid,
    pub goals: &'a Goals,
}

pub(super) struct Tile {
    pub labels: [f64; AREA],
    /// Only those beside a finite label mean anything.
    pub marks: [u8; AREA],
    /// Which cells are open and not blocked, with one more row and column on each side.
    open: [u64; SIDE + 2],
    /// Which are gates or goals.
    noted: [u32; SIDE],
    pub number: usize,
    /// Its top left cell.
    pub corner: Spot,
}

impl Tile {
    #[inline(always)]
    pub fn spot(&self, place: usize) -> Spot {
        let (map, [left, top]) = self.corner;
        (map, [left + place % SIDE, top + place / SIDE])
    }

    #[inline(always)]
    pub fn address(&self, place: usize) -> Address {
        address_in(self.number, place)
    }

    #[inline(always)]
    pub fn is_open(&self, place: usize) -> bool {
        self.open[place / SIDE + 1] >> (place % SIDE + 1) & 1 == 1
    }

    /// The 3 x 3 bits of open cells around one, row by row.
    #[inline(always)]
    pub fn open_around(&self, place: usize) -> usize {
        let row = |below: usize| (self.open[place / SIDE + below] >> (place % SIDE) & 7) as usize;
        row(0) | row(1) << 3 | row(2) << 6
    }

    #[inline(always)]
    pub fn is_noted(&self, place: usize) -> bool {
        self.noted[place / SIDE] >> (place % SIDE) & 1 == 1
    }
}

pub(super) struct Tiles {
    /// Those in use come first. Each is a box of its own, since a growing list would hold all of them twice.
    #[expect(clippy::vec_box)]
    slots: Vec<Box<Tile>>,
    in_use: usize,
    /// For each tile of the layout, one more than its slot, or 0.
    directory: Vec<u32>,
    /// Cells that count as walls, as map, row and column, in order.
    blocked: Vec<[usize; 3]>,
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        Self { slots: Vec::new(), in_use: 0, directory: vec![0; grid.layout.tile_count], blocked: Vec::new() }
    }

    /// Keeps all memory, and what is blocked.
    pub fn reset(&mut self) {
        self.slots[..self.in_use].iter().for_each(|tile| self.directory[tile.number] = 0);
        self.in_use = 0;
    }

    /// Holds from the next reset on.
    pub fn block(&mut self, spots: impl Iterator<Item = Spot>) {
        self.blocked.clear();
        self.blocked.extend(spots.map(|(map, [column, row])| [map, row, column]));
        self.blocked.sort_unstable();
        self.blocked.dedup();
    }

    pub fn unblock(&mut self, (map, [column, row]): Spot) {
        if let Ok(place) = self.blocked.binary_search(&[map, row, column]) {
            self.blocked.remove(place);
        }
    }

    /// Whether a cell is on its map, and is neither a wall nor blocked. It touches no tile.
    #[inline]
    pub fn is_open(&self, world: &World, (map, [column, row]): Spot) -> bool {
        !world.map_list()[map].1.is_wall(column, row)
            && self.blocked.binary_search(&[map, row, column]).is_err()
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Tile> {
        self.slots[..self.in_use].iter().map(|tile| &**tile)
    }

    /// The tile of a cell, and its place there.
    #[inline(always)]
    pub fn get(&self, node: Node) -> (&Tile, usize) {
        (&self.slots[node as usize / AREA], node as usize % AREA)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, node: Node) -> (&mut Tile, usize) {
        (&mut self.slots[node as usize / AREA], node as usize % AREA)
    }

    /// The node of a cell, if its tile is in use.
    #[inline(always)]
    pub fn find(&self, grid: &Grid, spot: Spot) -> Option<Node> {
        let slot = self.directory[grid.layout.tile(spot)].checked_sub(1)?;
        Some(slot * AREA as u32 + place_in_tile(spot.1) as u32)
    }

    /// The node of a cell, whose tile is made if need be.
    #[inline(always)]
    pub fn touch(&mut self, scene: &Scene, spot: Spot) -> Node {
        self.find(scene.grid, spot).unwrap_or_else(|| self.add(scene, spot))
    }

    #[inline(never)]
    fn add(&mut self, Scene { world, grid, goals }: &Scene, spot: Spot) -> Node {
        let (slot, number) = (self.in_use, grid.layout.tile(spot));
        assert!(slot < GATE as usize / AREA, "so many tiles would fill 19 GB");
        if slot == self.slots.len() {
            let (labels, marks) = ([0.0; AREA], [0; AREA]);
            self.slots.push(Box::new(Tile {
                labels,
                marks,
                open: [0; SIDE + 2],
                noted: [0; SIDE],
                number,
                corner: spot,
            }));
        }
        self.in_use += 1;
        self.directory[number] = self.in_use as u32;

        let (tile, map, [left, top]) =
            (&mut *self.slots[slot], spot.0, spot.1.map(|side| side - side % SIDE));
        (tile.number, tile.corner, tile.noted) = (number, (map, [left, top]), [0; SIDE]);
        tile.labels.fill(f64::INFINITY);
        let walls = &world.map_list()[map].1;
        for (below, open) in tile.open.iter_mut().enumerate() {
            *open = walls.open_from_left_of(left, (top + below).wrapping_sub(1));
        }
        let first = self.blocked.partition_point(|&cell| cell < [map, top.saturating_sub(1), 0]);
        for [_, row, column] in
            self.blocked[first..].iter().take_while(|&&cell| cell < [map, top + SIDE + 1, 0])
        {
            if (left..left + SIDE + 2).contains(&(column + 1)) {
                tile.open[row + 1 - top] &= !(1 << (column + 1 - left));
            }
        }

        let (first, gates) = (address_in(number, 0), &grid.gates.addresses);
        let is_here = |address: &Address| *address < first + AREA as u64;
        let gates = gates[gates.partition_point(|&gate| gate < first)..].iter().copied().take_while(is_here);
        for address in gates.chain(goals.starting_at(first).iter().map(|goal| goal.0).take_while(is_here)) {
            let place = (address - first) as usize;
            tile.noted[place / SIDE] |= 1 << (place % SIDE);
        }
        (slot * AREA + place_in_tile(spot.1)) as Node
    }
}
