use std::fmt;

use super::point::Point;

/// A [`Point`] with whole coordinates. It can key a map, and sorts as text is read: by layer, row and column.
///
/// Pairs and arrays of `i32`, `u32`, `i64` or `usize` convert to a cell on layer 0. A cell converts to a point, and
/// so does such an array.
///
/// ```
/// use std::collections::HashMap;
///
/// use gridhop::{Cell, Point};
///
/// let (column, row): (usize, usize) = (3, 4);
/// let units = HashMap::from([(Cell::from((column, row)), "archer")]);
/// assert_eq!(units[&Point::from([column, row]).into()], "archer");
/// assert_eq!(Cell::new(3, -4).on_layer(1).to_string(), "3,-4@1");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    layer: u32,
    y: i64,
    x: i64,
}

impl Cell {
    /// A cell on layer 0.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { layer: 0, y, x }
    }

    /// The same position on another layer.
    #[must_use]
    pub const fn on_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The first coordinate: on a map, the column.
    pub const fn x(&self) -> i64 {
        self.x
    }

    /// The second coordinate: on a map, the row.
    pub const fn y(&self) -> i64 {
        self.y
    }

    /// The layer's number.
    pub const fn layer(&self) -> u32 {
        self.layer
    }
}

impl From<Cell> for Point {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as f64, cell.y as f64).on_layer(cell.layer)
    }
}

/// Fractions are rounded down. NaN gives a cell that lies on no map.
impl From<Point> for Cell {
    #[inline]
    fn from(point: Point) -> Self {
        let rounded_down = |value: f64| (value as i64).saturating_sub(i64::from(value as i64 as f64 > value));
        let [x, y] = point.xy().map(|value| if value.is_nan() { i64::MAX } else { rounded_down(value) });
        Self::new(x, y).on_layer(point.layer())
    }
}

// A pair of 64-bit numbers cannot convert to a point: that would clash with the conversion of all pairs that
// are `Into<f64>`. A number that a cast changes is past the limits either way.
macro_rules! from_whole_numbers {
    ($($number:ty),*) => {$(
        impl From<($number, $number)> for Cell {
            fn from((x, y): ($number, $number)) -> Self {
                let [x, y] = [x, y].map(|value| i64::try_from(value).unwrap_or(i64::MAX));
                Self::new(x, y)
            }
        }

        impl From<[$number; 2]> for Cell {
            fn from([x, y]: [$number; 2]) -> Self {
                (x, y).into()
            }
        }

        impl From<[$number; 2]> for Point {
            fn from([x, y]: [$number; 2]) -> Self {
                Self::new(x as f64, y as f64)
            }
        }
    )*};
}
from_whole_numbers!(i32, u32, i64, usize);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.layer == 0 { Ok(()) } else { write!(f, "@{}", self.layer) }
    }
}
