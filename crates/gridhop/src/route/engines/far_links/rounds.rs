//! Which side grows by how much, and when the search ends.

use multiversion::multiversion;

use super::cuts::Cuts;
use super::side::{Meeting, NONE, Side};
use crate::geometry::{Norm, with_norm};
use crate::lanes::{greater, lesser};
use crate::route::index::{BACKWARD, FORWARD, Index, Network, Trail, WALK};

/// So many waves keep the memory busy, and their leaves still fit in the nearest cache.
const BATCH: usize = 64;

/// The reusable state of one thread's queries. It serves a network with one tree and no junctions.
pub(super) struct RoundSearch {
    sides: [Side; 2],
    best: Meeting,
}

impl RoundSearch {
    pub fn new(network: &Network) -> Self {
        Self {
            sides: [FORWARD, BACKWARD].map(|direction| Side::new(network, direction)),
            best: Meeting { length: f64::INFINITY, waves: [0; 2] },
        }
    }

    /// The length of the shortest route, unless the search gives up. Each of the `ends` comes with its leaf.
    /// A round adds `stride` to one radius.
    pub fn run(
        &mut self,
        index: &Index,
        cuts: &Cuts,
        stride: f64,
        ends: [([f64; 2], usize); 2],
    ) -> Option<f64> {
        for (side, (at, leaf)) in self.sides.iter_mut().zip(ends) {
            side.seed(at, leaf);
        }
        with_norm!(index.world.norm(), norm => {
            self.best = Meeting { length: norm.between(ends[0].0, ends[1].0), waves: [0; 2] };
            grow(norm, self, index.network, cuts, stride)
        })
    }

    /// In steps of the search from both ends.
    pub fn work(&self) -> usize {
        self.sides.iter().map(|side| side.steps).sum::<usize>().div_ceil(4)
    }

    /// Writes the route that was found into `trail`.
    pub fn retrace(&self, network: &Network, trail: &mut Trail) {
        trail.clear();
        for direction in [FORWARD, BACKWARD] {
            let waves = &self.sides[direction].waves;
            let mut wave = waves[self.best.waves[direction] as usize];
            while wave.parent != NONE {
                let port = &network.ports[wave.port as usize];
                let (partner, _) = port.jump(1 - direction).expect("the wave came by this teleport");
                let passed =
                    if direction == FORWARD { [port.teleport(), WALK] } else { [WALK, port.teleport()] };
                trail.extend([(wave.port, passed[0]), (partner, passed[1])]);
                wave = waves[wave.parent as usize];
            }
            if direction == FORWARD {
                trail.reverse();
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+bmi2+lzcnt", "x86_64+avx2+bmi2+lzcnt"))]
fn grow(
    norm: impl Norm,
    search: &mut RoundSearch,
    network: &Network,
    cuts: &Cuts,
    stride: f64,
) -> Option<f64> {
    loop {
        let [forward, backward] = &mut search.sides;
        let is_forward = forward.waves.len() <= backward.waves.len();
        let (side, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        let (old_radius, old_waves) = (side.radius, side.waves.len());
        side.radius = greater(side.radius, 0.0) + stride;
        let mut next = 0;
        while next < side.waves.len() {
            // Once a route is known, the last round need go no farther than proves it the best.
            side.radius = lesser(side.radius, search.best.length - other.radius);
            let (done, end) = if next < old_waves {
                (old_radius, old_waves)
            } else {
                (f64::NEG_INFINITY, side.waves.len())
            };
            let batch = next..end.min(next + BATCH);
            next = batch.end;
            side.advance(norm, network, cuts, batch, done);
            side.meet(norm, other, &mut search.best);
            if side.has_given_up() {
                return None;
            }
        }
        if side.radius >= search.best.length - other.radius {
            return Some(search.best.length);
        }
    }
}
