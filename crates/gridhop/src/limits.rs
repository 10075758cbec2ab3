//! The sizes past which input is refused with an [`Error`](crate::Error).

/// The largest magnitude of a coordinate. Distances then stay below 2⁴², so they are exact in `f64`.
pub const COORDINATE: f64 = 1e12;

/// The largest cost of one teleport, or of one entry of a cost table.
pub const COST: f64 = 1e12;

/// Totals stay below this, 2⁵³. From here on, `f64` would round whole numbers.
pub const TOTAL: f64 = 9_007_199_254_740_992.0;

/// The highest speed. Its reciprocal is the lowest.
pub const SPEED: f64 = 1e12;

/// The most links, waypoints and stations in one world, together.
pub const TELEPORTS: usize = 10_000_000;

/// The most goals of which a route may choose the nearest.
pub const GOALS: usize = 10_000_000;

/// The most targets of a tour that needs a table of all costs.
pub const TARGETS: usize = 10_000;

/// The most targets of a tour in a world without links, stations or maps.
pub const OPEN_TARGETS: usize = 200_000;

/// The most cells along one side of a map.
pub const MAP_SIDE: usize = 16_384;

/// The most entries of one [`Matrix`](crate::Matrix), which takes 8 bytes for each.
pub const MATRIX_CELLS: usize = 400_000_000;
