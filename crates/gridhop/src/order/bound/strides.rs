//! How far penalties move in one step of the ascent.
//!
//! Each terminal has a stride of its own, about the cost of an edge there. A cluster that lies apart
//! also moves as one, by the width of the moat around it. Its terminals' own strides are far too short
//! to get it a second edge across that moat.

use super::tree::Nodes;
use crate::order::model::{Edge, NONE};
use crate::union_find::UnionFind;

#[derive(Clone, Copy)]
struct Cluster {
    moat: f64,
    /// The next larger one, which comes later in the list.
    parent: u32,
}

pub(in crate::order) struct Strides {
    /// For each terminal, its stride, the smallest cluster that it is in, and its side: a cluster's arrivals
    /// and its departures move separately.
    terminals: Vec<(f64, u32, u8)>,
    /// The last one holds everything, and has no moat.
    clusters: Vec<Cluster>,
    sums: Vec<[f64; 2]>,
}

impl Strides {
    /// The clusters are those that Kruskal's method goes through on its way to `tree`. O(n log n).
    pub fn new(nodes: &Nodes, mut tree: Vec<Edge>, sides: impl Iterator<Item = u8>) -> Self {
        tree.sort_unstable_by_key(|edge| edge.cost);
        let typical = tree.get(tree.len() * 6 / 10).map_or(0, |edge| edge.cost).max(1) as f64;
        // Every merge is a group, numbered after the nodes: the cost that made it, and the group that took it in.
        let mut groups = vec![(0.0, NONE); nodes.count];
        let (mut joined, mut group_of): (_, Vec<u32>) =
            (UnionFind::new(nodes.count), (0..nodes.count as u32).collect());
        let mut dearest = vec![0.0; nodes.count];
        for edge in tree {
            let [a, b] = edge.ends.map(|end| nodes.of[end as usize]);
            for node in [a, b] {
                groups[group_of[joined.find(node) as usize] as usize].1 = groups.len() as u32;
                dearest[node as usize] = edge.cost as f64;
            }
            joined.join(a, b);
            group_of[joined.find(a) as usize] = groups.len() as u32;
            groups.push((edge.cost as f64, NONE));
        }
        let cost_of = |group: u32| groups.get(group as usize).map_or(0.0, |group| group.0);
        let moat = |group: usize| cost_of(groups[group].1) - groups[group].0;
        let is_apart = |group: usize| group >= nodes.count && moat(group) > typical / 2.0;
        let count = (0..groups.len()).filter(|&group| is_apart(group)).count();
        let (mut clusters, mut next) = (vec![Cluster { moat: 0.0, parent: count as u32 }; count + 1], count);
        let mut cluster_of = vec![0; groups.len()];
        for group in (0..groups.len()).rev() {
            cluster_of[group] = cluster_of.get(groups[group].1 as usize).copied().unwrap_or(count as u32);
            if is_apart(group) {
                next -= 1;
                clusters[next] = Cluster {
                    moat: moat(group) / 2.0,
                    parent: std::mem::replace(&mut cluster_of[group], next as u32),
                };
            }
        }
        let stride = |node: usize| (dearest[node].min(moat(node) + 2.0 * typical) + typical) / 2.0;
        let terminals = sides
            .zip(&nodes.of)
            .map(|(side, &node)| (stride(node as usize), cluster_of[node as usize], side));
        Self { terminals: terminals.collect(), sums: vec![[0.0; 2]; count + 1], clusters }
    }

    /// Moves each penalty along its entry of `direction`, and along its clusters' sums of those. O(n).
    pub fn step(&mut self, size: f64, direction: &[f64], penalties: &mut [f64]) {
        self.sums.fill([0.0; 2]);
        for (&(_, cluster, side), along) in self.terminals.iter().zip(direction) {
            self.sums[cluster as usize][usize::from(side)] += along;
        }
        let inner = &self.clusters[..self.clusters.len() - 1];
        for (cluster, &Cluster { parent, .. }) in inner.iter().enumerate() {
            (0..2).for_each(|side| self.sums[parent as usize][side] += self.sums[cluster][side]);
        }
        self.sums[inner.len()] = [0.0; 2];
        for (cluster, &Cluster { moat, parent }) in inner.iter().enumerate().rev() {
            self.sums[cluster] = [0, 1].map(|side| {
                moat * self.sums[cluster][side].clamp(-2.0, 2.0) + self.sums[parent as usize][side]
            });
        }
        for (terminal, (&(stride, cluster, side), along)) in self.terminals.iter().zip(direction).enumerate()
        {
            penalties[terminal] += size * (stride * along + self.sums[cluster as usize][usize::from(side)]);
        }
    }
}
