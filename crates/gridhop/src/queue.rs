use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Buckets grow by chunks of this many entries from one pool, so that memory follows the live entries.
const CHUNK: usize = 16;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Bucket {
    /// The only chunk that may not be full.
    newest: u32,
    len: u32,
    least: u64,
}

const EMPTY: Bucket = Bucket { newest: NONE, len: 0, least: u64::MAX };

/// A min-queue of 64-bit payloads under non-negative costs. Ties go to the smaller payload.
///
/// Such costs order like their bits, so an entry is one integer. Only the nearest few are in a binary
/// heap. The others wait unsorted, in the buckets of a radix heap with hexadecimal digits, which moves
/// each about twice and does not wait for memory as a large binary heap does.
pub(crate) struct Queue {
    /// Every entry whose cost's bits are at most `horizon`.
    near: BinaryHeap<Reverse<u128>>,
    horizon: u64,
    /// By the place of the first digit in which a cost differs from `horizon`, and then by that digit.
    buckets: Box<[Bucket; 256]>,
    occupied: [u64; 4],
    chunks: Vec<[u128; CHUNK]>,
    /// For each chunk, the next one of its bucket, or of those that are free.
    older: Vec<u32>,
    free: u32,
}

impl Default for Queue {
    fn default() -> Self {
        let (near, chunks, older) = Default::default();
        Self {
            near,
            horizon: 0,
            buckets: Box::new([EMPTY; 256]),
            occupied: [0; 4],
            chunks,
            older,
            free: NONE,
        }
    }
}

#[inline(always)]
fn key(entry: u128) -> u64 {
    (entry >> 64) as u64
}

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, cost: f64, payload: u64) {
        debug_assert!(cost.is_sign_positive());
        self.place(u128::from(cost.to_bits()) << 64 | u128::from(payload));
    }

    #[inline(always)]
    fn place(&mut self, entry: u128) {
        if key(entry) <= self.horizon {
            return self.near.push(Reverse(entry));
        }
        let shift = (key(entry) ^ self.horizon).ilog2() & !3;
        let number = (u64::from(4 * shift) + (key(entry) >> shift) % 16) as usize % 256;
        let Bucket { mut newest, len, least } = self.buckets[number];
        if (len as usize).is_multiple_of(CHUNK) {
            newest = self.chunk_before(newest);
            self.occupied[number / 64] |= 1 << (number % 64);
        }
        self.chunks[newest as usize][len as usize % CHUNK] = entry;
        self.buckets[number] = Bucket { newest, len: len + 1, least: least.min(key(entry)) };
    }

    #[inline]
    fn chunk_before(&mut self, older: u32) -> u32 {
        if self.free == NONE {
            self.free = self.chunks.len() as u32;
            self.chunks.push([0; CHUNK]);
            self.older.push(NONE);
        }
        let chunk = self.free;
        self.free = std::mem::replace(&mut self.older[chunk as usize], older);
        chunk
    }

    #[inline]
    fn take_first_bucket(&mut self) -> Option<Bucket> {
        let word = self.occupied.iter().position(|&word| word != 0)?;
        let number = (64 * word + self.occupied[word].trailing_zeros() as usize) % 256;
        self.occupied[word] &= self.occupied[word] - 1;
        Some(std::mem::replace(&mut self.buckets[number], EMPTY))
    }

    /// Moves the horizon into the first bucket. That changes no digit on which a later bucket depends.
    fn refill(&mut self) {
        let Some(Bucket { newest: mut chunk, len, least }) = self.take_first_bucket() else { return };
        let mut count = (len as usize - 1) % CHUNK + 1;
        let keys = self.chunks[chunk as usize][..count].iter().map(|&entry| key(entry));
        self.horizon = if len as usize <= CHUNK { keys.fold(0, u64::max) } else { least };
        while chunk != NONE {
            for place in 0..count {
                self.place(self.chunks[chunk as usize][place]);
            }
            let older = std::mem::replace(&mut self.older[chunk as usize], self.free);
            (self.free, chunk, count) = (chunk, older, CHUNK);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u64)> {
        if self.near.is_empty() {
            self.refill();
        }
        self.near.pop().map(|Reverse(entry)| (f64::from_bits(key(entry)), entry as u64))
    }

    /// The least cost, or infinity if the queue is empty.
    #[inline(always)]
    pub fn least(&mut self) -> f64 {
        if self.near.is_empty() {
            self.refill();
        }
        self.near.peek().map_or(f64::INFINITY, |&Reverse(entry)| f64::from_bits(key(entry)))
    }

    /// Keeps all memory.
    pub fn clear(&mut self) {
        while self.take_first_bucket().is_some() {}
        self.near.clear();
        self.chunks.clear();
        self.older.clear();
        (self.horizon, self.free) = (0, NONE);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn it_pops_what_a_binary_heap_does() {
        let (mut queue, random) = (Queue::default(), &mut crate::random::seeded(1));
        for spread in [1_u64, 10, 1000, 1 << 50] {
            let mut plain = BinaryHeap::new();
            queue.clear();
            for step in 0..20_000 {
                if random.random_bool(if step % 5000 < 2500 { 0.8 } else { 0.3 }) {
                    let entry = (step / 8 + random.random_range(0..spread), random.random_range(0..4));
                    plain.push(Reverse(entry));
                    queue.push(entry.0 as f64, entry.1);
                } else {
                    assert_eq!(
                        queue.pop(),
                        plain.pop().map(|Reverse((cost, payload))| (cost as f64, payload))
                    );
                }
            }
        }
    }
}
