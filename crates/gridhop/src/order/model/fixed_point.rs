//! Exact sums of costs with fractions, in which every bound is worked out.

/// A cost with [`PLACES`] binary places. It holds 2⁴⁰ terms of the size of an `i64`.
pub(in crate::order) type FixedPoint = i128;

const PLACES: u32 = 24;
const ONE: f64 = (1 << PLACES) as f64;

#[inline(always)]
pub(in crate::order) fn fixed(cost: i64) -> FixedPoint {
    i128::from(cost) << PLACES
}

/// Drops the places after the last.
pub(in crate::order) fn fixed_from_float(cost: f64) -> FixedPoint {
    (cost * ONE) as i128
}

pub(in crate::order) fn to_float(cost: FixedPoint) -> f64 {
    cost as f64 / ONE
}

/// The least that a tour can cost, given that none costs less than `total`. Costs are whole and not negative.
pub(in crate::order) fn bound_from(total: FixedPoint) -> i64 {
    ((total + (1 << PLACES) - 1) >> PLACES).clamp(0, i64::MAX.into()) as i64
}
