use super::alpha::by_nearness;
use super::penalties::{first_penalties, flatten, raise_ends, round_penalties};
use super::ramps::Ramps;
use super::rides::likely_rides;
use super::strides::Strides;
use super::tree::{Nodes, SparseTree, full_tree, sparse_tree};
use crate::order::clock::Clock;
use crate::order::model::{
    CostSource, Edge, EdgeFinder, FORBIDDEN, FixedPoint, Instance, Terminals, Weighing, bound_from,
    fixed_from_float, to_float,
};
use crate::union_find::UnionFind;

pub(in crate::order) struct Ascent<'a> {
    terminals: &'a Terminals,
    finder: Box<dyn EdgeFinder + 'a>,
    /// No edge costs more.
    ceiling: i64,
    nodes: Nodes,
    /// The sparse graph, in order. The hub is the terminal after the last.
    edges: Vec<Edge>,
    /// The hub's stays 0.
    penalties: Vec<f64>,
    /// What the sparse graph makes of those penalties.
    hoped_for: f64,
    /// If it is mostly two-way, the targets' arrivals that the last priced tree came to from the hub.
    entries: Vec<u32>,
    /// The values of the last two pricings.
    values: [f64; 2],
    /// Whether it has paid to [`flatten`](Self::flatten) them.
    is_too_steep: bool,
    /// The cost of the dearest edge that the sparse graph began with.
    dearest: f64,
    /// Where an edge and its reverse cost the same, the tree takes whichever is lighter, so any
    /// difference between a target's two penalties is a loss. They then move as one.
    mostly_two_way: bool,
    /// Known from the first [`price`](Self::price) on.
    strides: Option<Strides>,
    ramps: Ramps,
    sparse: SparseTree,
}

impl<'a> Ascent<'a> {
    /// `open` is [opened](Instance::opened). `edges` and those of the `tour` are the closed instance's.
    pub fn new<C: CostSource>(
        open: &'a Instance<'a, C>,
        mut edges: Vec<Edge>,
        tour: &[Edge],
        mostly_two_way: bool,
    ) -> Self {
        edges.extend(tour);
        let (terminals, hub) = (&open.terminals, open.terminals.len() as u32);
        let mut nodes = UnionFind::new(terminals.len() + 1);
        nodes.join(hub, terminals.mates[0]);
        for [arrival, departure] in terminals.target_pairs() {
            nodes.join(arrival as u32, departure as u32);
        }
        let (of, count) = nodes.into_labels();
        let has_twin = terminals.mates[0] != 1;
        let to_twin = edges
            .iter()
            .filter(|edge| has_twin && edge.ends[0] == 0)
            .map(|edge| open.edge(edge.ends[1], hub - 1));
        let from_hub = terminals.hub_edges().filter(|edge| terminals.may_arrive(edge.ends[0]));
        let useful = edges.iter().copied().filter(|&edge| terminals.is_useful(edge));
        let penalties = first_penalties(terminals, &edges, mostly_two_way);
        let (mut costs, dearest): (Vec<_>, _) =
            (tour.iter().map(|edge| edge.cost).collect(), penalties[0] / 2.0);
        let mut ramps =
            Ramps::new(terminals, (*costs.select_nth_unstable(tour.len() / 2).1).max(1) as f64, dearest);
        ramps.learn(tour.iter().map(|&edge| (edge, 2.0)));
        let mut ascent = Self {
            terminals,
            finder: C::edge_finder(open),
            ceiling: open.scale.ceiling,
            nodes: Nodes { of, count },
            edges: Vec::new(),
            dearest,
            penalties,
            mostly_two_way,
            hoped_for: f64::NEG_INFINITY,
            entries: Vec::new(),
            values: [0.0; 2],
            is_too_steep: false,
            strides: None,
            ramps,
            sparse: SparseTree::default(),
        };
        ascent.add_edges(useful.chain(to_twin).chain(from_hub).collect());
        ascent
    }

    fn add_edges(&mut self, edges: Vec<Edge>) {
        self.edges.extend(edges.into_iter().filter(|edge| edge.cost < FORBIDDEN));
        self.edges.sort();
        self.edges.dedup();
        self.edges.shrink_to_fit();
    }

