use crate::limits::TOTAL;

/// The lengths between numbered *sites*; infinite where there is no way. Whoever can get from one site to a
/// second, and from there to a third, can get from the first to the third.
///
/// The targets of a problem are the sites `0..targets`.
pub(crate) trait Lengths: Sync + Sized {
    /// A copy of all that lengths need to know of one site, which a local search keeps at hand.
    type Spot: Copy + Default + Send + Sync;

    fn length(&self, from: usize, to: usize) -> f64;

    /// The lengths from one site to the sites `0..row.len()`.
    fn fill_row(&self, from: usize, row: &mut [f64]);

    /// Only for a source that is not [directed](Self::is_directed).
    fn spot(&self, site: usize) -> Self::Spot;

    /// The same as the [`length`](Self::length) between the two sites.
    fn between_spots(&self, a: Self::Spot, b: Self::Spot) -> f64;

    /// The length that costs 1.
    fn per_cost(&self) -> f64;

    /// Whether every finite length is a whole number.
    fn is_whole(&self) -> bool;

    /// False if a length may overstate the shortest way. The edges that are [found](super::EdgeFinder) never do, so
    /// only those may go into a bound.
    fn is_exact(&self) -> bool {
        true
    }

    /// The most by which a way can grow longer, besides rounding, if it skips a site. `None` if nothing is known.
    fn loss_by_skipping(&self) -> Option<f64>;

    /// False only if every length is the same both ways.
    fn is_directed(&self) -> bool;

    /// For each target, a number that is larger the later it has to come. If any order is possible,
    /// every order by stages is.
    fn stages(&self, targets: usize) -> Vec<usize>;

    /// The targets, with those that lie near each other near in the list if that is cheap to tell.
    fn layout(&self, targets: usize) -> Vec<u32>;

    /// Rearranges the targets of one stage, which come after the site `before` and in the order of the layout,
    /// so that the way through them is seldom many times as long as the best.
    fn shorten(&self, before: Option<usize>, stage: &mut [usize]);

    /// For each site of a directed source, a length that no way there from any of `origins` exceeds.
    fn dearest_arrivals(&self, origins: impl Iterator<Item = usize>) -> Vec<f64>;

    /// A source like this directed one, but with the same finite length both ways between any two sites.
    fn without_directions(&self) -> Option<Self>;
}

/// The share by which a length that is not whole may be off, as a sum of many that were rounded.
pub(in crate::order) const ROUNDING: f64 = 1e-13;

/// From [`TOTAL`] on, every `f64` is whole.
pub(crate) fn are_whole(lengths: &[f64]) -> bool {
    lengths.iter().all(|&length| length >= TOTAL || length as i64 as f64 == length)
}
