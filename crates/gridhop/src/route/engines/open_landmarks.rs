//! Each port's distances from the landmarks, and their range in each node of the k-d trees.
//!
//! An estimate is a difference of two such distances, and so carries their rounding. A landmark 10¹² away
//! would blur a route of 10⁻³ altogether. A query therefore uses only those that are not much farther
//! from its goal than its route is long.

use multiversion::multiversion;

use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::{Norm, Tree};
use crate::lanes::{LANES, greater, lesser, reduce};
use crate::route::frontier::Frontier;
use crate::route::index::{FORWARD, Index, Network};
use crate::route::sweep::settle_all;
use crate::world::{TeleportKind, World};

const COUNT: usize = 2 * LANES;

/// Not rounded, unlike those on maps: a walk here can be any length at all, and a rounded distance could
/// rise by more than that. NaN for a landmark that is left out.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([f64; COUNT]);

pub(super) struct OpenLandmarks {
    ports: Vec<Distances>,
    /// The least and the greatest.
    ranges: Vec<[Distances; 2]>,
}

impl Distances {
    /// Leaves out the landmarks that are too far away for a route of `length`, and says whether there were any.
    pub fn keep_near(&mut self, length: f64) -> bool {
        /// An estimate's rounding then stays below about 10⁻¹⁴ of the route's length.
        const FARTHEST: f64 = 64.0;
        let mut dropped = false;
        for distance in self.0.iter_mut().filter(|distance| **distance > FARTHEST * length) {
            (*distance, dropped) = (f64::NAN, true);
        }
        dropped
    }
}

/// The greatest of `value(landmark)`, or 0. A NaN counts for nothing.
#[inline(always)]
fn greatest(value: impl Fn(usize) -> f64) -> f64 {
    let mut halves = [0.0; LANES];
    for (lane, half) in halves.iter_mut().enumerate() {
        *half = greater(value(lane), greater(value(lane + LANES), 0.0));
    }
    reduce(halves, greater)
}

impl OpenLandmarks {
    pub const COUNT: usize = COUNT;

    /// The landmarks are teleport ends, spread evenly over the trees' order and so dense where ends are.
    /// That beats choosing far ones, which all lie behind the same few links. One-way links count as
    /// two-way, which shortens distances, but makes them the same both ways.
    ///
    /// `None` unless the world is open ground with nothing but links. A port takes 320 bytes, hence the limit.
    pub fn new(Index { world, network, .. }: &Index, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let has_only_links = world.teleports().all(|teleport| teleport.kind() == TeleportKind::Link);
        if world.maps().len() > 0 || !has_only_links || !(1..=1 << 18).contains(&network.ports.len()) {
            return Ok(None);
        }
        let (two_way, _) = Network::new(&world.with_two_way_links(), &[]);
        let slots = 0..network.ports.len() as u32;
        let used: Vec<_> = slots.filter(|&slot| !network.forest.point(slot as usize)[0].is_nan()).collect();
        let (mut ports, mut frontier) =
            (vec![Distances([0.0; COUNT]); network.ports.len()], Frontier::new(&two_way, FORWARD));
        for lane in 0..COUNT {
            meter.tick(lane, COUNT)?;
            let landmark = network
                .point(world, used[(2 * lane + 1) * used.len() / (2 * COUNT)])
                .expect("a port is somewhere");
            settle_all(world, &two_way, &mut frontier, landmark);
            // Cutting distances off keeps the triangle inequality. A landmark in another part of the world
            // then says nothing, and neither does one so far away that whole lengths would be rounded.
            for &port in &used {
                let distance = frontier.label(&two_way, port);
                ports[port as usize].0[lane] =
                    if distance.is_finite() { distance.min(World::SAFE_LENGTH) } else { 0.0 };
            }
        }
        let merge = |a: [Distances; 2], b: [Distances; 2]| {
            let each = |side: usize, pick: fn(f64, f64) -> f64| {
                Distances(std::array::from_fn(|lane| pick(a[side].0[lane], b[side].0[lane])))
            };
            [each(0, lesser), each(1, greater)]
        };
        let mut ranges = vec![[Distances([0.0; COUNT]); 2]; network.forest.nodes.len()];
        for (tree, node) in
            network.forest.trees.iter().flat_map(|tree| tree.bottom_up().map(move |node| (tree, node)))
        {
            ranges[tree.index(node)] = match tree.leaf(node) {
                Some(leaf) => {
                    let slots = (leaf * LANES..(leaf + 1) * LANES)
                        .filter(|&slot| !network.forest.point(slot)[0].is_nan());
                    slots.map(|slot| [ports[slot]; 2]).reduce(merge).expect("no leaf is empty")
                }
                None => merge(ranges[tree.index(2 * node)], ranges[tree.index(2 * node + 1)]),
            };
        }
        Ok(Some(Self { ports, ranges }))
    }

    /// The distances of any point, which lies in the zone of `tree`.
    pub fn locate(&self, norm: impl Norm, network: &Network, tree: Tree, at: [f64; 2]) -> Distances {
        let mut distances = Distances([f64::INFINITY; COUNT]);
        approach(norm, self, network, tree, Tree::ROOT, at, &mut distances);
        distances
    }

    #[inline(always)]
    pub fn port_estimate(&self, port: usize, goal: &Distances) -> f64 {
        let own = &self.ports[port];
        greatest(|lane| (own.0[lane] - goal.0[lane]).abs())
    }

    /// No more than the estimate of any port under a node.
    #[inline(always)]
    pub fn node_estimate(&self, index: usize, goal: &Distances) -> f64 {
        let [least, most] = &self.ranges[index];
        greatest(|lane| greater(least.0[lane] - goal.0[lane], goal.0[lane] - most.0[lane]))
    }
}

/// Lowers `distances` by the walks to `at` from the ports under `node`.
#[multiversion(targets("x86_64+avx2"))]
fn approach(
    norm: impl Norm,
    landmarks: &OpenLandmarks,
    network: &Network,
    tree: Tree,
    node: u32,
    at: [f64; 2],
    distances: &mut Distances,
) {
    if let Some(leaf) = tree.leaf(node) {
        for slot in leaf * LANES..(leaf + 1) * LANES {
            let walk = norm.between(network.forest.point(slot), at);
            for (distance, own) in distances.0.iter_mut().zip(&landmarks.ports[slot].0) {
                *distance = lesser(own + walk, *distance);
            }
        }
        return;
    }
    let [low, high] = [2 * node, 2 * node + 1]
        .map(|child| (norm.to_rect(at, &network.forest.nodes[tree.index(child)].bounds), child));
    for (walk, child) in if low.0 < high.0 { [low, high] } else { [high, low] } {
        let least = &landmarks.ranges[tree.index(child)][0];
        if greatest(|lane| distances.0[lane] - least.0[lane]) > walk {
            approach(norm, landmarks, network, tree, child, at, distances);
        }
    }
}
