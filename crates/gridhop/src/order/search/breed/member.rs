//! One tour of a population.

use super::census::{Census, Step};
use crate::order::ring::Ring;

/// While a child is tried, only the links change.
pub(super) struct Member {
    /// The numbers of each node's two edges, the lesser first.
    pub links: Vec<[u32; 2]>,
    pub order: Vec<u32>,
    pub positions: Vec<u32>,
    /// For each node, about the least that joining two subtours there would cost.
    pub join_costs: Vec<f32>,
    pub cost: i64,
    pub is_champion: bool,
}

/// The stretches into which some cuts part a member's order. Piece `k` ends at the position `cuts[k]`.
#[derive(Default)]
pub(super) struct Pieces {
    cuts: Vec<u32>,
}

impl Pieces {
    /// Cuts wherever an even step follows an edge of the order.
    pub fn cut(&mut self, member: &Member, steps: &[Step]) {
        let cuts = steps.chunks_exact(2).filter_map(|pair| {
            let [a, b] = [pair[0], pair[1]].map(|step| member.positions[step.node as usize]);
            match a.abs_diff(b) as usize {
                1 => Some(a.min(b)),
                apart => (apart == member.order.len() - 1).then_some(a.max(b)),
            }
        });
        self.cuts.clear();
        self.cuts.extend(cuts);
        self.cuts.sort_unstable();
        self.cuts.dedup();
    }

    pub fn len(&self) -> usize {
        self.cuts.len()
    }

    #[inline(always)]
    pub fn at(&self, position: u32) -> usize {
        let piece = self.cuts.partition_point(|&cut| cut < position);
        if piece == self.len() { 0 } else { piece }
    }

    /// A piece's nodes, in two parts since the first piece wraps round.
    #[inline(always)]
    pub fn nodes<'m>(&self, piece: usize, Member { order, .. }: &'m Member) -> [&'m [u32]; 2] {
        let end = self.cuts[piece] as usize + 1;
        match piece {
            0 => [&order[self.cuts[self.len() - 1] as usize + 1..], &order[..end]],
            _ => [&[], &order[self.cuts[piece - 1] as usize + 1..end]],
        }
    }

    #[inline(always)]
    pub fn size(&self, piece: usize, member: &Member) -> usize {
        self.nodes(piece, member).iter().map(|nodes| nodes.len()).sum()
    }
}

impl Member {
    /// Enters its edges in the census, if that has room. Its joins are not priced yet.
    pub fn new(ring: Ring, cost: i64, census: &Census) -> Option<Self> {
        let mut links = vec![[0; 2]; ring.nodes.len()];
        for ((&a, &b), &weight) in ring.nodes.iter().zip(ring.nodes.iter().cycle().skip(1)).zip(&ring.costs) {
            let edge = census.edge(a, b, || weight)?;
            (links[a as usize][0], links[b as usize][1]) = (edge, edge);
        }
        links.iter().for_each(|&[onward, _]| census.count_in(onward));
        links.iter_mut().for_each(|links| *links = [links[0].min(links[1]), links[0].max(links[1])]);
        let (join_costs, Ring { nodes: order, positions, .. }) = (vec![0.0; links.len()], ring);
        Some(Self { links, order, positions, join_costs, cost, is_champion: false })
    }

    #[inline(always)]
    pub fn neighbours(&self, node: u32, census: &Census) -> [u32; 2] {
        self.links[node as usize].map(|edge| census.other_end(edge, node))
    }

    /// Whether it has the edges that a cycle cuts, and lacks those that it adds.
    pub fn fits(&self, cycle: &[Step]) -> bool {
        let has = |step: Step| self.links[step.node as usize].contains(&step.edge);
        cycle.chunks_exact(2).all(|pair| has(pair[0]) && !has(pair[1]))
    }

    /// Replaces one of a node's edges.
    #[inline(always)]
    pub fn relink(&mut self, node: u32, old: u32, new: u32) {
        let links = &mut self.links[node as usize];
        let kept = links[0] ^ links[1] ^ old;
        *links = [kept.min(new), kept.max(new)];
    }

    /// Brings the order up with the links, which must be one tour that keeps the `pieces` whole.
    /// The longest piece stays where it is; `moved` is left with the other nodes.
    pub fn reorder(&mut self, pieces: &Pieces, census: &Census, moved: &mut Vec<u32>) {
        let longest =
            (0..pieces.len()).max_by_key(|&piece| pieces.size(piece, self)).expect("there are cuts");
        let (last, len) = (pieces.cuts[longest] as usize, self.order.len());
        let (mut before, mut here) = (self.order[(last + len - 1) % len], self.order[last]);
        moved.clear();
        for _ in 1..pieces.len() {
            let [a, b] = self.neighbours(here, census);
            let position = self.positions[if a == before { b } else { a } as usize];
            let (piece, start) = (pieces.at(position), moved.len());
            pieces.nodes(piece, self).into_iter().for_each(|nodes| moved.extend_from_slice(nodes));
            if pieces.cuts[piece] == position {
                moved[start..].reverse();
            }
            before = if moved.len() > 1 { moved[moved.len() - 2] } else { here };
            here = moved[moved.len() - 1];
        }
        let (to_end, wrapped) = moved.split_at(moved.len().min(len - last - 1));
        for (first, nodes) in [(last + 1, to_end), (0, wrapped)] {
            self.order[first..first + nodes.len()].copy_from_slice(nodes);
            (first as u32..)
                .zip(nodes)
                .for_each(|(position, &node)| self.positions[node as usize] = position);
        }
    }
}
