//! The queue of a search of the cells: a window of buckets (Dial, 1969), and an exact queue for the rest.

use super::tiles::Node;
use crate::lanes::{greater, lesser, rounded};
use crate::queue::Queue;

/// The most nodes that are given out at once. More would spoil the run of A* through ties.
pub(super) const BATCH: usize = 32;
const WINDOW: usize = 4096;
/// What is pushed into this one is lost. It has the first batch of the pool, which it never fills.
pub(super) const NO_BUCKET: u32 = WINDOW as u32 - 1;

/// Gives out nodes in the order of their keys, give or take a bucket's width, in O(1) time each.
/// Within a bucket the newest come first, so that A* runs straight through a field of ties.
pub(super) struct Buckets {
    scale: Scale,
    /// For each bucket, the end of its newest batch in `nodes`; 0 if it is empty.
    ends: [u32; WINDOW],
    occupied: [u64; WINDOW / 64],
    /// In batches from one pool. Only the newest of a bucket may not be full.
    nodes: Vec<Node>,
    /// For each batch, the end of the next older one of its bucket, or of those that are free.
    older: Vec<u32>,
    free: u32,
    exact: Queue,
}

/// Bucket `b` holds the keys that are nearest to `base + b * width`.
#[derive(Clone, Copy, Default)]
struct Scale {
    base: f64,
    width: f64,
    per_width: f64,
    /// All before it are empty.
    current: usize,
    /// The first that takes nodes: the current one, or none.
    first: f64,
}

impl Default for Buckets {
    fn default() -> Self {
        let (scale, nodes, older, exact) = Default::default();
        Self { scale, ends: [0; WINDOW], occupied: [0; WINDOW / 64], nodes, older, free: 0, exact }
    }
}

impl Buckets {
    /// Keeps all memory.
    pub fn reset(&mut self, width: f64) {
        while let Some(bucket) = self.first_occupied() {
            self.scale.current = bucket;
            self.leave_bucket();
        }
        self.older.clear();
        self.older.push(0);
        self.nodes.resize(self.nodes.len().max(BATCH), 0);
        self.ends[NO_BUCKET as usize] = 1;
        self.exact.clear();
        self.free = 0;
        self.scale = Scale { base: 0.0, width, per_width: width.recip(), current: 0, first: 0.0 };
    }

    /// Until the next reset, all nodes are pushed [exactly](Self::push_exactly).
    pub fn become_exact(&mut self) {
        self.scale.first = NO_BUCKET.into();
    }

    /// Gives the bucket of a key, which is [`NO_BUCKET`] outside the window. It holds until the next pop.
    #[inline(always)]
    pub fn finder(&self) -> impl Fn(f64) -> u32 + use<> {
        let Scale { base, per_width, first, .. } = self.scale;
        move |key| rounded(lesser(greater((key - base) * per_width, first), NO_BUCKET.into()))
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, node: Node) {
        match self.finder()(key) {
            NO_BUCKET => self.push_exactly(key, node),
            bucket => self.push_into(bucket, node),
        }
    }

    #[inline(always)]
    pub fn push_into(&mut self, bucket: u32, node: Node) {
        let bucket = bucket as usize % WINDOW;
        let mut end = self.ends[bucket];
        if (end as usize).is_multiple_of(BATCH) {
            end = self.begin_batch(bucket);
        }
        (self.nodes[end as usize], self.ends[bucket]) = (node, end + u32::from(bucket != NO_BUCKET as usize));
    }

    #[inline(never)]
    fn begin_batch(&mut self, bucket: usize) -> u32 {
        if self.free == 0 {
            self.older.push(0);
            self.free = (self.older.len() * BATCH) as u32;
            self.nodes.resize(self.nodes.len().max(self.free as usize), 0);
        }
        let first = self.free - BATCH as u32;
        self.free = std::mem::replace(&mut self.older[first as usize / BATCH], self.ends[bucket]);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        first
    }

    /// Such nodes keep their order among themselves, and wait for the bucket of their key to be emptied.
    /// Teleports need that: they can be far shorter than a bucket is wide.
    #[inline(never)]
    pub fn push_exactly(&mut self, key: f64, node: Node) {
        self.exact.push(key, node.into());
    }

    /// Fills `batch` with some of the first bucket, or with one node that was pushed exactly, and returns how far.
    /// That is 0 once no key is below `bound`.
    #[inline(always)]
    pub fn pop(&mut self, bound: f64, batch: &mut [Node; BATCH]) -> usize {
        if self.ends[self.scale.current % WINDOW] == 0 {
            self.leave_bucket();
            let (next, exact, Scale { base, width, .. }) =
                (self.first_occupied(), self.exact.least(), self.scale);
            let floor = next.map_or(f64::INFINITY, |next| base + (f64::from(next as i32) - 0.501) * width);
            match next {
                _ if floor >= bound && exact >= bound => return 0,
                Some(next) if floor <= exact => {
                    (self.scale.current, self.scale.first) =
                        (next, greater(f64::from(next as i32), self.scale.first));
                }
                _ => {
                    if next.is_none() && self.scale.first < NO_BUCKET.into() {
                        (self.scale.base, self.scale.current, self.scale.first) = (exact, 0, 0.0);
                    }
                    batch[0] = self.exact.pop().expect("its least key is finite").1 as Node;
                    return 1;
                }
            }
        }
        let end = &mut self.ends[self.scale.current % WINDOW];
        let (number, last) = ((*end as usize - 1) / BATCH, (*end as usize - 1) % BATCH);
        batch.copy_from_slice(&self.nodes[number * BATCH..][..BATCH]);
        *end = std::mem::replace(&mut self.older[number], self.free);
        self.free = ((number + 1) * BATCH) as u32;
        last + 1
    }

    #[inline(always)]
    fn leave_bucket(&mut self) {
        let bucket = self.scale.current % WINDOW;
        self.ends[bucket] = 0;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
    }

    #[inline(always)]
    fn first_occupied(&self) -> Option<usize> {
        let word = (self.scale.current / 64..WINDOW / 64).find(|&word| self.occupied[word] != 0)?;
        Some(64 * word + self.occupied[word].trailing_zeros() as usize)
    }
}
