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

/// `cost` times a multiple of 2⁻⁵⁶ below 2³¹. It is exact if that is whole, and otherwise rounded down.
#[inline]
pub(in crate::order) fn product(cost: FixedPoint, times: f64) -> FixedPoint {
    const BITS: u32 = 56;
    let (whole, rest) = (times as i32, times - f64::from(times as i32));
    if rest == 0.0 {
        return cost * i128::from(whole);
    }
    let (rest, low) = (i128::from((rest * (1_u64 << BITS) as f64) as i64), cost & ((1 << BITS) - 1));
    cost * i128::from(whole) + (cost >> BITS) * rest + ((low * rest) >> BITS)
}

pub(in crate::order) fn to_float(cost: FixedPoint) -> f64 {
    cost as f64 / ONE
}

/// The least that a tour can cost, given that none costs less than `total`. Costs are whole and not negative.
pub(in crate::order) fn bound_from(total: FixedPoint) -> i64 {
    ((total + (1 << PLACES) - 1) >> PLACES).clamp(0, i64::MAX.into()) as i64
}
