//! Walks to some points on layers without a map, of which there is no end to search cell by cell.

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

/// The shortest lengths so far with which a walk has come to each of some [`OpenPoints`].
#[derive(Default)]
pub(super) struct Flood {
    labels: Vec<f64>,
    /// The greatest label under each node. A walk that is longer before it gets there is of no use.
    ceilings: Vec<f64>,
}

impl Flood {
    pub fn reset(&mut self) {
        self.labels.clear();
        self.ceilings.clear();
    }

    /// Calls `improved(id, length)` for each point to which walking on from `from`, reached with `label`, is best so far.
    pub fn spread(
        &mut self,
        (world, points): (&World, &OpenPoints),
        (from, label): (Point, f64),
        mut improved: impl FnMut(u32, f64),
    ) {
        let Some(tree) = points.forest.tree_of_zone(world.moves().zone(from)) else { return };
        if self.labels.is_empty() {
            self.labels
                .extend(points.ids.iter().map(|&id| if id == Forest::UNUSED { 0.0 } else { f64::INFINITY }));
            self.ceilings.resize(points.forest.nodes.len(), f64::INFINITY);
        }
        let (tree, source) = (points.forest.trees[tree], (world.moves().project(from), label));
        with_norm!(world.norm(), norm => self.descend(norm, points, (tree, Tree::ROOT), source, &mut improved));
    }

    /// Returns the node's ceiling.
    fn descend(
        &mut self,
        norm: impl Norm,
        points: &OpenPoints,
        (tree, node): (Tree, u32),
        (at, label): ([f64; 2], f64),
        improved: &mut impl FnMut(u32, f64),
    ) -> f64 {
        let index = tree.index(node);
        if label + norm.to_rect(at, &points.forest.nodes[index].bounds) >= self.ceilings[index] {
            return self.ceilings[index];
        }
        let mut ceiling = 0.0;
        if let Some(leaf) = tree.leaf(node) {
            for slot in leaf * LANES..(leaf + 1) * LANES {
                let length = label + norm.between(at, points.forest.point(slot));
                if length < self.labels[slot] {
                    self.labels[slot] = length;
                    improved(points.ids[slot], length);
                }
                ceiling = greater(self.labels[slot], ceiling);
            }
        } else {
            for child in [2 * node, 2 * node + 1] {
                ceiling = greater(self.descend(norm, points, (tree, child), (at, label), improved), ceiling);
            }
        }
        self.ceilings[index] = ceiling;
        ceiling
    }
}
