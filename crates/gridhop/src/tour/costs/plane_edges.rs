//! Finds light edges in the plane, through k-d trees whose nodes know their least penalty.

use super::plane::Plane;
use super::scan::{Found, Offers, Quadrant, Scan, Scanner};
use crate::geometry::{Forest, Item, Rect, Tree};
use crate::lanes::LANES;
use crate::order::{CostSource, EdgeFinder, Instance, NONE, Scale, Terminals, Weighing};

pub(super) struct PlaneEdges<'a> {
    plane: &'a Plane,
    scale: Scale,
    /// One tree for each side of each zone.
    forest: Forest,
    terminal_in_slot: Vec<u32>,
    /// For each tree node, its least penalty, and the group of all its terminals if they share one.
    summaries: Vec<(f64, u32)>,
}

fn tree_key(plane: &Plane, site: usize, side: usize) -> u64 {
    2 * plane.zones[site] + side as u64
}

impl CostSource for Plane {
    fn edge_finder<'a>(instance: &'a Instance<'a, Self>) -> Box<dyn EdgeFinder + 'a> {
        let Instance { source: plane, terminals, scale, .. } = instance;
        Scanner::boxed(terminals, PlaneEdges::new(plane, terminals, *scale))
    }
}

impl<'a> PlaneEdges<'a> {
    pub fn new(plane: &'a Plane, terminals: &Terminals, scale: Scale) -> Self {
        let placed =
            terminals.all().filter_map(|id| Some(Item { at: plane.points[terminals.site(id)?], id }));
        let (forest, terminal_in_slot) = Forest::new(placed.collect(), |terminal| {
            tree_key(plane, terminals.sites[terminal as usize] as usize, terminals.side(terminal))
        });
        let summaries = vec![(0.0, NONE); forest.nodes.len()];
        Self { plane, scale, forest, terminal_in_slot, summaries }
    }
}

impl Scan for PlaneEdges<'_> {
    /// O(n).
    fn prepare(&mut self, Weighing { penalties, groups }: Weighing) {
        let merge = |a: (f64, u32), b: (f64, u32)| (a.0.min(b.0), if a.1 == b.1 { a.1 } else { NONE });
        for &tree in &self.forest.trees {
            for node in tree.bottom_up() {
                self.summaries[tree.index(node)] = match tree.leaf(node) {
                    Some(leaf) => self.terminal_in_slot[leaf * LANES..][..LANES]
                        .iter()
                        .filter(|&&terminal| terminal != Forest::UNUSED)
                        .map(|&terminal| (penalties[terminal as usize], groups[terminal as usize]))
                        .reduce(merge)
                        .expect("no leaf is empty"),
                    None => {
                        merge(self.summaries[tree.index(2 * node)], self.summaries[tree.index(2 * node + 1)])
                    }
                };
            }
        }
    }

    fn scan(&mut self, site: usize, quadrant: Option<Quadrant>, offers: &mut Offers<impl Found>) -> u64 {
        let Self { plane, scale, ref forest, .. } = *self;
        let (terminals, from, penalty, group) =
            (offers.terminals, offers.from, offers.penalty(), offers.group());
        let Some(tree) = forest.tree_of_zone(tree_key(plane, site, terminals.opposite_side(from))) else {
            return 0;
        };
        let (tree, at, useless_cost) = (forest.trees[tree], plane.points[site], terminals.useless_cost(from));
        let reaches = |bounds: &Rect| {
            let side = |signs: Quadrant, axis: usize| {
                if signs[axis] > 0.0 { bounds.high[axis] > at[axis] } else { bounds.low[axis] <= at[axis] }
            };
            quadrant.is_none_or(|signs| side(signs, 0) && side(signs, 1))
        };
        let least_weight = |node: u32| {
            let (bounds, (least_penalty, shared)) =
                (&forest.nodes[tree.index(node)].bounds, self.summaries[tree.index(node)]);
            let [dx, dy] = bounds.gaps(at);
            let cost = scale.cost(plane.measure.length(dx, dy));
            let hopeless = shared == group || !reaches(bounds) || cost >= useless_cost;
            if hopeless { f64::INFINITY } else { cost as f64 + penalty + least_penalty }
        };
        let (mut stack, mut height, mut work) = ([(f64::NEG_INFINITY, Tree::ROOT); 32], 1, 0);
        while height > 0 {
            height -= 1;
            let (weight, node) = stack[height];
            work += 1;
            if weight >= offers.limit {
                continue;
            }
            let Some(leaf) = tree.leaf(node) else {
                let [a, b] = [2 * node, 2 * node + 1].map(|child| (least_weight(child), child));
                [stack[height], stack[height + 1]] = if a.0 < b.0 { [b, a] } else { [a, b] };
                height += 2;
                continue;
            };
            work += 8;
            for slot in leaf * LANES..(leaf + 1) * LANES {
                let (to, point) = (self.terminal_in_slot[slot], forest.point(slot));
                if to != Forest::UNUSED && reaches(&Rect { low: point, high: point }) {
                    offers.offer(to, scale.cost(plane.measure.between(at, point)));
                }
            }
        }
        work
    }
}
