//! True bounds from the programme's duals, in whole numbers and over every edge.
//!
//! For any duals (those of cuts not negative), a tour costs at least the rows' needs times their
//! duals, plus the reduced costs of its edges. So rounding in the simplex can weaken a bound, but
//! never make it wrong.

use super::borders::Borders;
use super::cut::Cut;
use super::relaxation::{CutRow, Relaxation, UNDECIDED, taken};
use super::spare::{SpareEdges, Tolls};
use crate::order::clock::Clock;
use crate::order::model::{Edge, FixedPoint, bound_from, fixed, fixed_from_float, to_float};

pub(super) struct Prices {
    /// No tour within the variables' bounds costs less.
    total: FixedPoint,
    /// Each variable's reduced cost.
    reduced: Vec<FixedPoint>,
    /// The spare edges that the bound would like to use: their reduced costs, or less.
    wanted: Vec<(FixedPoint, Edge)>,
    /// The part of the total that comes from spare edges, wanted or passed over.
    promised: FixedPoint,
}

/// Poor duals make most edges look good. A node keeps only so many of those to later nodes in view.
const MOST_WANTED: usize = 64;

/// So many edges are priced exactly at a time.
const CHUNK: usize = 4096;

impl Prices {
    pub fn bound(&self) -> i64 {
        bound_from(self.total)
    }

    pub fn wants_edges(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// The size of the costs that decide what comes next: the gap between `cutoff` and the bound of the
    /// programme's own edges, or else the most that a spare edge promises.
    pub fn at_stake(&self, cutoff: i64) -> f64 {
        let promises = self.wanted.iter().map(|&(reduced, _)| -reduced);
        let gap = fixed(cutoff) - self.total + self.promised;
        to_float(promises.fold(gap.abs(), FixedPoint::max))
    }
}

/// The duals as if no row had shifts.
struct Duals<'a> {
    nodes: Vec<FixedPoint>,
    /// Only those above 0.
    cuts: Vec<(&'a Cut, FixedPoint)>,
}

impl<'a> Duals<'a> {
    fn new(rows: &[FixedPoint], cuts: &'a [CutRow]) -> Self {
        let (nodes, of_cuts) = rows.split_at(rows.len() - cuts.len());
        let mut duals = Self { nodes: nodes.to_vec(), cuts: Vec::new() };
        for (row, &dual) in cuts.iter().zip(of_cuts).filter(|&(_, &dual)| dual > 0) {
            row.shifts
                .iter()
                .for_each(|&(node, times)| duals.nodes[node as usize] -= i128::from(times) * dual);
            duals.cuts.push((&row.cut, dual));
        }
        duals
    }

    fn tolls(&self) -> Tolls<'_> {
        let borders = self.cuts.iter().flat_map(|&(cut, dual)| cut.sets().iter().map(move |set| (set, dual)));
        Tolls { nodes: &self.nodes, borders: borders.collect() }
    }

    /// Works out the reduced costs of edges between nodes.
    fn reduce(&self, edges: &mut [(FixedPoint, Edge)], clock: &mut Clock) {
        for (reduced, Edge { ends: [a, b], cost }) in edges.iter_mut() {
            *reduced = fixed(*cost) - self.nodes[*a as usize] - self.nodes[*b as usize];
        }
        let mut borders = Borders::new(self.nodes.len(), edges.iter().map(|(_, edge)| edge.ends));
        self.cuts.iter().for_each(|&(cut, dual)| borders.for_each(cut, |edge| edges[edge].0 -= dual));
        clock.spend(borders.work + 10 * edges.len() as u64);
    }
}

/// The spare edges whose reduced costs may be negative, in linear memory.
#[derive(Default)]
struct Shortlist {
    /// With their reduced costs, or less.
    edges: Vec<(FixedPoint, Edge)>,
    /// The same, summed over those for which there was no room.
    passed_over: FixedPoint,
}

impl Shortlist {
    /// Chooses by lower bounds, and prices only the chosen exactly. `None` if the clock stops first.
    fn by_tolls(
        spare: &mut SpareEdges,
        known: impl Iterator<Item = [u32; 2]>,
        duals: &Duals,
        clock: &mut Clock,
    ) -> Option<Self> {
        let mut list = Self::default();
        spare.scan(known, &duals.tolls(), clock, |edge, least, _| {
            list.offer(least, edge);
            true
        })?;
        // Once there are more than the programme can take, lower bounds will do for the rest.
        list.edges.sort_unstable();
        clock.spend(8 * list.edges.len() as u64);
        let mut certain = 0;
        for edges in list.edges.chunks_mut(CHUNK) {
            if certain < 4 * duals.nodes.len() && clock.is_running() {
                duals.reduce(edges, clock);
                certain += edges.iter().filter(|edge| edge.0 < 0).count();
            }
        }
        list.edges.retain(|&(reduced, _)| reduced < 0);
        Some(list)
    }

    /// Chooses by the reduced costs themselves, which is slower. `None` if the clock stops first.
    fn exact(
        spare: &mut SpareEdges,
        known: impl Iterator<Item = [u32; 2]>,
        duals: &Duals,
        clock: &mut Clock,
    ) -> Option<Self> {
        let (mut list, mut chunk) = (Self::default(), Vec::new());
        let mut settle = |chunk: &mut Vec<_>, clock: &mut Clock| {
            duals.reduce(chunk, clock);
            chunk.drain(..).for_each(|(reduced, edge)| list.offer(reduced, edge));
        };
        spare.scan(known, &duals.tolls(), clock, |edge, least, clock| {
            chunk.extend((least < 0).then_some((least, edge)));
            if chunk.len() == CHUNK {
                settle(&mut chunk, clock);
            }
            true
        })?;
        settle(&mut chunk, clock);
        Some(list)
    }

