/// Whether a source's lengths can be counted in whole numbers, so that a proof can be exact.
///
/// A cost is a length over the speed. At speed 2 the lengths may be whole where the costs are not, and
/// at speed 0.5 the other way round. Either will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grain {
    WholeLengths,
    WholeCosts,
    Decimal,
}

impl Grain {
    /// The share by which a length may be off, because it was added up from many that were rounded.
    pub const ROUNDING: f64 = 1e-13;

    /// Where both are whole, the one with the smaller numbers. Infinite lengths count for nothing.
    pub fn of(lengths: impl Iterator<Item = f64> + Clone, speed: f64) -> Self {
        let mut finite = lengths.filter(|length| length.is_finite());
        let is_whole_cost = |cost: f64| (cost - cost.round()).abs() <= Self::ROUNDING * cost;
        let costs_are_whole = speed != 1.0 && finite.clone().all(|length| is_whole_cost(length / speed));
        if costs_are_whole && speed > 1.0 {
            Self::WholeCosts
        } else if finite.all(|length| length as i64 as f64 == length) {
            Self::WholeLengths
        } else if costs_are_whole {
            Self::WholeCosts
        } else {
            Self::Decimal
        }
    }

    /// Restates `lengths` as costs if only those are whole, and returns the length that then costs 1.
    pub fn make_whole(self, lengths: &mut [f64], speed: f64) -> f64 {
        if self != Self::WholeCosts {
            return speed;
        }
        lengths.iter_mut().for_each(|length| *length = (*length / speed).round());
        1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_whole_lengths_or_whole_costs_are_found() {
        let of = |lengths: &[f64], speed| Grain::of(lengths.iter().copied(), speed);
        assert_eq!(of(&[3.0, f64::INFINITY], 2.5), Grain::WholeLengths);
        assert_eq!(of(&[3.0, 1e10 + 1.5], 0.5), Grain::WholeCosts);
        assert_eq!(of(&[3.0, 1e10 + 3.0 * 0.1], 0.1), Grain::WholeCosts);
        assert_eq!(of(&[3.0, 1e10 + 1.5], 1.0), Grain::Decimal);
        assert_eq!(of(&[3.0, 1e-20], 0.5), Grain::Decimal);
    }
}
