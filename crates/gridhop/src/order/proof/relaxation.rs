//! The linear programme in terms of edges and cuts.

use std::collections::HashSet;

use rand::RngExt;

use super::cut::{Cut, LEAST_VIOLATION};
use super::lens::Lens;
use super::support::Support;
use super::{combs, subtours};
use crate::order::clock::Clock;
use crate::order::lp::{Lp, Status};
use crate::order::model::{Edge, FixedPoint, NONE, Terminals, fixed, to_float};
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
    pub cut: Cut,
    /// The crossings that edges between mates leave to be made.
    pub needed: i64,
    /// For how many solves in a row it has been slack.
    idle: u32,
}

pub(super) struct Relaxation<'a> {
    pub terminals: &'a Terminals,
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
    /// The edges that are not in the programme, and are not ruled out either.
    pub spare_edges: Vec<Edge>,
    spare_cuts: Vec<Cut>,
    random: Random,
}

impl<'a> Relaxation<'a> {
    /// `first_edges` must hold a tour.
    pub fn new(
        terminals: &'a Terminals,
        first_edges: &[Edge],
        spare_edges: Vec<Edge>,
        lens: Lens,
        seed: u64,
    ) -> Self {
        let mut relaxation = Self {
            terminals,
            lp: Lp::default(),
            lens,
            plain_lens: lens,
            centre: vec![0; terminals.len()],
            offset: 0,
            columns: Vec::new(),
            cuts: Vec::new(),
            spare_edges,
            spare_cuts: Vec::new(),
            random: seeded(seed),
        };
        for terminal in 0..terminals.len() {
            relaxation.lp.add_row([f64::from(terminals.degree(terminal)); 2], &[]);
            relaxation.columns.push(None);
        }
        relaxation.add_edges(first_edges);
        relaxation
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter_map(|(variable, column)| Some((variable, column.as_ref()?)))
    }

    /// The variable, the edge and the value, wherever that is not whole.
    pub fn fractional(&self) -> impl Iterator<Item = (usize, Edge, f64)> {
        let values = self.edges().map(|(variable, column)| (variable, column.edge, self.lp.value(variable)));
        values.filter(|&(.., value)| (1e-5..1.0 - 1e-5).contains(&value))
    }

    /// For each terminal and the hub, the sets that it is in among the rows that `wanted` accepts.
    /// A set is given as its row's place in `cuts`, and its own place in the cut; the lists are in order.
    pub fn memberships(&self, wanted: impl Fn(usize) -> bool) -> Vec<Vec<(u32, u32)>> {
        let mut lists = vec![Vec::new(); self.terminals.len() + 1];
        for (row, CutRow { cut, .. }) in self.cuts.iter().enumerate().filter(|&(row, _)| wanted(row)) {
            for (place, set) in (0..).zip(&cut.sets) {
                set.iter().for_each(|&member| lists[member as usize].push((row as u32, place)));
            }
        }
        lists
    }

    pub fn add_edges(&mut self, edges: &[Edge]) {
        let (memberships, terminals) = (self.memberships(|_| true), self.terminals.len() as u32);
        for &edge in edges {
            let mut entries: Vec<_> =
                edge.ends.into_iter().filter(|&end| end < terminals).map(|end| (end, 1.0)).collect();
            for_each_crossed(&memberships, edge.ends, |row| match entries.last_mut() {
                Some((last, times)) if *last == terminals + row => *times += 1.0,
                _ => entries.push((terminals + row, 1.0)),
            });
            let (reduced, jitter) = (fixed(edge.cost) - taken(&entries, &self.centre), self.random.random());
            self.lp.add_column(self.lens.cost(reduced) + self.lens.perturbation * jitter, UNDECIDED, entries);
            self.columns.push(Some(Column { edge, bounds: UNDECIDED, jitter }));
        }
    }

