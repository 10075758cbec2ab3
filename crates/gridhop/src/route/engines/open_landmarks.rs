//! Each port's distances from the landmarks, and their range in each node of the k-d trees.

use multiversion::multiversion;

use crate::geometry::{Norm, Tree};
use crate::lanes::{LANES, greater, lesser, reduce};
use crate::route::frontier::Frontier;
use crate::route::index::{FORWARD, Index, Network};
use crate::route::sweep::settle_all;
use crate::world::TeleportKind;

const COUNT: usize = 2 * LANES;

/// Not rounded, unlike those on maps: a walk here can be any length at all, and a rounded distance could
/// rise by more than that.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([f64; COUNT]);

pub(super) struct OpenLandmarks {
    ports: Vec<Distances>,
    /// The least and the greatest.
    ranges: Vec<[Distances; 2]>,
}

/// The greatest of `value(landmark)`, or 0.
#[inline(always)]
fn greatest(value: impl Fn(usize) -> f64) -> f64 {
    let mut halves = [0.0; LANES];
    for (lane, half) in halves.iter_mut().enumerate() {
        *half = greater(value(lane), value(lane + LANES));
    }
    greater(reduce(halves, greater), 0.0)
}

impl OpenLandmarks {
    pub const COUNT: usize = COUNT;

    /// The landmarks are teleport ends, spread evenly over the trees' order and so dense where ends are.
    /// That beats choosing far ones, which all lie behind the same few links. One-way links count as
    /// two-way, which shortens distances, but makes them the same both ways.
    ///
    /// `None` unless the world is open ground with nothing but links. A port takes 320 bytes, hence the limit.
    pub fn new(Index { world, network, .. }: &Index) -> Option<Self> {
        let has_only_links = world.teleports().all(|teleport| teleport.kind() == TeleportKind::Link);
        let total: f64 = world.teleport_list().iter().map(|teleport| world.length_of(teleport)).sum();
        if world.maps().len() > 0
            || !has_only_links
            || !(1..=1 << 18).contains(&network.ports.len())
            || total > 1e13
        {
            return None;
        }
        let (two_way, _) = Network::new(&world.with_two_way_links(), &[]);
        let slots = 0..network.ports.len() as u32;
        let used: Vec<_> = slots.filter(|&slot| !network.forest.point(slot as usize)[0].is_nan()).collect();
        let (mut ports, mut frontier) =
            (vec![Distances([0.0; COUNT]); network.ports.len()], Frontier::new(&two_way, FORWARD));
        for lane in 0..COUNT {
            let landmark = network
                .point(world, used[(2 * lane + 1) * used.len() / (2 * COUNT)])
                .expect("a port is somewhere");
            settle_all(world, &two_way, &mut frontier, landmark);
            for &port in &used {
                // A landmark in another part of the world says nothing.
                ports[port as usize].0[lane] =
                    Some(frontier.label(&two_way, port)).filter(|label| label.is_finite()).unwrap_or(0.0);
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
        Some(Self { ports, ranges })
    }

    /// The distances of any point, which lies in the zone of `tree`.
    pub fn locate<N: Norm>(&self, network: &Network, tree: Tree, at: [f64; 2]) -> Distances {
        let mut distances = Distances([f64::INFINITY; COUNT]);
        approach::<N>(self, network, tree, Tree::ROOT, at, &mut distances);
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
fn approach<N: Norm>(
    landmarks: &OpenLandmarks,
    network: &Network,
    tree: Tree,
    node: u32,
    at: [f64; 2],
    distances: &mut Distances,
) {
    if let Some(leaf) = tree.leaf(node) {
        for slot in leaf * LANES..(leaf + 1) * LANES {
            let walk = N::between(network.forest.point(slot), at);
            for (distance, own) in distances.0.iter_mut().zip(&landmarks.ports[slot].0) {
                *distance = lesser(own + walk, *distance);
            }
        }
        return;
    }
    let [low, high] = [2 * node, 2 * node + 1]
        .map(|child| (N::to_rect(at, &network.forest.nodes[tree.index(child)].bounds), child));
    for (walk, child) in if low.0 < high.0 { [low, high] } else { [high, low] } {
        let least = &landmarks.ranges[tree.index(child)][0];
        if greatest(|lane| distances.0[lane] - least.0[lane]) > walk {
            approach::<N>(landmarks, network, tree, child, at, distances);
        }
    }
}
