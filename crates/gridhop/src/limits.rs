//! The sizes past which input is refused with an [`Error`].

pub(crate) mod room;

use crate::error::Error;

/// The largest magnitude of a coordinate. Distances then stay below 2⁴², so they are exact in `f64`.
pub const COORDINATE: f64 = 1e12;

/// The largest cost of one teleport, or of one entry of a cost table. A cell's cost and a step's length lie
/// between this and its reciprocal.
pub const COST: f64 = 1e12;

/// The highest score of one target.
pub const SCORE: f64 = 1e12;

/// Totals stay below this, 2⁵³. From here on, `f64` would round whole numbers.
pub const TOTAL: f64 = 9_007_199_254_740_992.0;

/// The highest speed. Its reciprocal is the lowest.
pub const SPEED: f64 = 1e12;

/// The most links, waypoints and stations in one world, together.
pub const TELEPORTS: usize = 10_000_000;

/// The most goals of which a route may choose the nearest.
pub const GOALS: usize = 10_000_000;

/// The most targets of a tour that needs a table of all costs: in a world with links, stations or maps, or with
/// waypoints and a layer without fast travel.
pub const TARGETS: usize = 10_000;

/// The most targets of a tour that needs no such table.
pub const OPEN_TARGETS: usize = 200_000;

/// The most targets of a tour that unlocks, or whose order or other ends take a search. Its distinct points,
/// with those of waypoints and stations to unlock, have the same limit, or [`TARGETS`] if they need a table.
pub const RULED_TARGETS: usize = 20_000;

/// The most networks of stations in a tour that unlocks.
pub const NETWORKS_TO_UNLOCK: usize = 100;

/// The most cells along one side of a map.
pub const MAP_SIDE: usize = 16_384;

/// The most [steps](crate::WorldBuilder::step) of a world, counting their turns and mirror images.
pub const STEPS: usize = 120;

/// The most cells that one [reach](crate::Planner::reach) lists. Each takes 32 bytes, and the planner keeps 60 more.
pub const REACH_CELLS: usize = 1 << 25;

/// The most cells of all maps together for which there is a [`Field`](crate::Field), at 9 bytes each. The planner keeps 12 more.
pub const FIELD_CELLS: usize = 1 << 26;

/// The most entries of one [`Matrix`](crate::Matrix), which takes 8 bytes for each.
pub const MATRIX_CELLS: usize = 400_000_000;

/// A value for a message: huge ones in exponent form, so that `1e300` does not fill the screen.
fn shown(value: f64) -> String {
    if value.abs() < 1e21 { value.to_string() } else { format!("{value:e}") }
}

/// The check that every coordinate gets, for readers that want to name the line of a bad one.
///
/// ```
/// assert!(gridhop::limits::check_coordinate(-1e12).is_ok());
/// assert!(gridhop::limits::check_coordinate(2e12).is_err());
/// ```
///
/// # Errors
/// If the value is not a number, or is past ±[`COORDINATE`].
#[inline]
pub fn check_coordinate(value: f64) -> Result<(), Error> {
    if value.abs() <= COORDINATE {
        Ok(())
    } else if value.is_nan() {
        Err(Error::invalid("the coordinate NaN is not a number"))
    } else {
        Err(Error::limit(format_args!("the coordinate {} is past the limit of ±10^12", shown(value))))
    }
}

/// The check that every cost gets, for readers that meet one before they have a teleport to give
/// it to. It returns the cost, with -0 made 0.
///
/// ```
/// assert_eq!(gridhop::limits::check_cost(2.5), Ok(2.5));
/// assert_eq!(gridhop::limits::check_cost(-1.0).unwrap_err().to_string(), "the cost -1 is negative");
/// ```
///
/// # Errors
/// If the cost is not a number, is negative, or is past [`COST`].
#[inline]
pub fn check_cost(cost: f64) -> Result<f64, Error> {
    check_amount("cost", cost, COST, "10^12")
}

/// The check that the cost of every cell gets, for readers that want to name a bad one.
///
/// ```
/// assert!(gridhop::limits::check_cell_cost(0.5).is_ok());
/// assert_eq!(gridhop::limits::check_cell_cost(0.0).unwrap_err().to_string(), "the cost 0 is not above 0");
/// ```
///
/// # Errors
/// Unless the cost is [`Map::WALL`](crate::Map::WALL), or lies between [`COST`] and its reciprocal.
#[inline]
pub fn check_cell_cost(cost: f64) -> Result<(), Error> {
    if cost == f64::INFINITY { Ok(()) } else { check_factor("cost", cost) }
}

#[inline]
pub(crate) fn check_factor(noun: &str, factor: f64) -> Result<(), Error> {
    if (1.0 / COST..=COST).contains(&factor) {
        Ok(())
    } else if factor.is_nan() {
        Err(Error::invalid(format_args!("the {noun} NaN is not a number")))
    } else if factor <= 0.0 {
        Err(Error::invalid(format_args!("the {noun} {} is not above 0", shown(factor))))
    } else {
        Err(Error::limit(format_args!("the {noun} {factor:e} is past the limits of 10^-12 and 10^12")))
    }
}

/// Infinity is no limit.
pub(crate) fn check_range(range: f64) -> Result<f64, Error> {
    check_amount("range", range, f64::INFINITY, "")
}

pub(crate) fn check_score(score: f64) -> Result<f64, Error> {
    check_amount("score", score, SCORE, "10^12")
}

pub(crate) fn check_budget(budget: f64) -> Result<f64, Error> {
    check_amount("budget", budget, TOTAL, "2^53")
}

#[inline]
fn check_amount(noun: &str, amount: f64, most: f64, most_in_words: &str) -> Result<f64, Error> {
    if (0.0..=most).contains(&amount) {
        // The searches give the sign bit a meaning of its own.
        Ok(amount.abs())
    } else if amount.is_nan() {
        Err(Error::invalid(format_args!("the {noun} NaN is not a number")))
    } else if amount < 0.0 {
        Err(Error::invalid(format_args!("the {noun} {} is negative", shown(amount))))
    } else {
        Err(Error::limit(format_args!("the {noun} {} is past the limit of {most_in_words}", shown(amount))))
    }
}

#[inline]
pub(crate) fn check_total(total: f64) -> Result<f64, Error> {
    if total < TOTAL {
        Ok(total)
    } else {
        Err(Error::limit(format_args!("the total cost, about {total:.3e}, is past the limit of 2^53")))
    }
}
