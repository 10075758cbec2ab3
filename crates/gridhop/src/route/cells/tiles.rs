//! What a search knows of the cells: about 12 bytes each, for the tiles that it has touched.

use super::goals::Goals;
use super::grid::Grid;
use super::layout::{AREA, Address, SIDE, STRIDE, Spot, address_in, cell_of, place_in_tile};
use crate::geometry::Cell;
use crate::ground::CellCosts;
use crate::world::World;

/// A cell, as its tile's slot times [`AREA`] plus its place there; or [`PAD`] plus a pad; or [`WAVE`] plus a wave; or [`START`].
pub(super) type Node = u32;
pub(super) const PAD: Node = 1 << 31;
pub(super) const WAVE: Node = 3 << 30;
/// What comes before the first node.
pub(super) const START: Node = Node::MAX;

/// A cell's *mark* tells how its label came about: by the step of that number, or in one of these ways.
pub(super) const TELEPORTED: u8 = 126;
pub(super) const SEED: u8 = 127;
/// Added to a mark once the label has been passed on.
pub(super) const CLOSED: u8 = 128;

/// What a search runs over.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub world: &'a World,
    pub grid: &'a Grid,
    pub goals: &'a Goals,
}

/// Its rim holds what has been offered to the cells around it, so that any of its own can step without a check.
pub(super) struct Tile {
    /// One more follows, as they are read four at a time.
    pub labels: [f64; AREA + 1],
    pub marks: [u8; AREA],
    /// Copied from the map, which has either kinds or a cost for each cell.
    pub kinds: [u8; AREA],
    pub costs: Option<Box<[f64; AREA]>>,
    /// Which places are open and not blocked.
    open: [u32; STRIDE],
    /// Which are pads or goals.
    noted: [u32; STRIDE],
    pub has_noted: bool,
    pub number: usize,
    /// Its top left cell.
    pub corner: Spot,
    /// The same in the world's coordinates.
    origin: Cell,
}

impl Tile {
    #[inline(always)]
    pub fn spot(&self, place: usize) -> Spot {
        let (map, [left, top]) = self.corner;
        (map, [(left + place % STRIDE).wrapping_sub(1), (top + place / STRIDE).wrapping_sub(1)])
    }

    #[inline(always)]
    pub fn cell(&self, place: usize) -> Cell {
        let [dx, dy] = [place % STRIDE, place / STRIDE].map(|side| side as i64 - 1);
        Cell::new(self.origin.x() + dx, self.origin.y() + dy).on_layer(self.origin.layer())
    }

    #[inline(always)]
    pub fn address(&self, place: usize) -> Address {
        address_in(self.number, place)
    }

    #[inline(always)]
    pub fn is_open(&self, place: usize) -> bool {
        self.open[place / STRIDE] >> (place % STRIDE) & 1 == 1
    }

    /// The 3 x 3 bits of open cells around one, row by row, from the place of the first of them.
    #[inline(always)]
    pub fn open_from(&self, first: usize) -> usize {
        let row = |below: usize| (self.open[first / STRIDE + below] >> (first % STRIDE) & 7) as usize;
        row(0) | row(1) << 3 | row(2) << 6
    }

    #[inline(always)]
    pub fn is_noted(&self, place: usize) -> bool {
        self.noted[place / STRIDE] >> (place % STRIDE) & 1 == 1
    }
}

