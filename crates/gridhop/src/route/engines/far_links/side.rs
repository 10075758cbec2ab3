//! The waves from one end of the route, up to a radius.

use std::hint::black_box;
use std::ops::Range;

use super::cuts::Cuts;
use crate::geometry::Norm;
use crate::lanes::LANES;
use crate::route::index::Network;

pub(super) const NONE: u32 = u32::MAX;

/// The walks from the seed or from a port, at the end of one way there.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub at: [f64; 2],
    pub label: f64,
    /// Where it begins. For the seed, any port of the leaf whose cell it lies in.
    pub port: u32,
    /// The wave that walked to the other end of its teleport, or `NONE` for the seed.
    pub parent: u32,
}

/// That a wave has touched a leaf's cell.
#[derive(Clone, Copy)]
struct Signature {
    wave: u32,
    /// The one before it in its list, or `NONE`.
    earlier: u32,
}

/// The best route so far.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub length: f64,
    /// For each direction, the wave from which it walks to the other.
    pub waves: [u32; 2],
}

pub(super) struct Side {
    direction: usize,
    /// Between rounds, every teleport whose entrance lies within this length has been taken.
    pub radius: f64,
    pub waves: Vec<Wave>,
    signatures: Vec<Signature>,
    /// The last signature of each list. Leaves share the lists by their low bits, as any two waves make a route.
    latest: Vec<u32>,
    /// Leaves scanned, waves begun, and pairs of waves compared.
    pub steps: usize,
    /// About ten times the usual steps.
    allowance: usize,
    batch: Batch,
}

/// What one stage of a batch hands to the next.
#[derive(Default)]
struct Batch {
    stack: Vec<(u32, f64)>,
    /// Waves, each with a leaf that it scans, and those that have yet to sign in there.
    scans: Vec<(u32, u32)>,
    arrivals: Vec<(u32, u32)>,
    /// Ports that a wave has reached, with the wave and the length.
    hits: Vec<(u32, u32, f64)>,
    offspring: Vec<Wave>,
}

impl Side {
    pub fn new(network: &Network, direction: usize) -> Self {
        let lists = (16 * network.ports.len().isqrt()).min(network.forest.leaves.len()).next_power_of_two();
        Self {
            direction,
            radius: 0.0,
            waves: Vec::new(),
            signatures: Vec::new(),
            latest: vec![NONE; lists],
            steps: 0,
            allowance: 32 * network.ports.len().isqrt(),
            batch: Batch::default(),
        }
    }

    /// Starts afresh from a point in the cell of `leaf`.
    pub fn seed(&mut self, at: [f64; 2], leaf: usize) {
        self.waves.clear();
        self.signatures.clear();
        self.batch.arrivals.clear();
        self.batch.offspring.clear();
        self.latest.fill(NONE);
        (self.radius, self.steps) = (f64::NEG_INFINITY, 0);
        self.waves.push(Wave { at, label: 0.0, port: (leaf * LANES) as u32, parent: NONE });
        self.sign(0, leaf as u32);
    }

    #[inline(always)]
    fn list_of(&self, leaf: u32) -> usize {
        leaf as usize & (self.latest.len() - 1)
    }

    #[inline(always)]
    fn sign(&mut self, wave: u32, leaf: u32) {
        let list = self.list_of(leaf);
        let earlier = std::mem::replace(&mut self.latest[list], self.signatures.len() as u32);
        self.signatures.push(Signature { wave, earlier });
    }

    /// The waves in the list of a leaf, with their numbers.
    #[inline(always)]
    fn signed_at(&self, leaf: u32) -> impl Iterator<Item = (u32, &Wave)> {
        let signature = |number: u32| self.signatures.get(number as usize);
        std::iter::successors(signature(self.latest[self.list_of(leaf)]), move |later| {
            signature(later.earlier)
        })
        .map(|signature| (signature.wave, &self.waves[signature.wave as usize]))
    }

    /// Takes some waves, which are done up to the length `done`, on to the radius.
    #[inline(always)]
    pub fn advance(
        &mut self,
        norm: impl Norm,
        network: &Network,
        cuts: &Cuts,
        waves: Range<usize>,
        done: f64,
    ) {
        self.find_leaves(norm, cuts, waves, done);
        self.scan_leaves(norm, network, done);
        self.take_teleports(network);
    }

