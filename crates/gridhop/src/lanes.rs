//! Arithmetic in the forms that compile to vector instructions.

/// How many numbers an inner loop handles in one pass.
pub(crate) const LANES: usize = 16;

/// `f64::min` without its care for NaN, so that it is one vector instruction.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `f64::max` likewise.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The nearest whole number to one that lies within `u32`, without the checks of a cast.
#[inline(always)]
pub(crate) fn rounded(value: f64) -> u32 {
    (value + (1_u64 << 52) as f64).to_bits() as u32
}

/// Combines the lanes pairwise, in an order that vectorises.
#[inline(always)]
pub(crate) fn reduce(mut lanes: [f64; LANES], combine: impl Fn(f64, f64) -> f64) -> f64 {
    let mut width = LANES / 2;
    while width > 0 {
        for lane in 0..width {
            lanes[lane] = combine(lanes[lane], lanes[lane + width]);
        }
        width /= 2;
    }
    lanes[0]
}

/// The least `value` of some items, or infinity. Four running minima keep each step from waiting for the last.
#[inline(always)]
pub(crate) fn least_of<T>(items: &[T], value: impl Fn(&T) -> f64) -> f64 {
    let ((fours, rest), mut least) = (items.as_chunks::<4>(), [f64::INFINITY; 4]);
    for four in fours {
        least.iter_mut().zip(four).for_each(|(least, item)| *least = lesser(value(item), *least));
    }
    rest.iter().map(value).chain(least).fold(f64::INFINITY, lesser)
}
