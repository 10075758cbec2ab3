//! Finds a terminal's cheap edges among all there are: by a k-d tree in the plane, or along a table.

use super::NONE;
use super::instance::{Edge, Instance};
use super::plane::Plane;
use super::problem::Source;
use super::rows::scan_rows;
use crate::geometry::{Forest, Item, Rect, Tree};
use crate::lanes::LANES;

/// An edge's *weight* is its cost plus the penalties of its ends. Edges within a *group* are passed over.
pub(super) struct Neighbours<'a> {
    pub instance: &'a Instance<'a>,
    forest: Forest,
    terminal_in_slot: Vec<u32>,
    /// The free start and end, which lie nowhere.
    nowhere: Vec<u32>,
    penalties: Vec<f64>,
    groups: Vec<u32>,
    /// For each tree node, its least penalty, and the group of all its terminals if they share one.
    summaries: Vec<(f64, u32)>,
    /// The edges looked at so far.
    pub work: u64,
}

/// The signs of x and y, seen from a terminal.
type Quadrant = [f64; 2];

impl<'a> Neighbours<'a> {
    pub fn new(instance: &'a Instance<'a>) -> Self {
        let terminals = 0..instance.len() as u32;
        let (nowhere, placed): (Vec<_>, Vec<_>) =
            terminals.clone().partition(|&terminal| instance.sites[terminal as usize] == NONE);
        let (forest, terminal_in_slot) = match instance.source {
            Source::Plane(plane) => {
                let sites = placed
                    .iter()
                    .map(|&id| Item { at: plane.points[instance.sites[id as usize] as usize], id });
                Forest::new(sites.collect(), |terminal| zone(instance, plane, terminal, 0))
            }
            Source::Table { .. } => Default::default(),
        };
        let summaries = vec![(0.0, NONE); forest.nodes.len()];
        let (penalties, groups) = (vec![0.0; instance.len()], terminals.collect());
        Self { instance, forest, terminal_in_slot, nowhere, penalties, groups, summaries, work: 0 }
    }

    /// O(n). A terminal with an infinite penalty is never found.
    pub fn prepare(&mut self, penalties: &[f64], groups: impl Iterator<Item = u32>) {
        self.penalties.copy_from_slice(&penalties[..self.instance.len()]);
        self.groups.iter_mut().zip(groups).for_each(|(group, new)| *group = new);
        let merge = |a: (f64, u32), b: (f64, u32)| (a.0.min(b.0), if a.1 == b.1 { a.1 } else { NONE });
        for &tree in &self.forest.trees {
            for node in tree.bottom_up() {
                self.summaries[tree.index(node)] = match tree.leaf(node) {
                    Some(leaf) => self.terminal_in_slot[leaf * LANES..][..LANES]
                        .iter()
                        .filter(|&&terminal| terminal != Forest::UNUSED)
                        .map(|&terminal| (self.penalties[terminal as usize], self.groups[terminal as usize]))
                        .reduce(merge)
                        .expect("no leaf is empty"),
                    None => {
                        merge(self.summaries[tree.index(2 * node)], self.summaries[tree.index(2 * node + 1)])
                    }
                };
            }
        }
    }

    /// Calls `found(edge, weight)` for each useful edge at `from` that weighs less than the limit,
    /// which `found` returns anew each time.
    #[inline]
    pub fn scan(&mut self, from: u32, limit: f64, found: impl FnMut(Edge, f64) -> f64) {
        self.scan_in(from, None, limit, found);
    }

