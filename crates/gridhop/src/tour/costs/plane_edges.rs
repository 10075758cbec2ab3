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
    summaries: Vec<Summary>,
}

/// Of the terminals under a tree node.
#[derive(Clone, Copy)]
struct Summary {
    least_penalty: f64,
    /// Where the terminal with that penalty lies.
    foot: [f64; 2],
    /// No penalty is below this plus the cost of the way to the foot. Down a ramp, all terminals weigh about the same, and
    /// only this can tell that none is lighter.
    base: f64,
    /// That of them all, if they share one.
    group: u32,
}

/// The sum of a cost and a penalty, less more than rounding can take from the triangle inequality.
#[inline(always)]
fn sum_below(cost: f64, penalty: f64) -> f64 {
    cost + penalty - (3.0 + 4e-15 * (cost.abs() + penalty.abs()))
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
        let summaries =
            vec![Summary { least_penalty: 0.0, foot: [0.0; 2], base: 0.0, group: NONE }; forest.nodes.len()];
        Self { plane, scale, forest, terminal_in_slot, summaries }
    }
}

impl Scan for PlaneEdges<'_> {
    /// O(n).
    fn prepare(&mut self, Weighing { penalties, groups }: Weighing) {
        let Self { plane, scale, ref forest, ref terminal_in_slot, ref mut summaries } = *self;
        let merge = |a: Summary, b: Summary| {
            let (low, high) = if a.least_penalty <= b.least_penalty { (a, b) } else { (b, a) };
            let apart = scale.cost_at_least(plane.measure.between(low.foot, high.foot));
            Summary {
                base: low.base.min(sum_below(-apart, high.base)),
                group: if a.group == b.group { a.group } else { NONE },
                ..low
            }
        };
        let alone = |slot: usize| {
            let terminal =
                Some(terminal_in_slot[slot]).filter(|&terminal| terminal != Forest::UNUSED)? as usize;
            let penalty = penalties[terminal];
            Some(Summary {
                least_penalty: penalty,
                foot: forest.point(slot),
                base: penalty,
                group: groups[terminal],
            })
        };
        for &tree in &forest.trees {
            for node in tree.bottom_up() {
                summaries[tree.index(node)] = match tree.leaf(node) {
                    Some(leaf) => (leaf * LANES..(leaf + 1) * LANES)
                        .filter_map(alone)
                        .reduce(merge)
                        .expect("no leaf is empty"),
                    None => merge(summaries[tree.index(2 * node)], summaries[tree.index(2 * node + 1)]),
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
        let least_weight = |node: u32, limit: f64| {
            let (bounds, summary) =
                (&forest.nodes[tree.index(node)].bounds, &self.summaries[tree.index(node)]);
            let [dx, dy] = bounds.gaps(at);
            let cost = scale.cost(plane.measure.length(dx, dy));
            let weight = cost as f64 + penalty + summary.least_penalty;
            let by_foot = || {
                sum_below(
                    sum_below(scale.cost_at_least(plane.measure.between(at, summary.foot)), summary.base),
                    penalty,
                )
            };
            let is_hopeless = summary.group == group
                || weight >= limit
                || !reaches(bounds)
                || cost >= useless_cost
                || by_foot() >= limit;
            if is_hopeless { f64::INFINITY } else { weight }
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
                let a = (least_weight(2 * node, offers.limit), 2 * node);
                let b = (least_weight(2 * node + 1, offers.limit), 2 * node + 1);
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
