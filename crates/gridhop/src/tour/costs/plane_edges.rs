//! Finds light edges in the plane, through k-d trees whose nodes know their least penalty.

use super::plane::Plane;
use crate::geometry::{Forest, Item, Rect, Tree};
use crate::lanes::LANES;
use crate::order::{CostSource, Edge, EdgeFinder, Instance, Lightest, NONE, Spend, Weighing, keep_lightest};

struct PlaneEdges<'a> {
    instance: &'a Instance<'a, Plane>,
    /// One tree for each side of each zone.
    forest: Forest,
    terminal_in_slot: Vec<u32>,
    /// The free start and end, which lie nowhere.
    nowhere: Vec<u32>,
    /// For each tree node, its least penalty, and the group of all its terminals if they share one.
    summaries: Vec<(f64, u32)>,
}

/// The signs of x and y, seen from a terminal.
type Quadrant = [f64; 2];

fn tree_key(plane: &Plane, site: usize, side: usize) -> u64 {
    2 * plane.zones[site] + side as u64
}

impl CostSource for Plane {
    fn edge_finder<'a>(instance: &'a Instance<'a, Self>) -> Box<dyn EdgeFinder + 'a> {
        let Instance { source: plane, terminals, .. } = instance;
        let placed =
            terminals.all().filter_map(|id| Some(Item { at: plane.points[terminals.site(id)?], id }));
        let (forest, terminal_in_slot) = Forest::new(placed.collect(), |terminal| {
            tree_key(plane, terminals.sites[terminal as usize] as usize, terminals.side(terminal))
        });
        let nowhere = terminals.all().filter(|&terminal| terminals.site(terminal).is_none()).collect();
        let summaries = vec![(0.0, NONE); forest.nodes.len()];
        Box::new(PlaneEdges { instance, forest, terminal_in_slot, nowhere, summaries })
    }
}

impl EdgeFinder for PlaneEdges<'_> {
    fn lightest(&mut self, weighing: Weighing, count: usize, all_round: bool, spend: Spend) -> Vec<Edge> {
        self.summarise(weighing);
        let terminals = &self.instance.terminals;
        let quadrants =
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|quadrant| (Some(quadrant), 1));
        let looks =
            [&quadrants[..if all_round && !terminals.directed { 4 } else { 0 }], &[(None, count)]].concat();
        let (mut edges, mut list) = (Vec::new(), Vec::new());
        for from in terminals.all().filter(|&from| weighing.penalties[from as usize].is_finite()) {
            let mut work = 0;
            for &(quadrant, count) in &looks {
                work += self.scan(weighing, from, quadrant, f64::INFINITY, |edge, weight| {
                    keep_lightest(&mut list, count, edge, weight)
                });
                edges.extend(list.drain(..).map(|(_, edge)| edge));
            }
            if !spend(work) {
                break;
            }
        }
        edges
    }

    fn leave_groups(
        &mut self,
        weighing: Weighing,
        lightest: &mut [Lightest],
        floors: &mut [f64],
        spend: Spend,
    ) -> Option<()> {
        self.summarise(weighing);
        for (terminal, floor) in floors.iter_mut().enumerate() {
            let best = &mut lightest[weighing.groups[terminal] as usize];
            if *floor < best.0 {
                let work = self.scan(weighing, terminal as u32, None, best.0, |edge, weight| {
                    *best = (weight, edge);
                    weight
                });
                *floor = best.0;
                spend(work).then_some(())?;
            }
        }
        Some(())
    }
}

impl PlaneEdges<'_> {
    /// O(n).
    fn summarise(&mut self, Weighing { penalties, groups }: Weighing) {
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

    /// Calls `found(edge, weight)` for each edge at `from` that weighs less than the limit, which `found`
    /// returns anew each time. Returns the work done.
    fn scan(
        &self,
        Weighing { penalties, groups }: Weighing,
        from: u32,
        quadrant: Option<Quadrant>,
        mut limit: f64,
        mut found: impl FnMut(Edge, f64) -> f64,
    ) -> u64 {
        let (Instance { source: plane, terminals, scale, .. }, forest) = (self.instance, &self.forest);
        let (penalty, group) = (penalties[from as usize], groups[from as usize]);
        let mut offer = |to: u32, cost: i64, limit: &mut f64| {
            let (edge, weight) = (Edge::new(from, to, cost), cost as f64 + penalty + penalties[to as usize]);
            if weight < *limit
                && groups[to as usize] != group
                && terminals.may_join(from, to)
                && terminals.is_useful(edge)
            {
                *limit = found(edge, weight);
            }
        };
        let Some(site) = terminals.site(from) else {
            terminals.partners(from, 0).for_each(|to| offer(to, 0, &mut limit));
            return terminals.len() as u64 / 3;
        };
        self.nowhere.iter().for_each(|&to| offer(to, 0, &mut limit));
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
            if weight >= limit {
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
                    offer(to, scale.cost(plane.measure.between(at, point)), &mut limit);
                }
            }
        }
        work
    }
}
