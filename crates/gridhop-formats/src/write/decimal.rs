//! Costs as text, for outputs that have hundreds of millions of them.

/// Appends just what `to_string` gives, several times faster.
#[inline]
pub(super) fn push_decimal(text: &mut Vec<u8>, value: f64) {
    let whole = value as i64;
    if (whole as f64).to_bits() == value.to_bits() && whole.unsigned_abs() < 1 << 53 {
        return text.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
    }
    // Outside this range, `zmij` writes an exponent.
    if (1e-4..1e15).contains(&value) {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format_finite(value).as_bytes();
        if !is_tie(value, digits) {
            return text.extend_from_slice(digits);
        }
    }
    text.extend_from_slice(value.to_string().as_bytes());
}

/// Whether `value` lies halfway between `digits` and their neighbour, where the standard library rounds up and `zmij`
/// to even. A fraction has as many decimal places as binary ones, and the last is a 5. `value` is such a fraction.
fn is_tie(value: f64, digits: &[u8]) -> bool {
    let bits = value.to_bits();
    let places = 1075 - (bits >> 52) as usize - (bits | 1 << 52).trailing_zeros() as usize;
    digits.len().checked_sub(places).is_some_and(|point| digits[point] == b'.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_does() {
        let mut bits = 1_u64;
        for exponent in -40..70 {
            for zeros in (0..=52).cycle().take(53 * 40) {
                bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let value = f64::from_bits(1.0_f64.to_bits() | bits >> 12 >> zeros << zeros);
                let (value, mut text) = (value * 2.0_f64.powi(exponent), Vec::new());
                push_decimal(&mut text, value);
                assert_eq!(String::from_utf8(text).unwrap(), value.to_string());
            }
        }
    }
}
