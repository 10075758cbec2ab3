//! How readily a search accepts a worse order.

use rand::RngExt;

use crate::order::ruled::course::NO_WAY;
use crate::random::Random;

/// A *cooling* takes so many kicks, in which the temperature falls from its heat to 0. Each is twice as long as the
/// last, up to a limit.
#[derive(Default)]
pub(super) struct Cooling {
    /// How many have begun.
    pub number: u32,
    kicks: usize,
    pub kicks_left: usize,
    heat: f64,
}

impl Cooling {
    pub fn begin(&mut self, heat: f64, first_kicks: usize, most_doublings: u32) {
        let kicks = first_kicks << self.number.min(most_doublings);
        *self = Self { number: self.number + 1, kicks, kicks_left: kicks, heat };
    }

    pub fn share_left(&self) -> f64 {
        self.kicks_left as f64 / self.kicks.max(1) as f64
    }

    pub fn temperature(&self) -> f64 {
        self.heat * self.share_left()
    }

    /// By how much the next order may be worse.
    pub fn allowance(&self, random: &mut Random) -> f64 {
        -self.temperature() * (1.0 - random.random::<f64>()).ln()
    }
}

/// The median of the steps that take any length, and have a way.
pub(super) fn typical(steps: impl Iterator<Item = f64>) -> Option<f64> {
    let mut steps: Vec<_> = steps.filter(|&step| step > 0.0 && step < NO_WAY).collect();
    steps.sort_unstable_by(f64::total_cmp);
    steps.get(steps.len() / 2).copied()
}
