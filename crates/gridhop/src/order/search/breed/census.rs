//! Numbers the edges that a population has met, and counts the members that have each.
//!
//! Threads share it. An edge's number reaches another thread only through a lock, so its entry needs no
//! ordering of its own.

use std::sync::atomic::{AtomicI64, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// There is room for so many edges for each node. A large population meets about three.
const ROOM: usize = 10;

/// A node, and the number of the edge by which a walk leaves it. A *cycle* is a closed walk of such steps,
/// of which a member is to lose the even ones and gain the odd ones.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    pub edge: u32,
}

#[derive(Default)]
struct Entry {
    weight: AtomicI64,
    /// The two ends, XORed, so that either gives the other.
    ends: AtomicU32,
    count: AtomicU32,
}

pub(super) struct Census {
    entries: Vec<Entry>,
    numbered: AtomicUsize,
    /// For each node, its edges to later nodes, as the other end and the edge's number.
    later: Vec<Mutex<Vec<[u32; 2]>>>,
    /// What the population's entropy, `-Σ count ln count`, loses when an edge's count rises from the index.
    crowding: Vec<f32>,
}

impl Census {
    pub fn new(nodes: usize, most_members: usize) -> Self {
        let term = |count: usize| count as f64 * (count.max(1) as f64).ln();
        let crowding = (0..=most_members).map(|count| (term(count + 1) - term(count)) as f32).collect();
        let entries = std::iter::repeat_with(Entry::default).take(ROOM * nodes).collect();
        let later = std::iter::repeat_with(Mutex::default).take(nodes).collect();
        Self { entries, numbered: AtomicUsize::new(0), later, crowding }
    }

    /// The number of an edge, which gets one if it is new. `None` if there is no room for that.
    pub fn edge(&self, a: u32, b: u32, weight: impl FnOnce() -> i64) -> Option<u32> {
        let mut row = self.later[a.min(b) as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&[_, edge]) = row.iter().find(|known| known[0] == a.max(b)) {
            return Some(edge);
        }
        let edge = self.numbered.fetch_add(1, Relaxed);
        let entry = self.entries.get(edge)?;
        entry.weight.store(weight(), Relaxed);
        entry.ends.store(a ^ b, Relaxed);
        row.push([a.max(b), edge as u32]);
        Some(edge as u32)
    }

    #[inline(always)]
    pub fn other_end(&self, edge: u32, node: u32) -> u32 {
        self.entries[edge as usize].ends.load(Relaxed) ^ node
    }

    /// [`FIXED`](crate::order::ring::FIXED) for an edge between mates.
    #[inline(always)]
    pub fn weight(&self, edge: u32) -> i64 {
        self.entries[edge as usize].weight.load(Relaxed)
    }

    #[inline(always)]
    pub fn count(&self, edge: u32) -> usize {
        self.entries[edge as usize].count.load(Relaxed) as usize
    }

    pub fn count_in(&self, edge: u32) {
        self.entries[edge as usize].count.fetch_add(1, Relaxed);
    }

    pub fn count_out(&self, edge: u32) {
        self.entries[edge as usize].count.fetch_sub(1, Relaxed);
    }

    /// The entropy that is lost if one more member takes an edge.
    #[inline(always)]
    pub fn lost_by_adding(&self, edge: u32) -> f32 {
        self.crowding[self.count(edge)]
    }

    /// The entropy that is won if a member gives up an edge.
    #[inline(always)]
    pub fn won_by_cutting(&self, edge: u32) -> f32 {
        self.crowding[self.count(edge).saturating_sub(1)]
    }

    /// The weight that a cycle gains, and the entropy that it loses.
    #[inline(always)]
    pub fn balance(&self, cycle: &[Step]) -> (i64, f32) {
        cycle.chunks_exact(2).fold((0, 0.0), |(gain, lost), pair| {
            let (cut, added) = (pair[0].edge, pair[1].edge);
            (
                gain + self.weight(cut) - self.weight(added),
                lost + self.lost_by_adding(added) - self.won_by_cutting(cut),
            )
        })
    }
}
