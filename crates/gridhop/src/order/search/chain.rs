//! Lin–Kernighan chains whose links are whole k-opt moves.
//!
//! A chain cuts an edge, and then in turn adds a candidate edge and cuts one at its far end, while
//! the gain so far stays positive. The tour is changed only when a chain closes with a gain: since no
//! added edge is ever cut, the old tour answers every question, and only a would-be result is
//! tested for being one cycle.

use std::collections::VecDeque;

use super::advice::{USUAL_WIDTH, WIDTH};
use super::graph::{Candidates, Graph};
use super::weights::Weights;
use crate::order::model::Lengths;
use crate::order::ring::{FIXED, Ring};

/// The most edges that one chain cuts.
const LONGEST: usize = 32;

/// The most that one link cuts.
const DEEPEST: usize = 3;

pub(super) struct Optimiser<'a, C: Lengths> {
    pub ring: Ring,
    pub candidates: &'a [Candidates],
    pub weights: &'a Weights<'a, C>,
    /// The cuts in each link of a chain, which are searched exhaustively.
    link_depth: usize,
    /// The nodes near which something has changed.
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
    /// Each node's neighbours before the current kick. No chain starts by cutting such an edge: that
    /// was tried before, and most often fails again.
    familiar: Vec<[u32; 2]>,
    touched: Vec<u32>,
    /// The chain's stubs, without the first node's, which closes it.
    stubs: Vec<u32>,
    closing_stub: u32,
    first_node: u32,
    /// The first node's candidates, and what the dearest usual one costs. Other edges seldom close for less.
    near_first: [u32; WIDTH],
    reach: i64,
    /// Whether chains pass over those other edges, which is quicker and misses a few gains.
    pub is_hasty: bool,
    /// The ways to go on: the gain before closing, and the first stub of each of the last cuts.
    links: Vec<(i64, [u32; DEEPEST])>,
    cut_costs: Vec<(usize, i64)>,
    pub work: u64,
}

impl<'a, C: Lengths> Optimiser<'a, C> {
    pub fn new(ring: Ring, Graph { weights, candidates }: &'a Graph<'a, C>, link_depth: usize) -> Self {
        let is_waiting = vec![false; candidates.len()];
        let (waiting, stubs, links, cut_costs) = Default::default();
        Self {
            ring,
            candidates,
            weights,
            link_depth,
            waiting,
            familiar: vec![[u32::MAX; 2]; is_waiting.len()],
            touched: Vec::new(),
            is_waiting,
            stubs,
            closing_stub: 0,
            first_node: 0,
            near_first: [0; WIDTH],
            reach: i64::MIN,
            is_hasty: false,
            links,
            cut_costs,
            work: 0,
        }
    }

    pub fn wake(&mut self, node: u32) {
        if !std::mem::replace(&mut self.is_waiting[node as usize], true) {
            self.waiting.push_back(node);
            self.touched.push(node);
        }
    }

    /// Tries chains from the next waiting node, and returns the gain; `None` if no node waits.
    pub fn improve_next(&mut self) -> Option<i64> {
        let node = self.waiting.pop_front()?;
        self.is_waiting[node as usize] = false;
        Some(self.ring.stubs(node).into_iter().find_map(|stub| self.improve_from(node, stub)).unwrap_or(0))
    }

    /// Makes the present tour the one to come back to.
    pub fn keep(&mut self) {
        self.ring.commit();
        for node in self.touched.drain(..) {
            self.familiar[node as usize] = self.ring.stubs(node).map(|stub| self.ring.node_of(stub ^ 1));
        }
    }

    pub fn take_back(&mut self) {
        self.ring.undo();
        self.touched.clear();
    }

    pub fn clear_waiting(&mut self) {
        self.waiting.drain(..).for_each(|node| self.is_waiting[node as usize] = false);
    }

    /// Makes an exchange, and wakes the nodes that it touches.
    pub fn exchange(&mut self, stubs: &[u32]) {
        stubs.iter().for_each(|&stub| self.wake(self.ring.node_of(stub)));
        self.work += 20 + self.ring.exchange(stubs, |a, b| self.weights.between(a, b)) as u64 / 4;
    }

    /// While a chain is being built, its cuts are marked as fixed, so that none is cut twice.
    fn mark_cut(&mut self, stub: u32) -> i64 {
        let edge = stub as usize / 2;
        let cost = std::mem::replace(&mut self.ring.costs[edge], FIXED);
        self.cut_costs.push((edge, cost));
        cost
    }

