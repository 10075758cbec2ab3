//! What count and score are worth in length. The search may miss its quota, and the prices draw it back.
//!
//! This is an augmented Lagrangian. A price rises at once with the shortfall, and its base follows slowly.

use crate::order::ruled::course::{COUNT, Choice, SCORE, Worth};

/// Far below the length of a step that has no way.
const HIGHEST_PRICE: f64 = 1e40;

pub(super) struct Market {
    pub quota: Worth,
    /// For count and for score: the price at the quota, its rise for each unit that is lacking, and a visit's worth.
    prices: [f64; 2],
    slopes: [f64; 2],
    units: [f64; 2],
}

impl Market {
    /// At first, a visit is worth `step`.
    pub fn new(choice: &Choice, step: f64) -> Self {
        let units = [COUNT, SCORE].map(|kind| {
            let worths = choice.worths.iter().map(|worth| worth[kind] as f64).filter(|&worth| worth > 0.0);
            (worths.clone().sum::<f64>() / worths.count().max(1) as f64).max(1.0)
        });
        let has_price = [choice.least_count > 0 && choice.budget.is_none(), choice.budget.is_some()];
        let prices = [COUNT, SCORE].map(|kind| if has_price[kind] { step / units[kind] } else { 0.0 });
        Self { quota: [0; 2], prices, slopes: [0.0; 2], units }
    }

    /// For each visit that is lacking, a price will rise by the share `stiffness` of itself, or of a `step`.
    pub fn stiffen(&mut self, stiffness: f64, step: f64) {
        let slope =
            |kind: usize| stiffness * self.prices[kind].max(step / self.units[kind]) / self.units[kind];
        self.slopes = [COUNT, SCORE].map(slope);
    }

    /// The length that a visit is worth, at the bases.
    pub fn price_of_a_visit(&self) -> f64 {
        self.prices[COUNT] * self.units[COUNT] + self.prices[SCORE] * self.units[SCORE]
    }

    /// The score that a length buys at the base, up to that of a few visits.
    pub fn score_for(&self, length: f64) -> i64 {
        (length / self.prices[SCORE]).clamp(0.0, 4.0 * self.units[SCORE]) as i64
    }

    /// What it is worth to go from one worth to another.
    #[inline]
    pub fn value(&self, from: Worth, to: Worth) -> f64 {
        let mut value = 0.0;
        for kind in [COUNT, SCORE].into_iter().filter(|&kind| self.quota[kind] > 0) {
            let [a, b] = [from, to].map(|worth| self.price(kind, worth));
            value += if a > 0.0 && b > 0.0 {
                (to[kind] - from[kind]) as f64 * (a + b) / 2.0
            } else {
                (a.max(0.0).powi(2) - b.max(0.0).powi(2)) / (2.0 * self.slopes[kind])
            };
        }
        value
    }

    /// Below 0, more is worth nothing.
    #[inline]
    fn price(&self, kind: usize, worth: Worth) -> f64 {
        self.prices[kind] + self.slopes[kind] * (self.quota[kind] - worth[kind]) as f64
    }

    /// Moves the bases a little towards the prices at `worth`.
    pub fn follow(&mut self, worth: Worth) {
        const RATE: f64 = 0.01;
        for kind in [COUNT, SCORE] {
            let (base, price) = (self.prices[kind], self.price(kind, worth));
            let most = 2.0 * base + self.slopes[kind] * self.units[kind];
            self.prices[kind] = (base + RATE * (price.clamp(0.0, most) - base)).min(HIGHEST_PRICE);
        }
    }
}
