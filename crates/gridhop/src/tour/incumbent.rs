//! The best tour and the best bound so far, which all threads share.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::instance::{FORBIDDEN, Instance};
use super::search::{Patch, Ring, differences};

/// Another good tour, as each terminal's two neighbours.
type Donor = Arc<[[u32; 2]]>;

pub(super) struct Incumbent<'a> {
    instance: &'a Instance<'a>,
    ring: Mutex<Ring>,
    donors: Mutex<Vec<Donor>>,
    cost: AtomicI64,
    bound: AtomicI64,
    /// Set by a proof, a limit or the caller.
    pub stop: AtomicBool,
}

impl<'a> Incumbent<'a> {
    pub fn new(instance: &'a Instance<'a>, tour: Vec<u32>) -> Self {
        let cost = instance.edges_of(&tour).map(|edge| edge.cost).sum();
        let ring = Ring::new(tour, |a, b| (instance.mates[a as usize] != b).then(|| instance.cost(a, b)));
        Self {
            instance,
            ring: Mutex::new(ring),
            donors: Mutex::default(),
            cost: AtomicI64::new(cost),
            bound: AtomicI64::new(0),
            stop: AtomicBool::new(cost == 0),
        }
    }

    pub fn ring(&self) -> MutexGuard<'_, Ring> {
        self.ring.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a tour for the local search to borrow from. Only the latest few are kept.
    pub fn add_donor(&self, tour: &[u32]) {
        const KEPT: usize = 32;
        let mut neighbours = vec![[0; 2]; tour.len()];
        for (&a, &b) in tour.iter().zip(tour.iter().cycle().skip(1)) {
            (neighbours[a as usize][1], neighbours[b as usize][0]) = (b, a);
        }
        let mut donors = self.donors.lock().unwrap_or_else(PoisonError::into_inner);
        donors.insert(0, neighbours.into());
        donors.truncate(KEPT);
    }

    pub fn donors(&self) -> Vec<Donor> {
        self.donors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cost(&self) -> i64 {
        self.cost.load(Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.bound.load(Relaxed).min(self.cost())
    }

    /// A part of the search whose bound reaches this holds no tour worth finding.
    pub fn cutoff(&self) -> i64 {
        self.instance.proving_bound(self.cost())
    }

    pub fn raise_bound(&self, bound: i64) {
        self.bound.fetch_max(bound, Relaxed);
        self.stop.fetch_or(self.bound() >= self.cutoff(), Relaxed);
    }

    /// Makes those of the changes that still fit the tour and shorten it.
    pub fn improve(&self, patches: Vec<Patch>) {
        let mut ring = self.ring();
        let gain = ring.take_best(patches, |a, b| self.instance.cost(a, b));
        self.cost.fetch_sub(gain, Relaxed);
        debug_assert_eq!(
            self.cost(),
            self.instance.edges_of(ring.order()).map(|edge| edge.cost).sum::<i64>()
        );
        self.raise_bound(0);
    }

    /// Afterwards the best tour costs no more than `tour`, and may have taken parts of it even if it did before.
    pub fn offer(&self, tour: &[u32]) {
        if self.instance.edges_of(tour).all(|edge| edge.cost < FORBIDDEN) {
            let mut ring = self.ring();
            let patches = differences(ring.order(), tour, |terminal| terminal);
            self.cost.fetch_sub(ring.take_best(patches, |a, b| self.instance.cost(a, b)), Relaxed);
        }
        self.raise_bound(0);
    }
}