    /// The edges must come in the order of their first ends.
    #[inline]
    fn offer(&mut self, reduced: FixedPoint, edge: Edge) {
        if reduced >= 0 {
            return;
        }
        let Self { edges, passed_over } = self;
        edges.push((reduced, edge));
        let first = edges.len().saturating_sub(2 * MOST_WANTED);
        if edges.len() >= 2 * MOST_WANTED && edges[first].1.ends[0] == edge.ends[0] {
            edges[first..].select_nth_unstable(MOST_WANTED);
            *passed_over += edges.drain(first + MOST_WANTED..).map(|edge| edge.0).sum::<FixedPoint>();
        }
    }
}

impl Relaxation<'_> {
    /// The duals of the last solve, in costs. Those of cuts are not negative.
    pub fn row_duals(&self) -> Vec<FixedPoint> {
        /// Far more than any cost, and little enough that no sum overflows.
        const MOST: FixedPoint = 1 << 93;
        let duals = self.lp.duals().iter().zip(&self.centre).enumerate().map(|(row, (dual, centre))| {
            let dual = fixed_from_float(dual * self.lens.unit).saturating_add(*centre);
            dual.clamp(if row < self.nodes.len() { -MOST } else { 0 }, MOST)
        });
        duals.collect()
    }

    /// The sum over the rows of what each needs, times its dual.
    pub fn needs_at(&self, duals: &[FixedPoint]) -> FixedPoint {
        let degrees = self.nodes.degrees.iter().map(|&degree| degree.into());
        let needs = degrees.chain(self.cuts.iter().map(|cut| cut.needed));
        needs.zip(duals).map(|(needed, dual): (i64, _)| i128::from(needed) * dual).sum()
    }

    /// Needs a solve since the last change to the programme. `None` if the clock stops first.
    pub fn price(&mut self, clock: &mut Clock) -> Option<Prices> {
        let rows = self.row_duals();
        let mut total = self.needs_at(&rows);
        let mut reduced = vec![0; self.columns.len()];
        for (variable, column) in self.edges() {
            reduced[variable] = fixed(column.edge.cost) - taken(self.lp.column(variable), &rows);
            total += reduced[variable]
                * i128::from(self.lp.bounds(variable)[usize::from(reduced[variable] < 0)] as i32);
        }
        clock.spend(4 * self.columns.len() as u64);
        let duals = Duals::new(&rows, &self.cuts);
        let known = || self.columns.iter().flatten().map(|column| column.edge.ends);
        let mut shortlist = Shortlist::by_tolls(&mut self.spare_edges, known(), &duals, clock)?;
        // Tolls overcharge the edges within a domino. With no edge to add, that loss would stay for good.
        if shortlist.edges.is_empty() && shortlist.passed_over < 0 {
            shortlist = Shortlist::exact(&mut self.spare_edges, known(), &duals, clock)?;
        }
        let Shortlist { edges: wanted, passed_over } = shortlist;
        let promised = passed_over + wanted.iter().map(|&(reduced, _)| reduced).sum::<FixedPoint>();
        Some(Prices { total: total + promised, reduced, wanted, promised })
    }

    /// Moves the most wanted spare edges into the programme.
    pub fn add_wanted(&mut self, Prices { mut wanted, .. }: Prices, clock: &mut Clock) {
        wanted.sort_unstable();
        // A few at each node, since the duals there will have moved after the first.
        let mut counts = vec![0; self.nodes.len()];
        let has_room = |edge: &Edge| {
            let ends = edge.ends.map(|end| end as usize);
            let has_room = counts[ends[0]].max(counts[ends[1]]) < 3;
            ends.into_iter().for_each(|end| counts[end] += usize::from(has_room));
            has_room
        };
        let edges: Vec<_> = wanted.into_iter().map(|(_, edge)| edge).filter(has_room).collect();
        clock.spend(self.add_edges(&edges));
    }

    /// The edges that every tour below `cutoff` within the present bounds must have, or must lack.
    pub fn implied(&self, prices: &Prices, cutoff: i64) -> Vec<(usize, bool)> {
        let undecided = self
            .edges()
            .map(|(variable, _)| variable)
            .filter(|&variable| self.lp.bounds(variable) == UNDECIDED);
        let decided =
            undecided.filter(|&variable| bound_from(prices.total + prices.reduced[variable].abs()) >= cutoff);
        decided.map(|variable| (variable, prices.reduced[variable] < 0)).collect()
    }

    /// Rules out for good whatever no tour below `cutoff` can do. No branch may be in force.
    pub fn eliminate(&mut self, prices: &Prices, cutoff: i64, clock: &mut Clock) {
        let (duals, limit) =
            (Duals::new(&self.row_duals(), &self.cuts), fixed(cutoff - 1) - prices.total + 1);
        let known = self.columns.iter().flatten().map(|column| column.edge.ends);
        self.spare_edges.scan(known, &duals.tolls(), clock, |_, least, _| least < limit);
        for (variable, used) in self.implied(prices, cutoff) {
            let bounds = [f64::from(u8::from(used)); 2];
            self.lp.set_bounds(variable, bounds);
            self.columns[variable].as_mut().expect("it is an edge").bounds = bounds;
        }
        let is_dead =
            |variable: usize| self.columns[variable].as_ref().is_some_and(|column| column.bounds[1] == 0.0);
        let keep: Vec<_> = (0..self.columns.len())
            .map(|variable| !is_dead(variable) || self.lp.is_basic(variable))
            .collect();
        self.retain(&keep);
    }
}