    #[inline(always)]
    fn find_leaves(&mut self, norm: impl Norm, cuts: &Cuts, waves: Range<usize>, done: f64) {
        let Batch { stack, scans, arrivals, .. } = &mut self.batch;
        black_box(
            self.waves[waves.clone()]
                .iter()
                .fold(0, |bits, wave| bits ^ cuts.fetch(wave.port as usize / LANES)),
        );
        for (number, wave) in (waves.start as u32..).zip(&self.waves[waves]) {
            if wave.label <= self.radius && scans.len() <= self.allowance {
                // This rounds as the lengths of ports do, so none is due before its leaf.
                let (own, length) = (wave.port as usize / LANES, |gap| wave.label + norm.along_axis(gap));
                scans.push((number, own as u32));
                cuts.around(
                    (own, &wave.at),
                    |gap| length(gap) <= self.radius,
                    stack,
                    |leaf, gap| {
                        scans.push((number, leaf as u32));
                        if length(gap) > done {
                            arrivals.push((number, leaf as u32));
                        }
                    },
                );
            }
        }
        self.steps += scans.len();
    }

    #[inline(always)]
    fn scan_leaves(&mut self, norm: impl Norm, network: &Network, done: f64) {
        let (Batch { scans, hits, .. }, leaves) = (&mut self.batch, &network.forest.leaves);
        // A loop without branches lets all these misses in the cache overlap.
        black_box(scans.iter().fold(0, |bits, &(_, leaf)| {
            let points = &leaves[leaf as usize];
            bits ^ (points.x[0] + points.x[LANES - 1] + points.y[0] + points.y[LANES - 1]).to_bits()
        }));
        for (number, leaf) in scans.drain(..) {
            let (wave, points) = (&self.waves[number as usize], &leaves[leaf as usize]);
            let (mut lengths, mut reached) = ([0.0; LANES], 0_u32);
            for (lane, length) in lengths.iter_mut().enumerate() {
                *length = wave.label + norm.length(points.x[lane] - wave.at[0], points.y[lane] - wave.at[1]);
                reached |= u32::from((done < *length) & (*length <= self.radius)) << lane;
            }
            // From its own port a wave could only go back.
            let is_at_home = (wave.port / LANES as u32 == leaf) & (wave.parent != NONE);
            reached &= !(u32::from(is_at_home) << (wave.port % LANES as u32));
            while reached != 0 {
                let lane = reached.trailing_zeros();
                reached &= reached - 1;
                hits.push((leaf * LANES as u32 + lane, number, lengths[lane as usize % LANES]));
            }
        }
    }

    #[inline(always)]
    fn take_teleports(&mut self, network: &Network) {
        let Batch { hits, offspring, .. } = &mut self.batch;
        black_box(hits.iter().fold(0, |bits, hit| bits ^ network.ports[hit.0 as usize].teleport()));
        for (entrance, parent, length) in hits.drain(..) {
            if let Some((port, jump)) = network.ports[entrance as usize].jump(self.direction) {
                offspring.push(Wave { at: [0.0; 2], label: length + jump, port, parent });
            }
        }
        for wave in offspring {
            wave.at = network.forest.point(wave.port as usize);
        }
    }

    /// Must follow [`advance`](Self::advance). Appends the new waves, and signs all in at the leaves that they have
    /// just touched. A new wave is dropped if one at its leaf is as good, or short loops would go on for ever.
    #[inline(always)]
    pub fn meet(&mut self, norm: impl Norm, other: &Self, best: &mut Meeting) {
        while let Some((number, leaf)) = self.batch.arrivals.pop().filter(|_| !self.has_given_up()) {
            self.arrive(norm, number, leaf, other, best);
        }
        while let Some(wave) = self.batch.offspring.pop().filter(|_| !self.has_given_up()) {
            let (leaf, mut rivals) = (wave.port / LANES as u32, 1);
            let is_beaten = self.signed_at(leaf).any(|(_, rival)| {
                rivals += 1;
                rival.label + norm.between(rival.at, wave.at) <= wave.label
            });
            self.steps += rivals;
            if !is_beaten {
                self.waves.push(wave);
                self.arrive(norm, self.waves.len() as u32 - 1, leaf, other, best);
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, norm: impl Norm, number: u32, leaf: u32, other: &Self, best: &mut Meeting) {
        self.sign(number, leaf);
        for (their_number, theirs) in other.signed_at(leaf) {
            let own = &self.waves[number as usize];
            let length = own.label + norm.between(own.at, theirs.at) + theirs.label;
            if length < best.length {
                best.length = length;
                (best.waves[self.direction], best.waves[other.direction]) = (number, their_number);
            }
            self.steps += 1;
        }
    }

    /// From then on it leaves work undone.
    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.steps > self.allowance
    }
}
