//! What a part of a tree is worth, where visits have prizes.

/// What a node or a cluster brings if the tree has it, and whether every tree has.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub amount: f64,
    pub is_sure: bool,
}

impl Gain {
    /// The weight of an edge that it is just worth.
    pub fn lasts_until(self) -> f64 {
        if self.is_sure { f64::INFINITY } else { self.amount }
    }

    /// The best of two clusters: both, with an edge of this weight, or one without the other.
    pub fn joined(self, other: Self, weight: f64) -> Self {
        let alone = |kept: Self, left: Self| if left.is_sure { f64::NEG_INFINITY } else { kept.amount };
        let amount = (self.amount + other.amount - weight).max(alone(self, other)).max(alone(other, self));
        Self { amount, is_sure: self.is_sure || other.is_sure }
    }
}
