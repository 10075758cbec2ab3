//! Numbers the edges that a population has met, and counts the members that have each.

/// A node, and the number of the edge by which a walk leaves it. A *cycle* is a closed walk of such steps,
/// of which a member is to lose the even ones and gain the odd ones.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    pub edge: u32,
}

struct Entry {
    weight: i64,
    /// The two ends, XORed, so that either gives the other.
    ends: u32,
    count: u32,
}

pub(super) struct Census {
    entries: Vec<Entry>,
    /// For each node, its edges to later nodes, as the other end and the edge's number.
    later: Vec<Vec<[u32; 2]>>,
    /// What the population's entropy, `-Σ count ln count`, loses when an edge's count rises from the index.
    crowding: Vec<f32>,
}

impl Census {
    pub fn new(nodes: usize, most_members: usize) -> Self {
        let term = |count: usize| count as f64 * (count.max(1) as f64).ln();
        let crowding = (0..=most_members).map(|count| (term(count + 1) - term(count)) as f32).collect();
        Self { entries: Vec::new(), later: vec![Vec::new(); nodes], crowding }
    }

    /// The number of an edge, which gets one if it is new.
    pub fn edge(&mut self, a: u32, b: u32, weight: impl FnOnce() -> i64) -> u32 {
        let row = &mut self.later[a.min(b) as usize];
        if let Some(&[_, edge]) = row.iter().find(|known| known[0] == a.max(b)) {
            return edge;
        }
        let edge = self.entries.len() as u32;
        row.push([a.max(b), edge]);
        self.entries.push(Entry { weight: weight(), ends: a ^ b, count: 0 });
        edge
    }

    #[inline(always)]
    pub fn other_end(&self, edge: u32, node: u32) -> u32 {
        self.entries[edge as usize].ends ^ node
    }

    /// [`FIXED`](crate::order::ring::FIXED) for an edge between mates.
    #[inline(always)]
    pub fn weight(&self, edge: u32) -> i64 {
        self.entries[edge as usize].weight
    }

    #[inline(always)]
    pub fn count(&self, edge: u32) -> usize {
        self.entries[edge as usize].count as usize
    }

    pub fn count_in(&mut self, edge: u32) {
        self.entries[edge as usize].count += 1;
    }

    pub fn count_out(&mut self, edge: u32) {
        self.entries[edge as usize].count -= 1;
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
