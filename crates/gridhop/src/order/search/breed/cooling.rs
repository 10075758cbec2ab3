//! The price of variety, which falls whenever few children are kept.

use super::cross::Yield;

/// The first temperature, and one at which variety is worth next to nothing, as shares of a typical edge.
const HOT: f64 = 0.5;
const COLD: f64 = 0.001;

/// The temperature's factor after a generation that kept no child.
const IDLE_FACTOR: f64 = 0.82;

/// It stays as it is while this share of the cycles give a child that is kept.
const BUSY: f64 = 0.04;

/// A cold population ends after so many generations without a child.
const PATIENCE: u32 = 5;

pub(super) struct Cooling {
    pub temperature: f64,
    pub is_over: bool,
    /// Of this generation.
    crosses: usize,
    total: Yield,
    idle_generations: u32,
}

impl Cooling {
    pub fn new() -> Self {
        Self { temperature: HOT, is_over: false, crosses: 0, total: Yield::default(), idle_generations: 0 }
    }

    /// Counts a cross, and says whether that ends a generation, which has one for each member.
    pub fn count(&mut self, cross: Yield, members: usize) -> bool {
        self.total.cycles += cross.cycles;
        self.total.children += cross.children;
        self.crosses += 1;
        if self.crosses < members {
            return false;
        }
        let Yield { cycles, children } = std::mem::take(&mut self.total);
        let idleness = 1.0 - children as f64 / (BUSY * (cycles + 1) as f64);
        self.crosses = 0;
        self.temperature *= IDLE_FACTOR.powf(idleness.max(-0.5));
        self.idle_generations = if children == 0 { self.idle_generations + 1 } else { 0 };
        self.is_over |= cycles == 0 || self.idle_generations >= PATIENCE && self.temperature < COLD;
        true
    }
}
