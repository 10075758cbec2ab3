use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A min-queue of 64-bit payloads under non-negative costs. Ties go to the smaller payload.
///
/// Such costs order like their bits, so an entry is one integer and comparing needs no branch.
#[derive(Default)]
pub(crate) struct Queue(BinaryHeap<Reverse<u128>>);

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, cost: f64, payload: u64) {
        debug_assert!(cost.is_sign_positive());
        self.0.push(Reverse(u128::from(cost.to_bits()) << 64 | u128::from(payload)));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u64)> {
        self.0.pop().map(|Reverse(entry)| (f64::from_bits((entry >> 64) as u64), entry as u64))
    }

    /// The least cost, or infinity if the queue is empty.
    #[inline(always)]
    pub fn least(&self) -> f64 {
        self.0.peek().map_or(f64::INFINITY, |Reverse(entry)| f64::from_bits((entry >> 64) as u64))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
