//! Puts dominoes together into violated cuts.
//!
//! A cut is some *items*: an odd number of dominoes, and its odd edges, such that those edges and the ones
//! within the dominoes cancel down to a border. It is violated if their weights add up to less than 1, where
//! an edge weighs its value. In a planar graph the lightest is a shortest odd cycle of the dual (Letchford,
//! 2000). Here, for any graph, items are vectors modulo 2 and modulo borders. The lightest that are independent
//! make a basis, as in Kruskal's method, and each other item closes one circuit with those.

use rand::RngExt;

use super::borders::for_each_rare_bit;
use super::cut::{Cut, LEAST_VIOLATION, MOST_DOMINOES};
use super::dominoes::Dominoes;
use super::forest::{Forest, add};
use super::set::Set;
use super::support::Support;
use crate::order::clock::Clock;
use crate::order::lp::Lists;
use crate::random::Random;

/// In choosing a basis, each entry that an item would add to a row counts as this much weight.
const WEIGHT_OF_SIZE: f64 = 0.02;

/// The edges are the first items, and the dominoes follow.
struct Items<'a> {
    graph: &'a Support,
    forest: &'a Forest,
    dominoes: Dominoes<'a>,
    steps: Lists<u32>,
    weights: Vec<f64>,
    sizes: Vec<u32>,
}

struct Circuit {
    score: f64,
    items: Vec<u32>,
}

/// Up to `most` violated cuts. `graph` should be [shrunk](Support::shrunk).
pub(super) fn find(
    graph: &Support,
    effort: usize,
    most: usize,
    random: &mut Random,
    clock: &mut Clock,
) -> Vec<Cut> {
    let forest = Forest::new(graph);
    let mut signatures: Vec<u64> = graph.edges.iter().map(|_| random.random()).collect();
    forest.complete(graph, &mut signatures, 1);
    let mut dominoes = Dominoes::new(graph, &signatures);
    for _ in 0..3 * effort {
        dominoes.merge(random.random_range(0.05..1.0), random);
        clock.spend(std::mem::take(&mut dominoes.work));
    }
    let edges = graph.edges.iter().map(|&(_, value)| (value, 1));
    let (weights, sizes) =
        edges.chain(dominoes.found.iter().map(|domino| (domino.weight, domino.size))).unzip();
    let items = Items { graph, forest: &forest, dominoes, steps: graph.steps(), weights, sizes };
    let mut circuits = Vec::new();
    for _ in 0..effort {
        items.close_circuits(&mut circuits, random, clock);
    }
    circuits.sort_by(|a, b| b.score.total_cmp(&a.score));
    circuits.dedup_by(|a, b| a.items == b.items);
    // Circuits that share most of their items are one flaw of the solution in many guises.
    let mut is_used = vec![false; items.weights.len()];
    let is_new = |circuit: &&Circuit| {
        let used = circuit.items.iter().filter(|&&item| is_used[item as usize]).count();
        let is_new = 5 * used < 3 * circuit.items.len();
        circuit.items.iter().for_each(|&item| is_used[item as usize] |= is_new);
        is_new
    };
    let cuts: Vec<_> =
        circuits.iter().filter(is_new).take(most).filter_map(|circuit| items.cut(circuit)).collect();
    clock.spend((cuts.len() * (300 + graph.edges.len() / 3) + 20 * circuits.len()) as u64);
    cuts
}

