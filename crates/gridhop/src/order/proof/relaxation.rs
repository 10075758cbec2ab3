//! The linear programme in terms of edges and cuts.

use std::sync::Arc;

use rand::RngExt;

use super::cut::Cut;
use super::lens::Lens;
use super::nodes::Nodes;
use super::rows::{RowMaker, Shift};
use super::separation::Request;
use super::spare::{AllPartners, SpareEdges};
use super::support::Support;
use crate::order::clock::Clock;
use crate::order::lp::{Lp, Status};
use crate::order::model::{Edge, FixedPoint, fixed, to_float};
use crate::random::{Random, seeded};

/// What an edge may be in every tour that could still beat the best one.
pub(super) const UNDECIDED: [f64; 2] = [0.0, 1.0];

pub(super) struct Column {
    pub edge: Edge,
    pub bounds: [f64; 2],
    /// Its share of the perturbation.
    pub jitter: f64,
}

pub(super) struct CutRow {
    pub cut: Arc<Cut>,
    pub shifts: Vec<Shift>,
    /// The least sum of the row, given the edges between mates and the shifts.
    pub needed: i64,
    /// For how many rounds in a row it has been slack.
    idle: u32,
    /// Whether it has ever been binding. If not at once, it is dropped for good.
    has_bound: bool,
}

pub(super) struct Relaxation<'a> {
    pub nodes: Nodes,
    pub lp: Lp,
    pub lens: Lens,
    /// The one through which costs are seen as they are.
    pub plain_lens: Lens,
    /// For each row, the dual that is already taken out of the programme's costs; 0 with the plain lens.
    pub centre: Vec<FixedPoint>,
    /// The cost for which an objective of 0 stands.
    pub offset: FixedPoint,
    /// For each variable; `None` for a row's slack.
    pub columns: Vec<Option<Column>>,
    /// The rows after the terminals' own.
    pub cuts: Vec<CutRow>,
    pub spare_edges: SpareEdges<'a>,
    /// See [`Request::retired`].
    retired: Vec<Arc<Cut>>,
    random: Random,
}

