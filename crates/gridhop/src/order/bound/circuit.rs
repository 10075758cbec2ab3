//! Potentials in a network of resistors, by approximate elimination (Kyng and Sachdeva, 2016).
//!
//! Eliminating a node would join all its neighbours to each other. A random tree among them that conducts as
//! much on average keeps the network sparse. The result is exact on paths and cycles, and elsewhere right
//! within a small factor at every scale, which is enough to steer by.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

/// A node, as it was when its turn came.
struct Pivot {
    node: u32,
    /// Where its `shares` end.
    end: u32,
    resistance: f64,
}

pub(super) struct Circuit {
    pivots: Vec<Pivot>,
    /// The neighbours that a pivot had left, each with its share of the pivot's conductance.
    shares: Vec<(u32, f64)>,
}

impl Circuit {
    /// `wires` have two ends and a conductance above 0. The last of the `nodes` is the ground. About O(m log n).
    pub fn new(nodes: usize, wires: impl Iterator<Item = ([u32; 2], f64)>) -> Self {
        let ground = nodes as u32 - 1;
        let (mut lists, mut degrees) = (vec![Vec::new(); nodes], vec![0_u32; nodes]);
        let connect = |lists: &mut [Vec<(u32, f64)>], degrees: &mut [u32], [a, b]: [u32; 2], conductance| {
            for (from, to) in [(a, b), (b, a)].into_iter().filter(|&(from, to)| from != ground && from != to)
            {
                lists[from as usize].push((to, conductance));
                degrees[from as usize] += 1;
            }
        };
        wires.for_each(|(ends, conductance)| connect(&mut lists, &mut degrees, ends, conductance));
        let mut queue: BinaryHeap<_> =
            (0..ground).map(|node| Reverse((degrees[node as usize], node))).collect();
        let (mut is_gone, mut random) = (vec![false; nodes], crate::random::seeded(0));
        let (mut pivots, mut shares, mut sums) = (Vec::with_capacity(nodes), Vec::new(), Vec::new());
        while let Some(Reverse((degree, node))) = queue.pop() {
            if degrees[node as usize] > degree {
                queue.push(Reverse((degrees[node as usize], node)));
                continue;
            }
            is_gone[node as usize] = true;
            let mut star = std::mem::take(&mut lists[node as usize]);
            star.retain(|&(other, _)| !is_gone[other as usize]);
            for &(other, _) in star.iter().filter(|&&(other, _)| other != ground) {
                degrees[other as usize] -= 1;
            }
            star.sort_unstable_by_key(|&(other, _)| other);
            star.dedup_by(|twin, kept| {
                kept.1 += if twin.0 == kept.0 { twin.1 } else { 0.0 };
                twin.0 == kept.0
            });
            star.sort_by(|a, b| a.1.total_cmp(&b.1));
            sums.clear();
            sums.extend(star.iter().scan(0.0, |sum, &(_, conductance)| {
                *sum += conductance;
                Some(*sum)
            }));
            let total = sums.last().copied().unwrap_or(f64::INFINITY);
            shares.extend(star.iter().map(|&(other, conductance)| (other, conductance / total)));
            pivots.push(Pivot { node, end: shares.len() as u32, resistance: 1.0 / total });
            // Each neighbour is joined to one that conducts more, chosen in proportion to that.
            for (place, &(other, conductance)) in star.iter().enumerate().take(star.len().saturating_sub(1)) {
                let drawn = sums[place] + random.random::<f64>() * (total - sums[place]);
                let partner =
                    star[sums.partition_point(|&sum| sum <= drawn).clamp(place + 1, star.len() - 1)];
                let conductance = conductance * ((total - sums[place]) / total);
                connect(&mut lists, &mut degrees, [other, partner.0], conductance);
            }
        }
        Self { pivots, shares }
    }

    /// Turns the current that enters at each node into its potential. A part that has no wire to the ground
    /// is grounded at one of its nodes. O(size).
    pub fn solve(&self, values: &mut [f64]) {
        let mut start = 0;
        for pivot in &self.pivots {
            let current = values[pivot.node as usize];
            for &(other, share) in &self.shares[start..pivot.end as usize] {
                values[other as usize] += share * current;
            }
            start = pivot.end as usize;
        }
        *values.last_mut().expect("there is a ground") = 0.0;
        for (turn, pivot) in self.pivots.iter().enumerate().rev() {
            let start = turn.checked_sub(1).map_or(0, |before| self.pivots[before].end as usize);
            let shares = self.shares[start..pivot.end as usize].iter();
            let around: f64 = shares.map(|&(other, share)| share * values[other as usize]).sum();
            values[pivot.node as usize] = values[pivot.node as usize] * pivot.resistance + around;
        }
    }

    pub fn size(&self) -> usize {
        self.pivots.len() + self.shares.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The current that `potentials` draw at each node.
    fn currents(wires: &[([u32; 2], f64)], potentials: &[f64]) -> Vec<f64> {
        let mut currents = vec![0.0; potentials.len()];
        for &(ends, conductance) in wires {
            let [a, b] = ends.map(|end| end as usize);
            let current = conductance * (potentials[a] - potentials[b]);
            (currents[a], currents[b]) = (currents[a] + current, currents[b] - current);
        }
        currents
    }

    #[test]
    fn a_cycle_is_solved_exactly() {
        let random = &mut crate::random::seeded(1);
        let wires: Vec<_> =
            (0..50).map(|node| ([node, (node + 1) % 50], random.random_range(0.01..100.0))).collect();
        let expected: Vec<_> = (0..49).map(|_| random.random()).chain([0.0]).collect();
        let mut found = currents(&wires, &expected);
        Circuit::new(50, wires.into_iter()).solve(&mut found);
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9));
    }

    #[test]
    fn a_grid_is_solved_within_a_small_factor_at_every_scale() {
        let inner = (0..1600).flat_map(|node| {
            [(node % 40 < 39).then_some([node, node + 1]), (node < 1560).then_some([node, node + 40])]
        });
        let wires: Vec<_> = inner.flatten().map(|ends| (ends, 1.0)).collect();
        let circuit = Circuit::new(1600, wires.iter().copied());
        for waves in [0.08, 0.5, 3.0] {
            let expected: Vec<_> = (0..1600).map(|node| (f64::from(node % 40) * waves).cos()).collect();
            let currents = currents(&wires, &expected);
            let mut found = currents.clone();
            circuit.solve(&mut found);
            let power =
                |potentials: &[f64]| potentials.iter().zip(&currents).map(|(a, b)| a * b).sum::<f64>();
            assert!((0.5..3.0).contains(&(power(&found) / power(&expected))), "{waves}");
        }
    }
}