impl Items<'_> {
    #[inline(always)]
    fn for_each_edge(&self, item: usize, mut visit: impl FnMut(usize)) {
        match item.checked_sub(self.graph.edges.len()) {
            Some(domino) => self
                .dominoes
                .edges_within(&self.dominoes.found[domino])
                .iter()
                .for_each(|&edge| visit(edge as usize)),
            None => visit(item),
        }
    }

    /// One elimination, with the weights blurred. O(edges × chords + items × chords / 64), if circuits are short.
    fn close_circuits(&self, circuits: &mut Vec<Circuit>, random: &mut Random, clock: &mut Clock) {
        let heaviest = 1.0 - LEAST_VIOLATION;
        let (edges, words) = (self.graph.edges.len(), self.forest.chords.len() / 64 + 1);
        // Each edge in terms of the basis.
        let mut vectors = vec![0; edges * words];
        for (place, &edge) in self.forest.chords.iter().enumerate() {
            vectors[edge * words + place / 64] = 1 << (place % 64);
        }
        self.forest.complete(self.graph, &mut vectors, words);
        let noise = random.random_range(0.01..0.3);
        let mut order: Vec<_> = (0..self.weights.len())
            .filter(|&item| self.weights[item] < heaviest)
            .map(|item| {
                let key = self.weights[item]
                    + WEIGHT_OF_SIZE * f64::from(self.sizes[item])
                    + noise * random.random::<f64>();
                u64::from((key as f32).to_bits()) << 32 | item as u64
            })
            .collect();
        order.sort_unstable();
        // The places of the basis that items have taken, and those of them that dominoes have.
        let (mut taken, mut by_domino, mut basis) =
            (vec![0_u64; words], vec![0_u64; words], vec![0; 64 * words]);
        let (mut vector, mut members) = (vec![0; words], Vec::new());
        for item in order.into_iter().map(|key| key as u32 as usize) {
            vector.fill(0);
            self.for_each_edge(item, |edge| add(&mut vector, &vectors[edge * words..][..words]));
            if let Some(word) = (0..words).find(|&word| vector[word] & !taken[word] != 0) {
                let place = (vector[word] & !taken[word]).trailing_zeros() as usize;
                let bit = 1 << place;
                (taken[word], basis[64 * word + place]) = (taken[word] | bit, item as u32);
                by_domino[word] |= if item < edges { 0 } else { bit };
                vector[word] ^= bit;
                if vector.iter().any(|&word| word != 0) {
                    let holders = vectors.chunks_exact_mut(words).filter(|other| other[word] & bit != 0);
                    holders.for_each(|other| add(other, &vector));
                    if !clock.spend(edges as u64 / 10) {
                        return;
                    }
                }
                continue;
            }
            let parity = vector.iter().zip(&by_domino).fold(0, |sum, (word, mask)| sum ^ (word & mask));
            if (parity.count_ones() % 2 == 1) == (item >= edges) {
                continue;
            }
            members.clear();
            members.push(item as u32);
            for_each_rare_bit(&vector, |place| members.push(basis[place]));
            let weight: f64 = members.iter().map(|&item| self.weights[item as usize]).sum();
            if weight < heaviest
                && members.iter().filter(|&&item| item as usize >= edges).count() <= MOST_DOMINOES
            {
                let size: u32 = members.iter().map(|&item| self.sizes[item as usize]).sum();
                members.sort_unstable();
                circuits.push(Circuit {
                    score: (heaviest - weight) / f64::from(size).sqrt(),
                    items: members.clone(),
                });
            }
        }
        clock.spend((self.weights.len() * (10 + words / 2)) as u64);
    }

    fn cut(&self, circuit: &Circuit) -> Option<Cut> {
        let (graph, mut sets) = (self.graph, vec![Set::default()]);
        let (mut is_crossed, mut is_inside) =
            (vec![false; graph.edges.len()], vec![false; self.steps.count()]);
        for item in circuit.items.iter().map(|&item| item as usize) {
            self.for_each_edge(item, |edge| is_crossed[edge] ^= true);
            if let Some(domino) = item.checked_sub(graph.edges.len()) {
                sets.extend(self.dominoes.found[domino].clusters.map(|cluster| {
                    let mut steps = Vec::new();
                    self.dominoes.for_each_node(cluster, |node| steps.extend(&self.steps[node as usize]));
                    Set::from_steps(steps)
                }));
            }
        }
        for &[node, parent, edge] in &self.forest.links {
            is_inside[node] = is_inside[parent] != is_crossed[edge];
        }
        sets[0] = graph.set_around(|node| is_inside[node as usize]);
        Cut::new(sets, graph.terminals())
    }
}
