//! The linear programme in terms of edges and cuts.

use std::collections::HashSet;

use rand::RngExt;

use super::cut::{Cut, LEAST_VIOLATION};
use super::support::Support;
use super::{combs, subtours};
use crate::random::Random;
use crate::tour::NONE;
use crate::tour::clock::Clock;
use crate::tour::instance::{Edge, Instance};
use crate::tour::lp::{Lp, Status};

/// What an edge may be in every tour that could still beat the best one.
pub(super) const UNDECIDED: [f64; 2] = [0.0, 1.0];

pub(super) struct Column {
    pub edge: Edge,
    pub bounds: [f64; 2],
}

pub(super) struct Row {
    pub cut: Cut,
    /// The crossings that edges between mates leave to be made.
    pub needed: i64,
    /// For how many solves in a row it has been slack.
    idle: u32,
}

pub(super) struct Relaxation<'a> {
    pub instance: &'a Instance<'a>,
    pub lp: Lp,
    /// The cost that is 1 in the programme, and the most by which a cost is raised there to break ties.
    pub unit: f64,
    perturbation: f64,
    /// For each variable; `None` for a row's slack.
    pub columns: Vec<Option<Column>>,
    /// The rows after the terminals' own.
    pub rows: Vec<Row>,
    /// The edges that are not in the programme, and are not ruled out either.
    pub spare_edges: Vec<Edge>,
    spare_cuts: Vec<Cut>,
    random: Random,
}

impl<'a> Relaxation<'a> {
    /// `first_edges` must hold a tour. `cost` is that of a good one.
    pub fn new(
        instance: &'a Instance<'a>,
        first_edges: &[Edge],
        spare_edges: Vec<Edge>,
        cost: i64,
        seed: u64,
    ) -> Self {
        let unit = cost as f64 / instance.len() as f64;
        let room = (cost - instance.proving_bound(cost) + 1) as f64;
        let mut relaxation = Self {
            instance,
            lp: Lp::default(),
            unit,
            perturbation: (0.2 * room / cost as f64).min(1e-5),
            columns: Vec::new(),
            rows: Vec::new(),
            spare_edges,
            spare_cuts: Vec::new(),
            random: crate::random::seeded(seed),
        };
        for terminal in 0..instance.len() {
            relaxation.lp.add_row([f64::from(instance.degree(terminal)); 2], &[]);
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
    /// A set is given as its row's place in `rows`, and its own place in the cut; the lists are in order.
    pub fn memberships(&self, wanted: impl Fn(usize) -> bool) -> Vec<Vec<(u32, u32)>> {
        let mut lists = vec![Vec::new(); self.instance.len() + 1];
        for (row, Row { cut, .. }) in self.rows.iter().enumerate().filter(|&(row, _)| wanted(row)) {
            for (place, set) in (0..).zip(&cut.sets) {
                set.iter().for_each(|&member| lists[member as usize].push((row as u32, place)));
            }
        }
        lists
    }

    pub fn add_edges(&mut self, edges: &[Edge]) {
        let (memberships, terminals) = (self.memberships(|_| true), self.instance.len() as u32);
        for &edge in edges {
            let mut entries: Vec<_> =
                edge.ends.into_iter().filter(|&end| end < terminals).map(|end| (end, 1.0)).collect();
            for_each_crossed(&memberships, edge.ends, |row| match entries.last_mut() {
                Some((last, times)) if *last == terminals + row => *times += 1.0,
                _ => entries.push((terminals + row, 1.0)),
            });
            let cost = edge.cost as f64 / self.unit + self.perturbation * self.random.random::<f64>();
            self.lp.add_column(cost, UNDECIDED, entries);
            self.columns.push(Some(Column { edge, bounds: UNDECIDED }));
        }
    }

    fn add_cuts(&mut self, cuts: Vec<Cut>) {
        let mut incident = vec![Vec::new(); self.instance.len() + 1];
        for (variable, &Column { edge: Edge { ends: [a, b], .. }, .. }) in self.edges() {
            incident[a as usize].push((b, variable as u32));
            incident[b as usize].push((a, variable as u32));
        }
        let mut inside = vec![false; self.instance.len() + 1];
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
                        i64::from(inside.get(self.instance.mates[member as usize] as usize) == Some(&false));
                }
                set.iter().for_each(|&member| inside[member as usize] = false);
            }
            crossing.sort_unstable();
            let entries: Vec<_> =
                crossing.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).collect();
            // No sum reaches the upper bound, as each member has two edges.
            self.lp.add_row([needed as f64, 2.0 * cut.size() as f64 + 1.0], &entries);
            self.columns.push(None);
            self.rows.push(Row { cut, needed, idle: 0 });
        }
    }

    /// The objective past which the programme's duals should prove the bound `cutoff`.
    pub fn objective_for(&self, cutoff: i64) -> f64 {
        (cutoff as f64 - 0.99) / self.unit + (self.perturbation + 1e-13) * self.instance.len() as f64
    }

    pub fn solve(&mut self, cutoff: i64, clock: &mut Clock) -> Status {
        self.lp.solve(self.objective_for(cutoff), clock)
    }

    pub fn support(&self) -> Support {
        let mates =
            (0..).zip(&self.instance.mates).filter(|&(terminal, &mate)| mate != NONE && terminal < mate);
        let used = self
            .edges()
            .map(|(variable, column)| (column.edge.ends, self.lp.value(variable)))
            .filter(|edge| edge.1 > 1e-6);
        Support::new(
            self.instance.len(),
            used.chain(mates.map(|(terminal, &mate)| ([terminal, mate], 1.0))).collect(),
        )
    }

    /// Adds the cuts that the solution violates most, and drops rows that have long been idle.
    /// Combs are sought only if `comb_tries` is not 0. Says whether it added any.
    pub fn separate(&mut self, comb_tries: usize, clock: &mut Clock) -> bool {
        let (support, mut found) = (self.support(), Vec::new());
        let mut marks = vec![false; self.instance.len() + 1];
        let most = 30 + self.instance.len() / 8;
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
        for (place, row) in self.rows.iter_mut().enumerate() {
            let slack = self.lp.slack_of(self.instance.len() + place);
            row.idle = if self.lp.is_basic(slack) { row.idle + 1 } else { 0 };
            keep[slack] = row.idle <= PATIENCE;
        }
        self.spare_cuts.extend(self.rows.extract_if(.., |row| row.idle > PATIENCE).map(|row| row.cut));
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