    /// Finds the lightest tree of the sparse graph. Returns what that suggests for a bound, and the tree's cost.
    fn weigh(&mut self, penalties: &[f64], surplus: &mut [f64]) -> (f64, f64) {
        sparse_tree(&self.nodes, &self.edges, penalties, &mut self.sparse);
        for terminal in self.terminals.all() {
            surplus[terminal as usize] = self.surplus_without_edges(terminal, penalties);
        }
        let mut cost = 0.0;
        for edge in self.sparse.tree.iter().map(|&index| self.edges[index as usize]) {
            cost += edge.cost as f64;
            edge.ends.into_iter().for_each(|end| surplus[end as usize] += 1.0);
        }
        surplus[self.terminals.len()] = 0.0;
        (cost + surplus.iter().zip(penalties).map(|(surplus, penalty)| surplus * penalty).sum::<f64>(), cost)
    }

    /// A departure may lead to the hub instead, for nothing, and does so if its penalty is negative.
    fn surplus_without_edges(&self, terminal: u32, penalties: &[f64]) -> f64 {
        let leaves = !self.terminals.may_arrive(terminal) && penalties[terminal as usize] < 0.0;
        f64::from(i32::from(leaves) - self.terminals.degree(terminal as usize))
    }

    /// A true bound under the present penalties, unless the clock stops first. The edges that the
    /// sparse graph turns out to lack are added to it.
    pub fn price(&mut self, clock: &mut Clock) -> Option<i64> {
        if self.is_too_steep {
            self.flatten(clock);
        }
        let (mut value, mut tree) = self.weigh_all(clock)?;
        if !self.is_too_steep && to_float(value) < 0.98 * self.hoped_for {
            let steep = self.penalties.clone();
            self.flatten(clock);
            match self.weigh_all(clock).filter(|flatter| flatter.0 > value) {
                Some(flatter) => (self.is_too_steep, (value, tree)) = (true, flatter),
                None => self.penalties = steep,
            }
        }
        if self.strides.is_none() {
            let inner = tree
                .iter()
                .filter(|edge| !edge.ends.iter().any(|&end| end == 0 || end == self.terminals.mates[0]));
            let sides = self.terminals.all().map(|terminal| self.terminals.side(terminal) as u8);
            self.strides = Some(Strides::new(&self.nodes, inner.copied().collect(), sides));
            self.ramps.learn(tree.iter().map(|&edge| (edge, 1.0)));
        }
        let from_hub =
            tree.iter().filter(|edge| self.mostly_two_way && edge.ends[1] as usize == self.terminals.len());
        self.entries = from_hub.map(|edge| edge.ends[0]).filter(|&arrival| arrival != 0).collect();
        self.values = [self.values[1], to_float(value)];
        self.add_edges(tree);
        clock.spend(4 * self.edges.len() as u64);
        Some(bound_from(value))
    }

    /// Whether its penalties rise and fall along roads, which takes more than one round to get right.
    pub fn has_ramps(&self) -> bool {
        self.is_too_steep
    }

    /// Whether the last round changed the bound by more than about a hundredth.
    pub fn is_moving(&self) -> bool {
        (self.values[1] - self.values[0]).abs() > 0.012 * self.values[1]
    }

    /// The exact value of the lightest tree over all edges, and that tree.
    fn weigh_all(&mut self, clock: &mut Clock) -> Option<(FixedPoint, Vec<Edge>)> {
        let rounding = round_penalties(&mut self.penalties, self.ceiling);
        let tree = full_tree(&self.nodes, &self.edges, &self.penalties, &mut *self.finder, clock)?;
        let weights = tree.iter().map(|edge| edge.weight(&self.penalties) - rounding);
        let refunds = self.terminals.all().map(|terminal| {
            self.surplus_without_edges(terminal, &self.penalties) * self.penalties[terminal as usize]
        });
        Some((weights.chain(refunds).map(fixed_from_float).sum(), tree))
    }

    /// The sparse graph lacks the long edges that would have kept a ramp from growing too steep, and gets them now.
    fn flatten(&mut self, clock: &mut Clock) {
        // At a slope of exactly 1, a finder would have to look at every edge down a ramp.
        let slope = if self.terminals.len() > 2000 { 0.999 } else { 1.0 };
        self.penalties.iter_mut().for_each(|penalty| *penalty *= slope);
        let mut edges = self.lightest(1, false, clock);
        flatten(self.terminals, &mut self.penalties, &mut edges, self.mostly_two_way);
        self.add_edges(edges);
    }

