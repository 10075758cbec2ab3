//! Walks to some points on layers without a map, of which there is no end to search cell by cell.
//!
//! A walk enters a subtree of the points only when the search has come that far. By then a better one has mostly been there.

use crate::geometry::{Forest, Item, Norm, Point, Tree, with_norm};
use crate::lanes::{LANES, greater};
use crate::world::World;

#[derive(Default)]
pub(super) struct OpenPoints {
    forest: Forest,
    /// The caller's number for the point in each slot.
    ids: Vec<u32>,
}

impl OpenPoints {
    /// Those of `points` that lie on open ground, under their places in the list. It allocates only if there are any.
    pub fn new(world: &World, points: &[Point]) -> Self {
        let open = (0..).zip(points).filter(|(_, point)| world.map_number(point.layer()).is_none());
        let items = open.map(|(id, &point)| Item { at: world.moves().project(point), id });
        let (forest, ids) = Forest::new(items.collect(), |id| world.moves().zone(points[id as usize]));
        Self { forest, ids }
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

/// The walks from one place to the points under one node of their tree.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    at: [f64; 2],
    label: f64,
    tree: Tree,
    node: u32,
}

impl Wave {
    /// To all the points that a walk from `from`, which was reached with `label`, can come to.
    pub fn new(world: &World, points: &OpenPoints, (from, label): (Point, f64)) -> Option<Self> {
        let tree = points.forest.trees[points.forest.tree_of_zone(world.moves().zone(from))?];
        Some(Self { at: world.moves().project(from), label, tree, node: Tree::ROOT })
    }

    /// No walk of it ends with a shorter length.
    pub fn least(&self, world: &World, points: &OpenPoints) -> f64 {
        let bounds = &points.forest.nodes[self.tree.index(self.node)].bounds;
        self.label + with_norm!(world.norm(), norm => norm.to_rect(self.at, bounds))
    }

    /// `None` at a leaf.
    pub fn halves(self) -> Option<[Self; 2]> {
        self.tree
            .leaf(self.node)
            .is_none()
            .then(|| [0, 1].map(|half| Self { node: 2 * self.node + half, ..self }))
    }
}

/// The shortest lengths so far with which a walk has come to each of some [`OpenPoints`].
#[derive(Default)]
pub(super) struct Flood {
    labels: Vec<f64>,
    /// The greatest label under each node.
    ceilings: Vec<f64>,
}

impl Flood {
    pub fn reset(&mut self) {
        self.labels.clear();
        self.ceilings.clear();
    }

    /// A wave is of no use unless it can end below this.
    pub fn ceiling(&self, wave: &Wave) -> f64 {
        self.ceilings.get(wave.tree.index(wave.node)).copied().unwrap_or(f64::INFINITY)
    }

    /// For a wave at a leaf: each point's id and length, where that is the best so far.
    pub fn arrive(&mut self, world: &World, points: &OpenPoints, wave: &Wave) -> [Option<(u32, f64)>; LANES] {
        let Wave { at, label, tree, mut node } = *wave;
        if self.labels.is_empty() {
            self.labels
                .extend(points.ids.iter().map(|&id| if id == Forest::UNUSED { 0.0 } else { f64::INFINITY }));
            self.ceilings.resize(points.forest.nodes.len(), f64::INFINITY);
        }
        let first = tree.leaf(node).expect("the wave is at a leaf") * LANES;
        let arrivals = std::array::from_fn(|lane| {
            let slot = first + lane;
            let length =
                label + with_norm!(world.norm(), norm => norm.between(at, points.forest.point(slot)));
            (length < self.labels[slot]).then(|| {
                self.labels[slot] = length;
                (points.ids[slot], length)
            })
        });
        self.ceilings[tree.index(node)] = self.labels[first..][..LANES].iter().copied().fold(0.0, greater);
        while node > Tree::ROOT {
            let both = greater(self.ceilings[tree.index(node)], self.ceilings[tree.index(node ^ 1)]);
            node /= 2;
            self.ceilings[tree.index(node)] = both;
        }
        arrivals
    }
}
