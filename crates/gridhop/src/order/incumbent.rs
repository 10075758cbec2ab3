//! The best tour and the best bound so far, which all threads share.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::model::{Instance, Lengths};
use super::ring::{Patch, Ring, differences};

/// Another good tour, as each terminal's two neighbours.
type Donor = Arc<[[u32; 2]]>;

pub(super) struct Incumbent<'a, C> {
    instance: &'a Instance<'a, C>,
    ring: Mutex<Ring>,
    donors: Mutex<Vec<Donor>>,
    cost: AtomicI64,
    bound: AtomicI64,
    /// Set by a proof, a limit, the caller, or a tour that calls for a finer scale.
    pub stop: AtomicBool,
}

impl<'a, C: Lengths> Incumbent<'a, C> {
    /// `tour` must have a [cost](Instance::cost_of).
    pub fn new(instance: &'a Instance<'a, C>, tour: Vec<u32>) -> Self {
        let cost = instance.cost_of(&tour).expect("the first tour has a cost");
        let mates = &instance.terminals.mates;
        let best = Self {
            instance,
            ring: Mutex::new(Ring::new(tour, |a, b| (mates[a as usize] != b).then(|| instance.cost(a, b)))),
            donors: Mutex::default(),
            cost: AtomicI64::new(cost),
            bound: AtomicI64::new(0),
            stop: AtomicBool::new(false),
        };
        best.stop_if_done();
        best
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
        self.bound.load(Relaxed)
    }

    pub fn raise_bound(&self, bound: i64) {
        self.bound.fetch_max(bound, Relaxed);
        self.stop_if_done();
    }

    fn stop_if_done(&self) {
        let (scale, cost) = (&self.instance.scale, self.cost());
        self.stop.fetch_or(self.bound() >= cost - scale.room || scale.is_outgrown_by(cost), Relaxed);
    }

    /// Makes those of the changes that still fit the tour and shorten it.
    pub fn improve(&self, patches: Vec<Patch>) {
        let mut ring = self.ring();
        let gain = ring.take_best(patches, |a, b| self.instance.cost(a, b));
        self.cost.fetch_sub(gain, Relaxed);
        debug_assert_eq!(Some(self.cost()), self.instance.cost_of(ring.order()));
        self.stop_if_done();
    }

    /// Afterwards the best tour costs no more than `tour`, and may have taken parts of it even if it did before.
    pub fn offer(&self, tour: &[u32]) {
        if self.instance.cost_of(tour).is_some() {
            let mut ring = self.ring();
            let patches = differences(ring.order(), tour, |terminal| terminal);
            self.cost.fetch_sub(ring.take_best(patches, |a, b| self.instance.cost(a, b)), Relaxed);
        }
        self.stop_if_done();
    }
}
