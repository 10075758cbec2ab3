//! Lin–Kernighan chains whose links are whole k-opt moves.
//!
//! A chain cuts an edge, and then in turn adds a candidate edge and cuts one at its far end, while
//! the gain so far stays positive. The tour is changed only when a chain closes with a gain: since no
//! added edge is ever cut, the old tour answers every question, and only a would-be result is
//! tested for being one cycle.

use std::collections::VecDeque;

use super::advice::WIDTH;
use super::weights::Weights;
use crate::order::model::Lengths;
use crate::order::ring::{FIXED, Ring};

/// The most edges that one chain cuts.
const LONGEST: usize = 32;

/// A list shorter than [`WIDTH`] ends in an edge that no gain can pay for.
#[derive(Clone, Copy)]
pub(super) struct Candidates {
    /// Cheapest first.
    pub costs: [i64; WIDTH],
    pub nodes: [u32; WIDTH],
}

pub(super) struct Optimiser<'a, C: Lengths> {
    pub ring: Ring,
    pub candidates: Vec<Candidates>,
    pub weights: Weights<'a, C>,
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
    /// The best way to go on: its gain before closing, and its stubs.
    best_gain: i64,
    best_stubs: Vec<u32>,
    cut_costs: Vec<(usize, i64)>,
    pub work: u64,
}

impl<'a, C: Lengths> Optimiser<'a, C> {
    pub fn new(ring: Ring, candidates: Vec<Candidates>, weights: Weights<'a, C>, link_depth: usize) -> Self {
        let is_waiting = vec![false; candidates.len()];
        let (waiting, stubs, best_stubs, cut_costs) = Default::default();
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
            best_gain: 0,
            best_stubs,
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
        self.stubs.clear();
        self.stubs.push(stub ^ 1);
        let mut gain = self.mark_cut(stub);
        let closed = loop {
            self.best_gain = i64::MIN;
            let closed =
                self.extend(self.ring.node_of(self.stubs[self.stubs.len() - 1]), gain, self.link_depth);
            if closed.is_some()
                || self.best_gain == i64::MIN
                || self.stubs.len() / 2 + 2 * self.link_depth >= LONGEST - 2
            {
                break closed;
            }
            for place in (self.stubs.len() + 1..self.best_stubs.len()).step_by(2) {
                self.mark_cut(self.best_stubs[place]);
            }
            std::mem::swap(&mut self.stubs, &mut self.best_stubs);
            gain = self.best_gain;
        };
        self.cut_costs.drain(..).for_each(|(edge, cost)| self.ring.costs[edge] = cost);
        let gain = closed?;
        let mut stubs = std::mem::take(&mut self.stubs);
        stubs.push(self.closing_stub);
        self.exchange(&stubs);
        self.stubs = stubs;
        Some(gain)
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
                let closed = gain - self.weights.between(next, self.first_node);
                if closed > 0 && self.closes() {
                    return Some(closed);
                }
                if self.candidates[next as usize].costs[0] < gain {
                    if depth > 1 {
                        self.ring.costs[stub as usize / 2] = FIXED;
                        let closed = self.extend(next, gain, depth - 1);
                        self.ring.costs[stub as usize / 2] = cut_cost;
                        if closed.is_some() {
                            return closed;
                        }
                    } else if gain > self.best_gain && self.closes() {
                        self.best_gain = gain;
                        self.best_stubs.clone_from(&self.stubs);
                    }
                }
                self.stubs.truncate(self.stubs.len() - 2);
            }
        }
        None
    }
}