    fn add_cuts(&mut self, cuts: Vec<Cut>) {
        let mut incident = vec![Vec::new(); self.terminals.len() + 1];
        for (variable, &Column { edge: Edge { ends: [a, b], .. }, .. }) in self.edges() {
            incident[a as usize].push((b, variable as u32));
            incident[b as usize].push((a, variable as u32));
        }
        let mut inside = vec![false; self.terminals.len() + 1];
        for cut in cuts {
            let (mut crossing, mut needed) = (Vec::new(), i64::from(cut.crossings));
            for set in &cut.sets {
                set.iter().for_each(|&member| inside[member as usize] = true);
                for &member in set {
                    crossing.extend(
                        incident[member as usize]
                            .iter()
                            .filter(|edge| !inside[edge.0 as usize])
                            .map(|edge| edge.1),
                    );
                    needed -=
                        i64::from(inside.get(self.terminals.mates[member as usize] as usize) == Some(&false));
                }
                set.iter().for_each(|&member| inside[member as usize] = false);
            }
            crossing.sort_unstable();
            let entries: Vec<_> =
                crossing.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).collect();
            // No sum reaches the upper bound, as each member has two edges.
            self.lp.add_row([needed as f64, 2.0 * cut.size() as f64 + 1.0], &entries);
            self.columns.push(None);
            self.cuts.push(CutRow { cut, needed, idle: 0 });
            self.centre.push(0);
        }
    }

    /// The objective that stands for a cost.
    pub fn objective_at(&self, cost: i64) -> f64 {
        to_float(fixed(cost) - self.offset) / self.lens.unit
    }

    /// The objective past which the programme's duals should prove the bound `cutoff`.
    pub fn objective_for(&self, cutoff: i64) -> f64 {
        let perturbed = (self.lens.perturbation + 1e-13) * self.terminals.len() as f64;
        self.objective_at(cutoff) - 0.99 / self.lens.unit + perturbed
    }

    /// Stops once the objective passes `cutoff`; or, to be `thorough`, once it is far past.
    pub fn solve(&mut self, cutoff: i64, thorough: bool, clock: &mut Clock) -> Status {
        let beyond = if thorough { self.terminals.len() as f64 } else { 0.0 };
        self.lp.solve(self.objective_for(cutoff) + beyond, clock)
    }

    pub fn support(&self) -> Support {
        let mates =
            (0..).zip(&self.terminals.mates).filter(|&(terminal, &mate)| mate != NONE && terminal < mate);
        let used = self
            .edges()
            .map(|(variable, column)| (column.edge.ends, self.lp.value(variable)))
            .filter(|edge| edge.1 > 1e-6);
        Support::new(
            self.terminals.len(),
            used.chain(mates.map(|(terminal, &mate)| ([terminal, mate], 1.0))).collect(),
        )
    }

    /// Adds the cuts that the solution violates most, and drops rows that have long been idle.
    /// Combs are sought only if `comb_tries` is not 0. Says whether it added any.
    pub fn separate(&mut self, comb_tries: usize, clock: &mut Clock) -> bool {
        let (support, mut found) = (self.support(), Vec::new());
        let mut marks = vec![false; self.terminals.len() + 1];
        let most = 30 + self.terminals.len() / 8;
        subtours::find(&support, &mut found);
        clock.spend(40 * support.edges.len() as u64);
        if comb_tries > 0 {
            clock.spend(self.spare_cuts.iter().map(Cut::size).sum::<usize>() as u64 / 2);
            found.extend(
                self.spare_cuts.extract_if(.., |cut| cut.violation(&support, &mut marks) > LEAST_VIOLATION),
            );
            if found.len() < most / 4 {
                combs::find(&support, comb_tries, &mut self.random, &mut found);
                clock.spend((30 * comb_tries * support.edges.len()) as u64);
            }
        }
        found.sort_unstable();
        found.dedup();
        let mut scored: Vec<_> =
            found.into_iter().map(|cut| (cut.violation(&support, &mut marks), cut)).collect();
        scored.retain(|(violation, _)| *violation > LEAST_VIOLATION);
        scored.sort_by(|a, b| (b.0 - 1e-5 * b.1.size() as f64).total_cmp(&(a.0 - 1e-5 * a.1.size() as f64)));
        // Merging in different orders finds one comb in many guises, which share their handle's border.
        let mut seen = HashSet::new();
        scored.retain(|(violation, cut)| {
            cut.sets.len() == 1
                || seen.insert((
                    (violation * 1e4) as i64,
                    cut.sets.len(),
                    cut.sets[0][0],
                    cut.sets[0].len() / 4,
                ))
        });
        scored.truncate(most);
        if scored.is_empty() {
            return false;
        }
        self.drop_idle_rows();
        self.add_cuts(scored.into_iter().map(|(_, cut)| cut).collect());
        true
    }

    fn drop_idle_rows(&mut self) {
        const SPARE_CUTS: usize = 1500;
        const PATIENCE: u32 = 3;
        let mut keep = vec![true; self.lp.variable_count()];
        for (place, row) in self.cuts.iter_mut().enumerate() {
            let slack = self.lp.slack_of(self.terminals.len() + place);
            // A row with a part in the costs has to stay.
            row.idle = if self.lp.is_basic(slack) && self.centre[self.terminals.len() + place] == 0 {
                row.idle + 1
            } else {
                0
            };
            keep[slack] = row.idle <= PATIENCE;
        }
        let mut is_kept = (0..self.centre.len()).map(|row| keep[self.lp.slack_of(row)]);
        self.centre.retain(|_| is_kept.next() == Some(true));
        self.spare_cuts.extend(self.cuts.extract_if(.., |row| row.idle > PATIENCE).map(|row| row.cut));
        self.spare_cuts.drain(..self.spare_cuts.len().saturating_sub(SPARE_CUTS));
        self.retain(&keep);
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

/// Calls `crossed(row)` once for each set that holds just one of `ends`, in the order of the rows.
#[inline]
pub(super) fn for_each_crossed(
    memberships: &[Vec<(u32, u32)>],
    ends: [u32; 2],
    mut crossed: impl FnMut(u32),
) {
    let [mut a, mut b] = ends.map(|end| memberships[end as usize].as_slice());
    while let Some(&least) = a.first().into_iter().chain(b.first()).min() {
        let (in_a, in_b) = (a.first() == Some(&least), b.first() == Some(&least));
        if in_a != in_b {
            crossed(least.0);
        }
        (a, b) = (&a[usize::from(in_a)..], &b[usize::from(in_b)..]);
    }
}