    fn improve_from(&mut self, node: u32, stub: u32) -> Option<i64> {
        if self.ring.costs[stub as usize / 2] == FIXED
            || self.familiar[node as usize].contains(&self.ring.node_of(stub ^ 1))
        {
            return None;
        }
        (self.first_node, self.closing_stub) = (node, stub);
        if self.is_hasty {
            let Candidates { costs, nodes } = self.candidates[node as usize];
            self.near_first = nodes;
            self.reach =
                costs.into_iter().take(USUAL_WIDTH).rfind(|&cost| cost < i64::MAX).unwrap_or(i64::MIN);
        }
        self.stubs.clear();
        self.stubs.push(stub ^ 1);
        let mut gain = self.mark_cut(stub);
        let closed = loop {
            self.links.clear();
            let closed =
                self.extend(self.ring.node_of(self.stubs[self.stubs.len() - 1]), gain, self.link_depth);
            if closed.is_some() || self.stubs.len() / 2 + 2 * self.link_depth >= LONGEST - 2 {
                break closed;
            }
            let Some(more) = self.add_best_link() else { break None };
            gain = more;
        };
        self.cut_costs.drain(..).for_each(|(edge, cost)| self.ring.costs[edge] = cost);
        let gain = closed?;
        let mut stubs = std::mem::take(&mut self.stubs);
        stubs.push(self.closing_stub);
        self.exchange(&stubs);
        self.stubs = stubs;
        Some(gain)
    }

    /// Goes on by the link with the greatest gain of those that could be closed, and returns that gain.
    fn add_best_link(&mut self) -> Option<i64> {
        let len = self.stubs.len();
        loop {
            let best = (0..self.links.len()).max_by_key(|&link| self.links[link].0)?;
            let (gain, cuts) = self.links.swap_remove(best);
            let cuts = &cuts[DEEPEST - self.link_depth..];
            cuts.iter().for_each(|&stub| self.stubs.extend([stub, stub ^ 1]));
            if self.closes() {
                cuts.iter().for_each(|&stub| _ = self.mark_cut(stub));
                return Some(gain);
            }
            self.stubs.truncate(len);
        }
    }

    #[inline(always)]
    fn closes(&mut self) -> bool {
        self.work += 3;
        match self.stubs.len() {
            ..16 => Ring::stays_whole_small::<8>(&self.stubs, self.closing_stub),
            16..32 => Ring::stays_whole_small::<16>(&self.stubs, self.closing_stub),
            _ => Ring::stays_whole_small::<LONGEST>(&self.stubs, self.closing_stub),
        }
    }

    /// Tries every way to make up to `depth` more cuts from `from`. On success `stubs` holds the exchange.
    fn extend(&mut self, from: u32, gain: i64, depth: usize) -> Option<i64> {
        for rank in 0..WIDTH {
            let (cost, to) =
                (self.candidates[from as usize].costs[rank], self.candidates[from as usize].nodes[rank]);
            if cost >= gain {
                break;
            }
            let stubs = self.ring.stubs(to);
            let beyond = stubs.map(|stub| self.ring.node_of(stub ^ 1));
            if beyond[0] == from || beyond[1] == from {
                continue;
            }
            self.work += 2;
            for (stub, next) in stubs.into_iter().zip(beyond) {
                let cut_cost = self.ring.costs[stub as usize / 2];
                if cut_cost == FIXED {
                    continue;
                }
                let gain = gain - cost + cut_cost;
                self.stubs.extend([stub, stub ^ 1]);
                if (gain > self.reach) | self.near_first.iter().fold(false, |is, &near| is | (near == next)) {
                    let closed = gain - self.weights.between(next, self.first_node);
                    if closed > 0 && self.closes() {
                        return Some(closed);
                    }
                }
                if self.candidates[next as usize].costs[0] < gain {
                    if depth > 1 {
                        self.ring.costs[stub as usize / 2] = FIXED;
                        let closed = self.extend(next, gain, depth - 1);
                        self.ring.costs[stub as usize / 2] = cut_cost;
                        if closed.is_some() {
                            return closed;
                        }
                    } else {
                        let cut = |back: usize| self.stubs[self.stubs.len().saturating_sub(2 * back)];
                        self.links.push((gain, [cut(3), cut(2), stub]));
                    }
                }
                self.stubs.truncate(self.stubs.len() - 2);
            }
        }
        None
    }
}
