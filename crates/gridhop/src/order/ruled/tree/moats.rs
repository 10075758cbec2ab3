//! Goemans and Williamson's growth of moats, which tells how far to push away the visits that are not worth their way.
//!
//! It is Kruskal's method, in which a cluster has a *gain*: its prizes less its edges. Once the weight that is due
//! passes that, the cluster is *idle*, and its penalties rise so that it stays just worth that weight. It then no longer
//! serves as a bridge that costs nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::gain::Gain;
use crate::order::bound::{Nodes, edge_key};
use crate::order::model::Edge;

struct Cluster {
    gain: Gain,
    /// How far the penalties of all its nodes have risen, on top of their own rises.
    rise: f64,
    size: u32,
    /// The edges whose turn would come sooner if it stopped being idle.
    parked: Vec<u32>,
}

/// The result of [`grow`](Self::grow), and its memory.
#[derive(Default)]
pub(super) struct Moats {
    /// The indices of a spanning tree's edges.
    pub tree: Vec<u32>,
    clusters: Vec<Cluster>,
    /// For each node: its cluster, the next node round that, and its own rise.
    members: Vec<(u32, u32, f64)>,
    /// For each edge: its nodes, its first weight, and when its turn is.
    links: Vec<([u32; 2], f64, f64)>,
    /// Keys of edges, by when they are due: all for their first turns, and those that have been put off.
    first_turns: Vec<u64>,
    later_turns: BinaryHeap<Reverse<u64>>,
}

impl Moats {
    /// How far the growth raised a node's penalties.
    pub fn rise_of(&self, node: u32) -> f64 {
        let (cluster, _, own) = self.members[node as usize];
        own + self.clusters[cluster as usize].rise
    }

    /// Returns about the best gain of a tree of `edges`, which join all nodes. In practice O(m log m).
    pub fn grow(&mut self, nodes: &Nodes, edges: &[Edge], penalties: &[f64], gains: &[Gain]) -> f64 {
        self.clusters.clear();
        self.clusters.extend(gains.iter().map(|&gain| Cluster {
            gain,
            rise: 0.0,
            size: 1,
            parked: Vec::new(),
        }));
        self.members.clear();
        self.members.extend((0..gains.len() as u32).map(|node| (node, node, 0.0)));
        self.links.clear();
        self.links.extend(edges.iter().map(|edge| {
            let weight = edge.weight(penalties);
            (edge.ends.map(|end| nodes.of[end as usize]), weight, weight)
        }));
        let mut first_turns = std::mem::take(&mut self.first_turns);
        first_turns.clear();
        first_turns.extend((0..).zip(&self.links).map(|(index, link)| edge_key(link.1, index)));
        first_turns.sort_unstable();
        self.later_turns.clear();
        self.tree.clear();
        let mut firsts = first_turns.iter().copied().peekable();
        while self.tree.len() + 1 < gains.len() {
            let later = self.later_turns.peek().map_or(u64::MAX, |later| later.0);
            let Some(turn) =
                firsts.next_if(|&first| first < later).or_else(|| Some(self.later_turns.pop()?.0))
            else {
                break;
            };
            let (index, due) = (turn as u32, self.links[turn as u32 as usize].2);
            if turn == edge_key(due, index) {
                self.take_turn(index, due);
            }
        }
        self.first_turns = first_turns;
        self.clusters[self.members[0].0 as usize].gain.amount
    }

    /// The edge's clusters, and its weight without what they are rising just now.
    #[inline]
    fn state_of(&self, index: u32) -> Option<([u32; 2], f64)> {
        let (ends, weight, _) = self.links[index as usize];
        let [a, b] = ends.map(|node| self.members[node as usize].0);
        (a != b).then(|| ([a, b], weight + self.rise_of(ends[0]) + self.rise_of(ends[1])))
    }

    fn put_off(&mut self, index: u32, due: f64) {
        self.links[index as usize].2 = due;
        self.later_turns.push(Reverse(edge_key(due, index)));
    }

    fn take_turn(&mut self, index: u32, now: f64) {
        let Some((pair, weight)) = self.state_of(index) else { return };
        let lasts = pair.map(|cluster| self.clusters[cluster as usize].gain.lasts_until());
        let [sooner, later] = [lasts[0].min(lasts[1]), lasts[0].max(lasts[1])];
        // The weight rises half as fast as the time for each end that is idle.
        let due = if sooner < now.min(weight) { 2.0 * weight - sooner } else { weight };
        if due <= now && due <= later {
            self.tree.push(index);
            return self.join(pair, due);
        }
        for (cluster, lasts) in pair.into_iter().zip(lasts) {
            self.clusters[cluster as usize].parked.extend((lasts < now).then_some(index));
        }
        if due > now && later >= now {
            self.put_off(index, due);
        } else {
            self.links[index as usize].2 = f64::NAN;
        }
    }

    fn join(&mut self, pair: [u32; 2], now: f64) {
        let mut parked = [Vec::new(), Vec::new()];
        for (cluster, parked) in pair.into_iter().zip(&mut parked) {
            let cluster = &mut self.clusters[cluster as usize];
            if cluster.gain.lasts_until() < now {
                cluster.rise += (now - cluster.gain.amount) / 2.0;
                cluster.gain.amount = now;
            }
            *parked = std::mem::take(&mut cluster.parked);
        }
        let [a, b] = pair.map(|cluster| cluster as usize);
        let [small, large] = if self.clusters[a].size < self.clusters[b].size { [a, b] } else { [b, a] };
        let Cluster { gain, rise, size, .. } = self.clusters[small];
        let (kept, mut node) = (&mut self.clusters[large], small);
        (kept.gain, kept.size) = (kept.gain.joined(gain, now), kept.size + size);
        for _ in 0..size {
            let (_, next, own) = self.members[node];
            (self.members[node], node) = ((large as u32, next, own + rise - kept.rise), next as usize);
        }
        (self.members[small].1, self.members[large].1) = (self.members[large].1, self.members[small].1);
        for index in parked.into_iter().flatten() {
            if let Some((_, weight)) = self.state_of(index) {
                self.put_off(index, weight.max(now));
            }
        }
    }
}