    fn scan_in(
        &mut self,
        from: u32,
        quadrant: Option<Quadrant>,
        mut limit: f64,
        mut found: impl FnMut(Edge, f64) -> f64,
    ) {
        let Self { instance, forest, penalties, groups, work, .. } = self;
        let (penalty, group) = (penalties[from as usize], groups[from as usize]);
        let mut offer = |to: u32, cost: i64, limit: &mut f64| {
            let (edge, weight) = (
                Edge { ends: [from.min(to), from.max(to)], cost },
                cost as f64 + penalty + penalties[to as usize],
            );
            if weight < *limit
                && groups[to as usize] != group
                && instance.may_join(from, to)
                && instance.is_useful(edge)
            {
                *limit = found(edge, weight);
            }
        };
        let site = instance.sites[from as usize];
        let Some(plane) = instance.source.plane().filter(|_| site != NONE) else {
            let (first, step) = if instance.directed { (1 - from % 2, 2) } else { (0, 1) };
            (first..instance.len() as u32)
                .step_by(step)
                .for_each(|to| offer(to, instance.cost(from, to), &mut limit));
            *work += (instance.len() / step / 3) as u64;
            return;
        };
        self.nowhere.iter().for_each(|&to| offer(to, 0, &mut limit));
        let Some(tree) = forest.tree_of_zone(zone(instance, plane, from, 1)).map(|tree| forest.trees[tree])
        else {
            return;
        };
        let at = plane.points[site as usize];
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
            let cost = instance.scaled(plane.measure.length(dx, dy));
            let hopeless = shared == group
                || !reaches(bounds)
                || instance.directed && cost >= instance.hub_ceiling(from);
            if hopeless { f64::INFINITY } else { cost as f64 + penalty + least_penalty }
        };
        let (mut stack, mut height) = ([(f64::NEG_INFINITY, Tree::ROOT); 32], 1);
        while height > 0 {
            height -= 1;
            let (weight, node) = stack[height];
            *work += 1;
            if weight >= limit {
                continue;
            }
            let Some(leaf) = tree.leaf(node) else {
                let [a, b] = [2 * node, 2 * node + 1].map(|child| (least_weight(child), child));
                [stack[height], stack[height + 1]] = if a.0 < b.0 { [b, a] } else { [a, b] };
                height += 2;
                continue;
            };
            *work += 8;
            for slot in leaf * LANES..(leaf + 1) * LANES {
                let (to, point) = (self.terminal_in_slot[slot], forest.point(slot));
                if to != Forest::UNUSED && reaches(&Rect { low: point, high: point }) {
                    offer(to, instance.scaled(plane.measure.between(at, point)), &mut limit);
                }
            }
        }
    }

    /// Each terminal's `count` lightest edges, or those found until `spend` returns false. `all_round`
    /// adds the lightest in each quadrant of a plane: without those, a cluster has no edge to the outside.
    pub fn lightest(
        &mut self,
        count: usize,
        all_round: bool,
        mut spend: impl FnMut(u64) -> bool,
    ) -> Vec<Edge> {
        let Self { instance, .. } = *self;
        if instance.source.plane().is_none() {
            let (mut lists, limits) = (vec![Vec::new(); instance.len()], vec![f64::INFINITY; instance.len()]);
            scan_rows(instance, (&self.penalties, &self.groups), limits, spend, |end, edge, weight| {
                keep(&mut lists[end], count, edge, weight)
            });
            return lists.into_iter().flatten().map(|(_, edge)| edge).collect();
        }
        let quadrants =
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|quadrant| (Some(quadrant), 1));
        let looks =
            [&quadrants[..if all_round && !instance.directed { 4 } else { 0 }], &[(None, count)]].concat();
        let (mut edges, mut list) = (Vec::new(), Vec::new());
        for from in 0..instance.len() as u32 {
            for &(quadrant, count) in
                &looks[..if self.penalties[from as usize].is_finite() { looks.len() } else { 0 }]
            {
                self.scan_in(from, quadrant, f64::INFINITY, |edge, weight| {
                    keep(&mut list, count, edge, weight)
                });
                edges.extend(list.drain(..).map(|(_, edge)| edge));
            }
            if !spend(std::mem::take(&mut self.work)) {
                break;
            }
        }
        edges
    }
}

/// Adds an edge to a list of the `count` lightest, and returns the weight that the next must beat.
#[inline]
fn keep(list: &mut Vec<(f64, Edge)>, count: usize, edge: Edge, weight: f64) -> f64 {
    list.insert(list.partition_point(|known| known.0 <= weight), (weight, edge));
    list.truncate(count);
    list.get(count - 1).map_or(f64::INFINITY, |last| last.0)
}

/// The zone of a terminal's own tree for `flip` 0; for 1, of the tree of those it may be joined to.
fn zone(instance: &Instance, plane: &Plane, terminal: u32, flip: u32) -> u64 {
    2 * plane.zones[instance.sites[terminal as usize] as usize]
        + u64::from(instance.directed && (terminal ^ flip) % 2 == 1)
}