pub(super) struct Tiles {
    /// Those in use come first. Each is a box of its own, since a growing list would hold all of them twice.
    slots: Vec<Box<Tile>>,
    in_use: usize,
    /// The label of a cell that nothing has reached.
    first_label: f64,
    /// For each tile of the layout, one more than its slot, or 0.
    directory: Vec<u32>,
    /// Cells that count as walls, as map, row and column, in order.
    blocked: Vec<[usize; 3]>,
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        Self {
            slots: Vec::new(),
            in_use: 0,
            first_label: f64::INFINITY,
            directory: vec![0; grid.layout.tile_count],
            blocked: Vec::new(),
        }
    }

    /// Keeps all memory, and what is blocked.
    pub fn reset(&mut self, first_label: f64) {
        self.first_label = first_label;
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

    /// The memory of all tiles that were ever made.
    pub fn bytes(&self) -> u64 {
        self.slots.len() as u64 * size_of::<Tile>() as u64
    }

    /// The memory that is still needed before every tile can be in use.
    pub fn bytes_for_the_rest(&self, world: &World) -> u64 {
        let has_own_costs = world.maps().any(|(_, map)| matches!(map.costs, CellCosts::Each(_)));
        let each = size_of::<Tile>() + usize::from(has_own_costs) * size_of::<[f64; AREA]>();
        (self.directory.len() - self.slots.len()) as u64 * each as u64
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Tile> {
        self.slots[..self.in_use].iter().map(|tile| &**tile)
    }

    /// For inner loops, which would otherwise fetch the list again after each write.
    #[inline(always)]
    pub fn slots(&mut self) -> &mut [Box<Tile>] {
        &mut self.slots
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

    #[inline(always)]
    pub fn label(&self, node: Node) -> f64 {
        self.slots[node as usize / AREA].labels[node as usize % AREA]
    }

    /// The node of a cell, if its tile is in use.
    #[inline(always)]
    pub fn find(&self, grid: &Grid, spot: Spot) -> Option<Node> {
        let slot = self.directory[grid.layout.tile(spot)].checked_sub(1)?;
        Some(slot * AREA as u32 + place_in_tile(spot.1) as u32)
    }

    /// The node of a cell, whose tile is made if need be.
    #[inline(always)]
    pub fn touch(&mut self, context: &Context, spot: Spot) -> Node {
        self.find(context.grid, spot).unwrap_or_else(|| self.add(context, spot))
    }

    #[inline(never)]
    fn add(&mut self, Context { world, grid, goals }: &Context, spot: Spot) -> Node {
        let (slot, number) = (self.in_use, grid.layout.tile(spot));
        assert!(slot < PAD as usize / AREA, "so many tiles would fill 19 GB");
        if slot == self.slots.len() {
            let (labels, [marks, kinds], [open, noted]) = ([0.0; AREA + 1], [[0; AREA]; 2], [[0; STRIDE]; 2]);
            self.slots.push(Box::new(Tile {
                labels,
                marks,
                kinds,
                costs: None,
                open,
                noted,
                has_noted: false,
                number,
                corner: spot,
                origin: Cell::default(),
            }));
        }
        self.in_use += 1;
        self.directory[number] = self.in_use as u32;

        let (tile, map, [left, top]) =
            (&mut *self.slots[slot], spot.0, spot.1.map(|side| side - side % SIDE));
        (tile.number, tile.corner, tile.noted) = (number, (map, [left, top]), [0; STRIDE]);
        tile.has_noted = false;
        tile.origin = cell_of(world, tile.corner);
        tile.labels.fill(self.first_label);
        tile.marks.fill(0);
        let walls = &world.map_list()[map].1;
        walls.open_window([left, top], &mut tile.open);
        match &walls.costs {
            CellCosts::Plain => tile.kinds.fill(0),
            CellCosts::Kinds { kinds, .. } => copy_window(kinds, walls.width(), [left, top], &mut tile.kinds),
            CellCosts::Each(costs) => {
                copy_window(
                    costs,
                    walls.width(),
                    [left, top],
                    tile.costs.get_or_insert_with(|| Box::new([1.0; AREA])),
                );
            }
        }
        let first = self.blocked.partition_point(|&cell| cell < [map, top.saturating_sub(1), 0]);
        for [_, row, column] in
            self.blocked[first..].iter().take_while(|&&cell| cell < [map, top + SIDE + 1, 0])
        {
            if (left..left + STRIDE).contains(&(column + 1)) {
                tile.open[row + 1 - top] &= !(1 << (column + 1 - left));
            }
        }

        let (first, pads) = (address_in(number, 0), &grid.pads.addresses);
        let is_here = |address: &Address| *address < first + AREA as u64;
        let pads = pads[pads.partition_point(|&pad| pad < first)..].iter().copied().take_while(is_here);
        for address in pads.chain(goals.starting_at(first).iter().map(|goal| goal.0).take_while(is_here)) {
            let place = (address - first) as usize;
            tile.noted[place / STRIDE] |= 1 << (place % STRIDE);
            tile.has_noted = true;
        }
        (slot * AREA + place_in_tile(spot.1)) as Node
    }
}

/// Copies what a map has for a tile's places. Those off the map get what they had, or that of another cell.
#[inline(always)]
fn copy_window<T: Copy>(cells: &[T], width: usize, [left, top]: [usize; 2], window: &mut [T; AREA]) {
    for (below, row) in window.as_chunks_mut::<STRIDE>().0.iter_mut().enumerate().skip(usize::from(top == 0))
    {
        let own = (top + below - 1) * width + left;
        if let Some(whole) = cells.get(own.wrapping_sub(1)..).and_then(<[T]>::first_chunk) {
            *row = *whole;
        } else {
            let (skipped, rest) =
                (usize::from(own == 0), cells.get(own.saturating_sub(1)..).unwrap_or_default());
            row[skipped..].iter_mut().zip(rest).for_each(|(place, &cell)| *place = cell);
        }
    }
}
