use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::geometry::Point;
use crate::limits::{self, check_coordinate};

/// The walls of one layer, one bit for each cell. Everything outside the map is wall.
///
/// ```
/// let rows = ["..#", "..."];
/// let map = gridhop::Map::from_fn(3, 2, |x, y| rows[y].as_bytes()[x] == b'#')?.with_origin(-1, 0)?;
/// assert!(map.is_wall(2, 0) && !map.is_wall(2, 1));
/// assert_eq!(map.origin(), (-1, 0));
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    width: usize,
    height: usize,
    origin: (i64, i64),
    walls: Vec<u64>,
}

impl Map {
    /// Asks `is_wall(column, row)` once for each cell, row by row.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`limits::MAP_SIDE`]; `is_wall` is then never called.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let mut walls = vec![0; (width * height).div_ceil(64)];
        for row in 0..height {
            for column in 0..width {
                let cell = row * width + column;
                walls[cell / 64] |= u64::from(is_wall(column, row)) << (cell % 64);
            }
        }
        Ok(Self { width, height, origin: (0, 0), walls })
    }

    /// The check that [`from_fn`](Self::from_fn) begins with, for readers that know a file's size
    /// before they decode it.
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
        column >= self.width || row >= self.height || {
            let cell = row * self.width + column;
            self.walls[cell / 64] >> (cell % 64) & 1 == 1
        }
    }

    /// Checks that a walker can stand at a point with whole coordinates.
    #[inline]
    pub(crate) fn check(&self, point: Point) -> Result<(), Error> {
        let (column, row) = (point.x() as i64 - self.origin.0, point.y() as i64 - self.origin.1);
        if !(0..self.width as i64).contains(&column) || !(0..self.height as i64).contains(&row) {
            Err(Error::new(ErrorKind::OffMap, format_args!("{point} is off the map")))
        } else if self.is_wall(column as usize, row as usize) {
            Err(Error::new(ErrorKind::InWall, format_args!("{point} is inside a wall")))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({} x {} at {:?})", self.width, self.height, self.origin)
    }
}
