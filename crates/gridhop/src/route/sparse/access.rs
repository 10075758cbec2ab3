//! For any place on open ground, a short list that holds its best first teleport, whatever the goal.
//!
//! The plane around a zone's ports is cut into 4 × 4 *patches*, and those again, wherever a patch's list is
//! still much longer than a point's would be.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::graph::SparseGraph;
use super::sieve::{Sieve, doors};
use crate::batch::Meter;
use crate::error::Error;
use crate::geometry::{Norm, Point, Rect, Tree};
use crate::route::index::Index;

const SIDE: usize = 4;

/// So few ports are quicker to try than to look up.
const FEW: usize = 4;

enum Patch {
    Ports(Range<u32>),
    /// The first of its parts, which follow row by row.
    Parts(u32),
}

/// One for each direction, or one for both where all ways lead back too.
pub(in crate::route) struct Access(Vec<Patchwork>);

impl Access {
    pub fn new(index: &Index, graph: &SparseGraph, meter: &mut Meter) -> Result<Self, Error> {
        let count = graph.directions();
        let share = |direction: usize| direction as f64 / count as f64;
        let new = |direction| {
            Patchwork::new(index, graph, direction, &mut meter.part(share(direction), share(direction + 1)))
        };
        (0..count).map(new).collect::<Result<_, _>>().map(Self)
    }

    /// Lists the ports at which a best route from `point` may begin or, backward, one to it may end, each with the
    /// length between. `None` for a point so far from all ports that there are too many.
    #[inline(always)]
    pub fn ports_near(
        &self,
        norm: impl Norm,
        Index { world, network, .. }: &Index,
        point: Point,
        direction: usize,
        walks: &mut Vec<(u32, f64)>,
    ) -> Option<()> {
        const MOST_PORTS: usize = 2048;
        walks.clear();
        if let Some(tree) = network.forest.tree_of_zone(world.moves().zone(point)) {
            let (patchwork, at) = (&self.0[direction.min(self.0.len() - 1)], world.moves().project(point));
            let ports = Some(patchwork.ports_for(tree, at)).filter(|ports| ports.len() <= MOST_PORTS)?;
            for &port in ports {
                walks.push((port.into(), norm.between(at, network.forest.point(port.into()))));
            }
        }
        Some(())
    }
}

struct Patchwork {
    /// For each tree, the box of its whole patch, and all of its ports that have a teleport.
    wholes: Vec<(Rect, Range<u32>)>,
    /// The whole patches come first.
    patches: Vec<Patch>,
    /// There are at most [`SparseGraph::MOST_PORTS`].
    ports: Vec<u16>,
}

/// The borders of a patch's parts along an axis. Building and looking up round them alike.
#[inline(always)]
fn borders(rect: &Rect, axis: usize) -> [f64; SIDE + 1] {
    let (low, high) = (rect.low[axis], rect.high[axis]);
    let middle = (low + high) * 0.5;
    [low, (low + middle) * 0.5, middle, (middle + high) * 0.5, high]
}

#[inline(always)]
fn part_of(rect: &Rect, [column, row]: [usize; 2]) -> Rect {
    let (x, y) = (borders(rect, 0), borders(rect, 1));
    Rect { low: [x[column], y[row]], high: [x[column + 1], y[row + 1]] }
}

/// A square that reaches past some ports by half their extent.
fn square_around(bounds: &Rect) -> Rect {
    let reach = (bounds.high[0] - bounds.low[0]).max(bounds.high[1] - bounds.low[1]);
    Rect {
        low: bounds.centre().map(|middle| middle - reach),
        high: bounds.centre().map(|middle| middle + reach),
    }
}

