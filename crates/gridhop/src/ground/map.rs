use std::fmt;

use super::costs::CellCosts;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Cell, Point};
use crate::limits::{self, check_cell_cost, check_coordinate};

/// The walls of one layer, and what its open cells cost. Everything outside the map is wall.
///
/// A step *into* a cell costs its length times the cell's cost. A cell takes a bit; with costs a byte more,
/// or eight if there are over 256 different ones.
///
/// ```
/// let rows = ["..#", "..."];
/// let map = gridhop::Map::from_fn(3, 2, |x, y| rows[y].as_bytes()[x] == b'#')?.with_origin(-1, 0)?;
/// assert!(map.is_wall(2, 0) && !map.is_wall(2, 1));
/// assert_eq!(map.origin(), (-1, 0));
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone)]
pub struct Map {
    width: usize,
    height: usize,
    origin: (i64, i64),
    /// Each row begins a word, with its first cell in the lowest bit. Bits past its end are 0.
    open: Vec<u64>,
    pub(crate) costs: CellCosts,
    /// No open cell costs less.
    pub(crate) least_cost: f64,
}

impl Map {
    /// The cost that stands for a wall: infinity.
    pub const WALL: f64 = f64::INFINITY;

    /// A map whose open cells all cost 1. Asks `is_wall(column, row)` once for each cell, row by row.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`limits::MAP_SIDE`]; `is_wall` is then never called.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        Self::from_words(width, height, |columns, row| {
            let first = columns.start;
            columns.fold(0, |word, column| word | u64::from(!is_wall(column, row)) << (column - first))
        })
    }

    /// The same from a picture of one bit for each cell, in which 1 is a wall. Each row begins a byte, with
    /// its first cell in the highest bit.
    ///
    /// # Errors
    /// Also if `walls` has another length.
    pub fn from_bits(width: usize, height: usize, walls: &[u8]) -> Result<Self, Error> {
        let stride = width.div_ceil(8);
        Self::check_length([width, height], walls.len(), stride)?;
        Self::from_words(width, height, |columns, row| {
            let (bytes, mut word) =
                (&walls[row * stride..][columns.start / 8..columns.end.div_ceil(8)], [0; 8]);
            word[..bytes.len()].copy_from_slice(bytes);
            !u64::from_be_bytes(word).reverse_bits() & u64::MAX >> (64 - columns.len())
        })
    }

    /// Asks `cost(column, row)` once for each cell, row by row. 1 is plain ground, and [`WALL`](Self::WALL) a wall.
    ///
    /// ```
    /// use gridhop::{Map, Moves, Planner, World};
    ///
    /// let rows = [".~.", "..."];
    /// let map = Map::from_costs(3, 2, |x, y| if rows[y].as_bytes()[x] == b'~' { 5.0 } else { 1.0 })?;
    /// let mut builder = World::builder(Moves::Orthogonal);
    /// builder.map(0, map)?;
    /// assert_eq!(Planner::new(builder.build()?).cost((0, 0), (2, 0))?, Some(4.0));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0 or longer than [`limits::MAP_SIDE`], or a cost fails [`limits::check_cell_cost`].
    pub fn from_costs(
        width: usize,
        height: usize,
        mut cost: impl FnMut(usize, usize) -> f64,
    ) -> Result<Self, Error> {
        let mut map = Self { least_cost: Self::WALL, ..Self::from_words(width, height, |_, _| 0)? };
        for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
            let cost = cost(column, row);
            check_cell_cost(cost).map_err(|error| error.of(format_args!("column {column}, row {row}")))?;
            map.set_cost(column, row, cost);
        }
        Ok(map)
    }

    /// The same from a tile map: the cells' `kinds`, row by row, and the cost of each kind.
    ///
    /// # Errors
    /// Also if `kinds` has another length, or holds a kind that has no cost.
    pub fn from_kinds(width: usize, height: usize, kinds: Vec<u8>, costs: &[f64]) -> Result<Self, Error> {
        Self::check_length([width, height], kinds.len(), width)?;
        let (costs, mut is_open, mut is_used) = (&costs[..costs.len().min(256)], [false; 256], [false; 256]);
        for (kind, &cost) in costs.iter().enumerate() {
            check_cell_cost(cost).map_err(|error| error.of(format_args!("kind {kind}")))?;
            is_open[kind] = cost != Self::WALL;
        }
        let mut map = Self::from_words(width, height, |columns, row| {
            kinds[row * width..][columns].iter().rev().fold(0, |word, &kind| {
                is_used[usize::from(kind)] = true;
                2 * word + u64::from(is_open[usize::from(kind)])
            })
        })?;
        if let Some(kind) = (costs.len()..256).find(|&kind| is_used[kind]) {
            return Err(Error::invalid(format_args!("the map has cells of kind {kind}, which has no cost")));
        }
        let in_use = (0..costs.len()).filter(|&kind| is_used[kind] && is_open[kind]).map(|kind| costs[kind]);
        if in_use.clone().any(|cost| cost != 1.0) {
            map.least_cost = in_use.fold(Self::WALL, f64::min);
            map.costs = CellCosts::of_kinds(kinds, costs);
        }
        Ok(map)
    }

    /// `open(columns, row)` gives the bits of up to 64 cells.
    #[inline]
    fn from_words(
        width: usize,
        height: usize,
        mut open: impl FnMut(std::ops::Range<usize>, usize) -> u64,
    ) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let mut words = Vec::with_capacity(width.div_ceil(64) * height);
        for row in 0..height {
            words.extend((0..width).step_by(64).map(|first| open(first..width.min(first + 64), row)));
        }
        Ok(Self { width, height, origin: (0, 0), open: words, costs: CellCosts::Plain, least_cost: 1.0 })
    }

    /// The check that every map begins with, for readers that know a file's size before they decode it.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`limits::MAP_SIDE`].
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let side = limits::MAP_SIDE;
        if width.max(height) > side {
            Err(Error::limit(format_args!(
                "a map of {width} x {height} cells is past the limit of {side} x {side}"
            )))
        } else if width.min(height) == 0 {
            Err(Error::invalid("the map has no cells"))
        } else {
            Ok(())
        }
    }

    fn check_length([width, height]: [usize; 2], bytes: usize, stride: usize) -> Result<(), Error> {
        Self::check_size(width, height)?;
        if bytes == stride * height {
            return Ok(());
        }
        let needed = stride * height;
        Err(Error::invalid(format_args!(
            "a map of {width} x {height} cells takes {needed} bytes, not {bytes}"
        )))
    }

    /// Gives the top left cell these coordinates instead of 0,0.
    ///
    /// # Errors
    /// If a cell would then lie past [`limits::COORDINATE`].
    pub fn with_origin(self, x: i64, y: i64) -> Result<Self, Error> {
        for (first, count) in [(x as f64, self.width), (y as f64, self.height)] {
            check_coordinate(first)?;
            check_coordinate(first + (count - 1) as f64)?;
        }
        Ok(Self { origin: (x, y), ..self })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The coordinates of the top left cell.
    pub fn origin(&self) -> (i64, i64) {
        self.origin
    }

    /// Whether a cell, counted from the top left, is a wall or outside the map. O(1).
    #[inline]
    pub fn is_wall(&self, column: usize, row: usize) -> bool {
        column >= self.width || self.word(column / 64, row) >> (column % 64) & 1 == 0
    }

    /// What a cell costs, counted from the top left; [`WALL`](Self::WALL) if it [is one](Self::is_wall). O(1).
    #[inline]
    pub fn cost(&self, column: usize, row: usize) -> f64 {
        if self.is_wall(column, row) { Self::WALL } else { self.costs.of(row * self.width + column) }
    }

    /// Whether any open cell costs, or has cost, something other than 1.
    pub fn has_costs(&self) -> bool {
        !matches!(self.costs, CellCosts::Plain)
    }

    pub(crate) fn has_whole_costs(&self) -> bool {
        self.costs.are_whole()
    }

    #[inline(always)]
    fn word(&self, word: usize, row: usize) -> u64 {
        let stride = self.width.div_ceil(64);
        if word < stride && row < self.height { self.open[row * stride + word] } else { 0 }
    }

    /// Which cells are open in some rows of 32, from the one above and left of a cell of the map on.
    #[inline(always)]
    pub(crate) fn open_window(&self, [column, row]: [usize; 2], window: &mut [u32]) {
        // The two words that may hold some of them, and how far into those they begin.
        let (stride, high, shift) = (self.width.div_ceil(64), column.div_ceil(64), (column + 63) % 64);
        let (low, has_low, has_high) = (high.saturating_sub(1), high > 0, high < stride);
        window.fill(0);
        let rows = self.open[row.saturating_sub(1) * stride..].chunks_exact(stride);
        for (open, words) in window[usize::from(row == 0)..].iter_mut().zip(rows) {
            let (low, high) =
                (if has_low { words[low] } else { 0 }, if has_high && shift > 32 { words[high] } else { 0 });
            *open = (low >> shift | high << 1 << (63 - shift)) as u32;
        }
    }

    /// The cell lies on the map, and the cost is checked.
    #[inline]
    pub(crate) fn set_cost(&mut self, column: usize, row: usize, cost: f64) {
        let (word, bit) = (&mut self.open[row * self.width.div_ceil(64) + column / 64], 1 << (column % 64));
        if cost == Self::WALL {
            *word &= !bit;
        } else {
            *word |= bit;
            self.costs.set(self.width * self.height, row * self.width + column, cost);
            self.least_cost = self.least_cost.min(cost);
        }
    }

    /// A cell's column and row, whatever its layer.
    #[inline]
    pub(crate) fn position_of(&self, cell: Cell) -> Option<[usize; 2]> {
        let (column, row) = (cell.x().wrapping_sub(self.origin.0), cell.y().wrapping_sub(self.origin.1));
        ((0..self.width as i64).contains(&column) && (0..self.height as i64).contains(&row))
            .then_some([column as usize, row as usize])
    }

    pub(crate) fn off(cell: Cell) -> Error {
        Error::new(ErrorKind::OffMap, format_args!("{cell} is off the map"))
    }

    #[inline]
    pub(crate) fn cell_at(&self, [column, row]: [usize; 2], layer: u32) -> Cell {
        Cell::new(self.origin.0 + column as i64, self.origin.1 + row as i64).on_layer(layer)
    }

    /// Checks that a walker can stand at a point with whole coordinates.
    #[inline]
    pub(crate) fn check(&self, point: Point) -> Result<(), Error> {
        let [column, row] = self.position_of(point.into()).ok_or_else(|| Self::off(point.into()))?;
        if self.is_wall(column, row) {
            return Err(Error::new(ErrorKind::InWall, format_args!("{point} is inside a wall")));
        }
        Ok(())
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let is_same_row = |row: usize| (0..self.width).all(|x| self.cost(x, row) == other.cost(x, row));
        (self.width, self.origin, &self.open) == (other.width, other.origin, &other.open)
            && (!self.has_costs() && !other.has_costs() || (0..self.height).all(is_same_row))
    }
}

/// No cost is NaN.
impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({} x {} at {:?})", self.width, self.height, self.origin)
    }
}
