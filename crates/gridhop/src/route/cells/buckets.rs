//! The queue of a search of the cells: a window of buckets (Dial, 1969), and an exact queue for the rest.

use crate::lanes::greater;
use crate::queue::Queue;

const WINDOW: usize = 4096;
const NONE: u32 = u32::MAX;

/// Gives out nodes in the order of their keys, give or take a bucket's width, in O(1) time each.
/// Within a bucket the newest comes first, so that A* runs straight through a field of ties.
pub(super) struct Buckets {
    /// Bucket `b` holds the keys that are nearest to `base + b * width`.
    base: f64,
    width: f64,
    per_width: f64,
    /// All before it are empty.
    current: usize,
    newest: Box<[u32; WINDOW]>,
    occupied: [u64; WINDOW / 64],
    /// A node, and the next older entry of its bucket or of those that are free.
    entries: Vec<[u32; 2]>,
    free: u32,
    exact: Queue,
}

impl Default for Buckets {
    fn default() -> Self {
        Self {
            base: 0.0,
            width: 1.0,
            per_width: 1.0,
            current: 0,
            newest: Box::new([NONE; WINDOW]),
            occupied: [0; WINDOW / 64],
            entries: Vec::new(),
            free: NONE,
            exact: Queue::default(),
        }
    }
}

impl Buckets {
    /// Keeps all memory.
    pub fn reset(&mut self, width: f64) {
        while let Some(bucket) = self.first_occupied() {
            self.current = bucket;
            self.leave_bucket();
        }
        self.entries.clear();
        self.exact.clear();
        (self.base, self.width, self.per_width, self.current, self.free) =
            (0.0, width, width.recip(), 0, NONE);
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, node: u32) {
        /// Adding this leaves a small number, rounded, in the lowest bits.
        const ROUNDER: f64 = (1_u64 << 52) as f64;
        let offset = (key - self.base) * self.per_width;
        if offset >= (WINDOW - 1) as f64 {
            return self.push_exactly(key, node);
        }
        let bucket = (greater(offset, 0.0) + ROUNDER).to_bits() as usize % WINDOW;
        let bucket = bucket.max(self.current % WINDOW);
        let (entry, place) = ([node, self.newest[bucket]], self.free);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        if let Some(free) = self.entries.get_mut(place as usize) {
            (self.free, *free, self.newest[bucket]) = (free[1], entry, place);
        } else {
            self.newest[bucket] = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    /// Such nodes keep their order among themselves, and wait for the bucket of their key to be emptied.
    /// Teleports need that: they can be far shorter than a bucket is wide.
    #[inline(never)]
    pub fn push_exactly(&mut self, key: f64, node: u32) {
        self.exact.push(key, node.into());
    }

    /// `None` once no key is below `bound`.
    #[inline(always)]
    pub fn pop(&mut self, bound: f64) -> Option<u32> {
        if self.newest[self.current % WINDOW] == NONE {
            self.leave_bucket();
            let next = self.first_occupied();
            let floor = next.map_or(f64::INFINITY, |next| self.base + (next as f64 - 0.501) * self.width);
            match next {
                Some(next) if floor <= self.exact.least() => {
                    self.current = (floor < bound).then_some(next)?
                }
                _ => return self.pop_exactly(bound, next.is_none()),
            }
        }
        let newest = &mut self.newest[self.current % WINDOW];
        let entry = &mut self.entries[*newest as usize];
        (*newest, entry[1], self.free) = (entry[1], self.free, *newest);
        Some(entry[0])
    }

    #[inline(never)]
    fn pop_exactly(&mut self, bound: f64, moves_window: bool) -> Option<u32> {
        let (key, node) = self.exact.pop().filter(|&(key, _)| key < bound)?;
        if moves_window {
            (self.base, self.current) = (key, 0);
        }
        Some(node as u32)
    }

    #[inline(always)]
    fn leave_bucket(&mut self) {
        let bucket = self.current % WINDOW;
        self.newest[bucket] = NONE;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
    }

    #[inline(always)]
    fn first_occupied(&self) -> Option<usize> {
        let word = (self.current / 64..WINDOW / 64).find(|&word| self.occupied[word] != 0)?;
        Some(64 * word + self.occupied[word].trailing_zeros() as usize)
    }
}