impl Patchwork {
    /// At most one short search for every two ports, and 16 lists for each search.
    fn new(index: &Index, graph: &SparseGraph, direction: usize, meter: &mut Meter) -> Result<Self, Error> {
        /// Of all lists together. Patches far from the ports can have long ones.
        const MOST_PORTS: usize = 6 << 20;
        /// About two seconds.
        const MOST_WORK: usize = 400_000_000;
        let (network, mut sieve) = (index.network, Sieve::new(index, graph.towards(direction), direction));
        let mut access = Self { wholes: Vec::new(), patches: Vec::new(), ports: Vec::new() };
        // By how many ports a cut might strike out, and how many lie within: trips mostly begin among ports.
        let (mut open, mut lists) = (BinaryHeap::new(), Vec::new());
        for (number, tree) in network.forest.trees.iter().enumerate() {
            let (rect, ports) = (
                square_around(&network.forest.nodes[tree.index(Tree::ROOT)].bounds),
                doors(network, number, direction),
            );
            let all = access.store(&ports);
            access.wholes.push((rect, all));
            open.extend((ports.len() > FEW).then_some((usize::MAX, number)));
            lists.push((number, rect, ports));
        }
        let (searches, most_work) = (network.ports.len() / 2, MOST_WORK / graph.directions());
        let (mut cuts, mut listed) = (Vec::new(), access.ports.len());
        while let Some((_, patch)) = open.pop() {
            let used = [
                (cuts.len(), searches),
                (listed, MOST_PORTS / graph.directions()),
                (sieve.work as usize, most_work),
            ];
            let thousandths =
                used.map(|(used, most)| 1000 * used as u64 / most as u64).into_iter().fold(0, u64::max);
            if thousandths >= 1000 {
                break;
            }
            meter.tick(thousandths as usize, 1000)?;
            let (tree, rect, ports) = (lists[patch].0, lists[patch].1, std::mem::take(&mut lists[patch].2));
            let parts: [_; SIDE * SIDE] =
                std::array::from_fn(|part| part_of(&rect, [part % SIDE, part / SIDE]));
            cuts.push((patch, lists.len() as u32));
            listed -= ports.len();
            for (rect, mut sifted) in parts.into_iter().zip(sieve.sift(tree, &parts, &ports, 0.7)) {
                let spare = sifted.ports.len() - sifted.at_centre;
                let inside = sifted
                    .ports
                    .iter()
                    .filter(|&&port| rect.clearance(network.forest.point(port as usize)) >= 0.0);
                open.extend(
                    (spare > FEW).then(|| (spare.saturating_mul(1 + 4 * inside.count()), lists.len())),
                );
                listed += sifted.ports.len();
                sifted.ports.shrink_to_fit();
                lists.push((tree, rect, sifted.ports));
            }
        }
        access.ports.reserve_exact(lists.iter().map(|(.., ports)| ports.len()).sum());
        access.patches = lists.into_iter().map(|(.., ports)| Patch::Ports(access.store(&ports))).collect();
        cuts.into_iter().for_each(|(patch, first)| access.patches[patch] = Patch::Parts(first));
        Ok(access)
    }

    fn store(&mut self, ports: &[u32]) -> Range<u32> {
        self.ports.extend(ports.iter().map(|&port| u16::try_from(port).expect("there are no more")));
        (self.ports.len() - ports.len()) as u32..self.ports.len() as u32
    }

    /// For a projected point in the zone of a tree. Far from its ports, that is all of them.
    #[inline]
    fn ports_for(&self, tree: usize, at: [f64; 2]) -> &[u16] {
        let (mut rect, mut patch) = (self.wholes[tree].0, tree);
        let mut ports = &self.wholes[tree].1;
        while rect.clearance(at) >= 0.0 {
            match &self.patches[patch] {
                Patch::Ports(own) => {
                    ports = own;
                    break;
                }
                Patch::Parts(first) => {
                    let passed = |axis: usize| {
                        borders(&rect, axis)[1..SIDE].iter().filter(|&&border| border <= at[axis]).count()
                    };
                    let [column, row] = [passed(0), passed(1)];
                    (rect, patch) = (part_of(&rect, [column, row]), *first as usize + SIDE * row + column);
                }
            }
        }
        &self.ports[ports.start as usize..ports.end as usize]
    }
}