    fn lightest(&mut self, count: usize, all_round: bool, clock: &mut Clock) -> Vec<Edge> {
        let groups: Vec<_> = self.terminals.all().collect();
        let weighing = Weighing { penalties: &self.penalties, groups: &groups };
        self.finder.lightest(weighing, count, all_round, &mut |work| clock.spend(work))
    }

    /// Takes `steps` steps, whose size falls from `first_size` to `last_size` strides. It ends on the best
    /// penalties of the later steps, or on their mean. Needs a [`price`](Self::price) before it.
    pub fn climb(&mut self, steps: usize, [first_size, last_size]: [f64; 2], clock: &mut Clock) {
        const MOMENTUM: f64 = 0.7;
        /// The change of a slope, for a step of one stride.
        const RAMP_SHARE: f64 = 0.3;
        let terminals = self.terminals;
        let (mut penalties, mut mean) = (self.penalties.clone(), self.penalties.clone());
        let (mut surplus, mut direction) = (vec![0.0; penalties.len()], vec![0.0; terminals.len()]);
        let (mut uses, mut work) = (vec![0_u32; self.edges.len()], self.ramps.rewire());
        self.hoped_for = f64::NEG_INFINITY;
        for step in 0..=steps {
            if !clock.spend(std::mem::take(&mut work) + 2 * self.edges.len() as u64) {
                return;
            }
            let weight = 2.0 / (step + 2) as f64;
            mean.iter_mut().zip(&penalties).for_each(|(mean, penalty)| *mean += weight * (penalty - *mean));
            if step == steps {
                penalties.copy_from_slice(&mean);
            }
            let (value, tree_cost) = self.weigh(&penalties, &mut surplus);
            self.sparse.tree.iter().for_each(|&index| uses[index as usize] += 1);
            if 2 * step > steps && value > self.hoped_for {
                self.hoped_for = value;
                self.penalties.copy_from_slice(&penalties);
            }
            let size = first_size * (last_size / first_size).powf(step as f64 / steps as f64);
            if self.mostly_two_way {
                for [arrival, departure] in terminals.target_pairs() {
                    [surplus[arrival], surplus[departure]] =
                        [(surplus[arrival] + surplus[departure]) / 2.0; 2];
                }
            }
            for (along, surplus) in direction.iter_mut().zip(&surplus) {
                *along = MOMENTUM * *along + (1.0 - MOMENTUM) * surplus.min(6.0);
            }
            self.strides.as_mut().expect("there was a price").step(size, &direction, &mut penalties);
            let sides = 1 + usize::from(terminals.directed && !self.mostly_two_way);
            for side in 0..sides {
                let chosen = |terminal: u32| sides == 1 || terminals.side(terminal) == side;
                work += self.ramps.step(RAMP_SHARE * size, (&surplus, tree_cost), chosen, &mut penalties);
            }
            raise_ends(terminals, &mut penalties, self.dearest);
        }
        let used = self.edges.iter().zip(uses).filter(|&(_, uses)| uses > 0);
        self.ramps.learn(used.map(|(&edge, uses)| (edge, f64::from(uses) / steps as f64)));
    }

    /// Adds each terminal's lightest edges under the present penalties to the sparse graph.
    pub fn widen(&mut self, count: usize, clock: &mut Clock) {
        let edges = self.lightest(count, true, clock);
        self.add_edges(edges);
    }

    /// The sparse graph's edges in the closed instance, most promising first, and the penalties.
    pub fn advice(&self) -> (Vec<Edge>, Vec<f64>) {
        let (hub, twin) =
            (self.terminals.len() as u32, Some(self.terminals.mates[0]).filter(|&mate| mate != 1));
        let mut at_first = std::collections::HashSet::new();
        let closed = by_nearness(&self.nodes, &self.edges, &self.penalties).into_iter().filter_map(
            |Edge { ends: [a, b], cost }| {
                let ends = if Some(b) == twin { [0, a] } else { [a, b] };
                (b != hub && (ends[0] != 0 || at_first.insert(ends[1]))).then_some(Edge { ends, cost })
            },
        );
        let rides = likely_rides(self.terminals, &self.entries, &self.penalties);
        (rides.into_iter().chain(closed).collect(), self.penalties.clone())
    }
}
