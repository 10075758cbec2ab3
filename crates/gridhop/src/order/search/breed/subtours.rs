//! Which subtour each piece of a member belongs to, once a cycle's edges are swapped.

use super::census::Step;
use super::member::{Member, Pieces};

#[derive(Default)]
pub(super) struct Subtours {
    pub count: usize,
    pieces: Pieces,
    /// For each piece, the least piece of its subtour.
    leaders: Vec<u32>,
    /// At the least piece of each subtour, its number of nodes; elsewhere 0.
    sizes: Vec<u32>,
}

impl Subtours {
    /// O(k²) for `k` cuts, in steps that vectorise.
    pub fn find(&mut self, member: &Member, cycle: &[Step]) {
        self.pieces.cut(member, cycle);
        self.count = self.pieces.len();
        self.leaders.clear();
        self.leaders.extend(0..self.count as u32);
        self.sizes.clear();
        self.sizes.extend((0..self.count).map(|piece| self.pieces.size(piece, member) as u32));
        let mut from = cycle[cycle.len() - 1].node;
        for pair in cycle.chunks_exact(2) {
            self.unite(member, [from, pair[0].node]);
            from = pair[1].node;
        }
    }

    /// Takes note of an edge between two nodes.
    #[inline(always)]
    pub fn unite(&mut self, member: &Member, nodes: [u32; 2]) {
        let [a, b] = nodes.map(|node| self.leaders[self.pieces.at(member.positions[node as usize])]);
        if a != b {
            let (kept, gone) = (a.min(b), a.max(b));
            self.leaders.iter_mut().for_each(|leader| *leader = if *leader == gone { kept } else { *leader });
            self.sizes[kept as usize] += std::mem::take(&mut self.sizes[gone as usize]);
            self.count -= 1;
        }
    }

    /// The nodes of the smallest subtour, in stretches.
    pub fn smallest<'s>(&'s self, member: &'s Member) -> impl Iterator<Item = &'s [u32]> + Clone {
        let leader = (0..self.sizes.len()).min_by_key(|&piece| self.sizes[piece].wrapping_sub(1));
        let pieces =
            (0..self.leaders.len()).filter(move |&piece| Some(self.leaders[piece] as usize) == leader);
        pieces.flat_map(|piece| self.pieces.nodes(piece, member))
    }
}
