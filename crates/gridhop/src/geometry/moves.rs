//! Everything that tells one movement rule from another.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use super::norm::{Norm, NormKind, with_norm};
use super::point::Point;
use crate::error::Error;

/// How the walker moves. Every rule but [`Straight`](Self::Straight) needs whole coordinates.
///
/// ```
/// use gridhop::Moves;
///
/// let moves: Moves = "diagonal".parse()?;
/// assert_eq!(moves.distance((0, 0), (5, 3)), Some(5.0));
/// assert_eq!(moves.distance((0, 0), (5, 4)), None); // the other colour
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// To the four sides: the distance is `dx + dy`.
    #[default]
    Orthogonal,
    /// To the four corners, as a bishop does: `max(dx, dy)`, and no way if `dx + dy` is odd.
    Diagonal,
    /// To the eight neighbours, each for 1: `max(dx, dy)`.
    King,
    /// To the eight neighbours, the corners for √2.
    Octile,
    /// In any direction: the Euclidean distance, not rounded.
    Straight,
}

/// A set of points between which one can walk on open ground: a layer, or one colour of it.
pub(crate) type Zone = u64;

const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

impl Moves {
    /// Every rule.
    pub const ALL: &'static [Self] =
        &[Self::Orthogonal, Self::Diagonal, Self::King, Self::Octile, Self::Straight];

    /// The rule's name in lower case, which [`parse`](str::parse) reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Diagonal => "diagonal",
            Self::King => "king",
            Self::Octile => "octile",
            Self::Straight => "straight",
        }
    }

    /// The walking distance on open ground, or `None` between layers or colours. O(1).
    #[inline]
    pub fn distance(self, from: impl Into<Point>, to: impl Into<Point>) -> Option<f64> {
        let (from, to) = (from.into(), to.into());
        (self.zone(from) == self.zone(to))
            .then(|| with_norm!(self.norm(), norm => norm.between(self.project(from), self.project(to))))
    }

    /// Whether the walker goes from cell to cell, and so needs whole coordinates.
    #[inline]
    pub(crate) fn takes_steps(self) -> bool {
        self != Self::Straight
    }

    /// The norm that gives walking distances between [projected](Self::project) points.
    #[inline]
    pub(crate) fn norm(self) -> NormKind {
        match self {
            Self::Orthogonal | Self::Diagonal | Self::King => NormKind::Taxicab,
            Self::Octile => NormKind::Octile,
            Self::Straight => NormKind::Euclidean,
        }
    }

    /// Turned by 45°, `max(dx, dy)` is the taxicab distance. Halves are exact in `f64`.
    #[inline]
    pub(crate) fn project(self, point: Point) -> [f64; 2] {
        let [x, y] = point.xy();
        match self {
            Self::Diagonal | Self::King => [(x + y) * 0.5, (x - y) * 0.5],
            _ => [x, y],
        }
    }

    /// A diagonal step keeps `x + y` even or odd, so the two colours of the chessboard never meet.
    #[inline]
    pub(crate) fn zone(self, point: Point) -> Zone {
        let colour = if self == Self::Diagonal { (point.x() + point.y()) as i64 & 1 } else { 0 };
        u64::from(point.layer()) << 1 | colour as u64
    }

    /// The four main steps, each a quarter turn from the one before.
    pub(crate) fn main_steps(self) -> [[i32; 2]; 4] {
        if self == Self::Diagonal { CORNERS } else { SIDES }
    }

    /// Whether the sum of two neighbouring main steps is a step too.
    pub(crate) fn has_slant_steps(self) -> bool {
        matches!(self, Self::King | Self::Octile)
    }

    /// The distance of the sum of two neighbouring main steps, as one step if it is one and else as two.
    pub(crate) fn slant_distance(self) -> f64 {
        match self {
            Self::King => 1.0,
            Self::Octile => SQRT_2,
            _ => 2.0,
        }
    }

    /// How many of the first and of the second main step lead from one point of a zone to another.
    #[inline]
    pub(crate) fn in_main_steps(self, from: Point, to: Point) -> [i32; 2] {
        debug_assert_eq!(self.zone(from), self.zone(to));
        let (dx, dy) = ((to.x() - from.x()) as i32, (to.y() - from.y()) as i32);
        if self == Self::Diagonal { [(dx + dy) >> 1, (dy - dx) >> 1] } else { [dx, dy] }
    }

    /// Where a shortest walk on open ground turns; one turn is always enough.
    pub(crate) fn turning_point(self, from: Point, to: Point) -> Option<Point> {
        let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
        let turn = match self {
            Self::Straight => return None,
            Self::Orthogonal => Point::new(to.x(), from.y()),
            Self::King | Self::Octile => {
                let slant = dx.abs().min(dy.abs());
                Point::new(from.x() + slant.copysign(dx), from.y() + slant.copysign(dy))
            }
            Self::Diagonal => {
                let rising = (dx + dy) / 2.0;
                Point::new(from.x() + rising, from.y() + rising)
            }
        };
        (turn.xy() != from.xy() && turn.xy() != to.xy()).then(|| turn.on_layer(from.layer()))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|moves| moves.name().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || {
                let names: Vec<_> = Self::ALL.iter().map(|moves| moves.name()).collect();
                Error::invalid(format_args!("{name:?} is no movement rule; choose from {}", names.join(", ")))
            },
        )
    }
}