impl<'a> Relaxation<'a> {
    /// It has no edges yet. The first to be added must hold a tour.
    pub fn new(nodes: Nodes, all: AllPartners<'a>, lens: Lens, seed: u64) -> Self {
        let mut lp = Lp::default();
        nodes.degrees.iter().for_each(|&degree| lp.add_row([f64::from(degree); 2], &[]));
        Self {
            lp,
            lens,
            plain_lens: lens,
            centre: vec![0; nodes.len()],
            offset: 0,
            columns: nodes.degrees.iter().map(|_| None).collect(),
            cuts: Vec::new(),
            spare_edges: SpareEdges::new(nodes.len(), all),
            retired: Vec::new(),
            random: seeded(seed),
            nodes,
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter_map(|(variable, column)| Some((variable, column.as_ref()?)))
    }

    /// The variable, the edge and the value, wherever that is not whole.
    pub fn fractional(&self) -> impl Iterator<Item = (usize, Edge, f64)> {
        let values = self.edges().map(|(variable, column)| (variable, column.edge, self.lp.value(variable)));
        values.filter(|&(.., value)| (1e-5..1.0 - 1e-5).contains(&value))
    }

    /// Returns the work.
    pub fn add_edges(&mut self, edges: &[Edge]) -> u64 {
        if edges.is_empty() {
            return 0;
        }
        let (nodes, ends): (_, Vec<_>) =
            (self.nodes.len() as u32, edges.iter().map(|edge| edge.ends).collect());
        let at_ends =
            |ends: &[u32; 2]| ends.iter().filter(|&&end| end < nodes).map(|&end| (end, 1.0)).collect();
        let mut columns: Vec<Vec<_>> = ends.iter().map(at_ends).collect();
        let mut work = 30 * edges.len() as u64;
        if !self.cuts.is_empty() {
            let mut maker = RowMaker::new(self.nodes.len(), &ends, ends.len());
            for (row, CutRow { cut, shifts, .. }) in (nodes..).zip(&self.cuts) {
                maker
                    .row(cut, shifts)
                    .into_iter()
                    .for_each(|(edge, times)| columns[edge as usize].push((row, times)));
            }
            work += maker.borders.work;
        }
        for (&edge, entries) in edges.iter().zip(columns) {
            let (reduced, jitter) = (fixed(edge.cost) - taken(&entries, &self.centre), self.random.random());
            self.lp.add_column(self.lens.cost(reduced) + self.lens.perturbation * jitter, UNDECIDED, entries);
            self.columns.push(Some(Column { edge, bounds: UNDECIDED, jitter }));
            self.spare_edges.remove(edge);
        }
        work
    }

    /// Also drops the rows that have long been idle.
    pub fn add_cuts(&mut self, cuts: Vec<Arc<Cut>>, clock: &mut Clock) {
        self.drop_idle_rows();
        let (variables, mut ends): (Vec<_>, Vec<_>) =
            self.edges().map(|(variable, column)| (variable as u32, column.edge.ends)).unzip();
        ends.extend(&self.nodes.mated);
        let mut maker = RowMaker::new(self.nodes.len(), &ends, variables.len());
        for cut in cuts {
            let (mut entries, shifts) = maker.sparse_row(&cut);
            let shifted = shifts.iter().map(|&(node, times)| times * self.nodes.degrees[node as usize]);
            let mut given = i64::from(shifted.sum::<i32>());
            entries.retain_mut(|(edge, times)| {
                let variable = variables.get(*edge as usize);
                match variable {
                    Some(&variable) => *edge = variable,
                    None => given += *times as i64,
                }
                variable.is_some()
            });
            let needed = cut.least() - given;
            self.lp.add_row([needed as f64, (cut.beyond_most() - given) as f64], &entries);
            self.columns.push(None);
            self.cuts.push(CutRow { cut, shifts, needed, idle: 0, has_bound: false });
            self.centre.push(0);
        }
        clock.spend(maker.borders.work + 5 * ends.len() as u64);
    }

    /// The objective that stands for a cost.
    pub fn objective_at(&self, cost: i64) -> f64 {
        to_float(fixed(cost) - self.offset) / self.lens.unit
    }

    /// The objective past which the programme's duals should prove the bound `cutoff`.
    pub fn objective_for(&self, cutoff: i64) -> f64 {
        let perturbed = (self.lens.perturbation + 1e-13) * self.nodes.len() as f64;
        self.objective_at(cutoff) - 0.99 / self.lens.unit + perturbed
    }

    /// Stops once the objective passes `cutoff`; or, to be `thorough`, once it is far past.
    pub fn solve(&mut self, cutoff: i64, thorough: bool, clock: &mut Clock) -> Status {
        let beyond = if thorough { self.nodes.len() as f64 } else { 0.0 };
        self.lp.solve(self.objective_for(cutoff) + beyond, clock)
    }

    /// For the cuts that the last solution violates.
    pub fn request(&mut self, effort: usize) -> Request {
        let values = self.edges().map(|(variable, column)| (column.edge.ends, self.lp.value(variable)));
        let used =
            values.filter(|edge| edge.1 > 1e-6).chain(self.nodes.mated.iter().map(|&ends| (ends, 1.0)));
        let rows = (self.nodes.len()..).zip(&self.cuts);
        let binding = rows.filter(|&(number, row)| {
            !self.lp.is_basic(self.lp.slack_of(number)) && !row.cut.dominoes().is_empty()
        });
        Request {
            support: Support::new(self.nodes.len(), used.collect()),
            binding: binding.map(|(_, row)| row.cut.clone()).collect(),
            retired: std::mem::take(&mut self.retired),
            effort,
        }
    }

    fn drop_idle_rows(&mut self) {
        const PATIENCE: u32 = 2;
        let is_dropped = |row: &CutRow| row.idle > if row.has_bound { PATIENCE } else { 0 };
        let mut keep = vec![true; self.lp.variable_count()];
        for (number, row) in (self.nodes.len()..).zip(&mut self.cuts) {
            let slack = self.lp.slack_of(number);
            // A row with a part in the costs has to stay.
            let is_idle = self.lp.is_basic(slack) && self.centre[number] == 0;
            (row.idle, row.has_bound) = if is_idle { (row.idle + 1, row.has_bound) } else { (0, true) };
            keep[slack] = !is_dropped(row);
        }
        // Dropping any takes a pass over all entries.
        if 10 * self.cuts.iter().filter(|row| is_dropped(row)).count() < self.cuts.len() {
            return;
        }
        let mut is_kept = (0..self.centre.len()).map(|row| keep[self.lp.slack_of(row)]);
        self.centre.retain(|_| is_kept.next() == Some(true));
        let dropped = self.cuts.extract_if(.., |row| is_dropped(row));
        self.retired.extend(dropped.filter(|row| row.has_bound).map(|row| row.cut));
        self.retain(&keep);
    }

    /// The solution's edges between terminals, the most used first.
    pub fn used_edges(&self) -> Vec<Edge> {
        let values = self
            .edges()
            .map(|(variable, column)| ((self.lp.value(variable) * 1e4).round() as i32, column.edge));
        let mut used: Vec<_> = values.filter(|&(value, _)| value > 0).collect();
        used.sort_by_key(|&(value, edge)| (-value, edge.cost));
        used.into_iter().filter_map(|(_, edge)| self.nodes.edge_to_terminals(edge)).collect()
    }

    pub fn retain(&mut self, keep: &[bool]) {
        if keep.contains(&false) {
            self.lp.retain(keep);
            let mut keep = keep.iter();
            self.columns.retain(|_| keep.next() == Some(&true));
        }
    }
}

/// What the duals of the rows take off the cost of a column with these entries, which are whole.
#[inline]
pub(super) fn taken(entries: &[(u32, f64)], duals: &[FixedPoint]) -> FixedPoint {
    entries.iter().map(|&(row, times)| i128::from(times as i32) * duals[row as usize]).sum()
}
