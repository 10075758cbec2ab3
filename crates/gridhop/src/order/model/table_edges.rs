//! Finds light edges by one pass over a table. Its columns are slow to read, so each entry of a row serves
//! both of its ends.

use super::finder::{CostSource, EdgeFinder, Lightest, Spend, Weighing, keep_lightest};
use super::instance::Instance;
use super::lengths::Lengths;
use super::table::Table;
use super::terminals::{Edge, NONE};
use crate::lanes::greater;

struct TableEdges<'a>(&'a Instance<'a, Table>);

impl CostSource for Table {
    fn edge_finder<'a>(instance: &'a Instance<'a, Self>) -> Box<dyn EdgeFinder + 'a> {
        Box::new(TableEdges(instance))
    }
}

impl EdgeFinder for TableEdges<'_> {
    fn lightest(&mut self, weighing: Weighing, count: usize, all_round: bool, spend: Spend) -> Vec<Edge> {
        let terminals = self.0.terminals.len();
        let mut lists = vec![Vec::new(); terminals];
        self.scan(weighing, vec![f64::INFINITY; terminals], spend, |end, edge, weight| {
            keep_lightest(&mut lists[end], count, edge, weight)
        });
        let mut edges: Vec<_> = lists.into_iter().flatten().map(|(_, edge)| edge).collect();
        let has_places = !self.0.terminals.directed || self.0.source.loss_by_skipping().is_some();
        if all_round && has_places && weighing.penalties.iter().all(|&penalty| penalty == 0.0) {
            self.add_all_round(&mut edges);
        }
        edges
    }

    fn leave_groups(
        &mut self,
        weighing: Weighing,
        lightest: &mut [Lightest],
        _floors: &mut [f64],
        spend: Spend,
    ) -> Option<()> {
        let limits = weighing.groups.iter().map(|&group| lightest[group as usize].0).collect();
        self.scan(weighing, limits, spend, |end, edge, weight| {
            let best = &mut lightest[weighing.groups[end] as usize];
            *best = if weight < best.0 { (weight, edge) } else { *best };
            best.0
        })
    }
}

impl TableEdges<'_> {
    /// A table has no quadrants. Instead each terminal gets an edge to the nearest site that is no nearer to any of
    /// those that it has. O(n²) with a small factor.
    fn add_all_round(&self, edges: &mut Vec<Edge>) {
        const MOST: usize = 5;
        let Instance { source, terminals, .. } = self.0;
        let mut arrivals = vec![NONE; source.size()];
        let placed = || terminals.all().filter_map(|terminal| Some((terminal, terminals.site(terminal)?)));
        placed()
            .filter(|&(terminal, _)| terminals.may_arrive(terminal))
            .for_each(|(terminal, site)| arrivals[site] = terminal);
        let mut open = Vec::new();
        for (from, site) in placed().filter(|&(terminal, _)| terminals.may_depart(terminal)) {
            open.clear();
            open.extend(
                source
                    .row(site)
                    .iter()
                    .copied()
                    .zip(0..)
                    .filter(|&(_, other)| other != site && arrivals[other] != NONE),
            );
            for _ in 0..MOST {
                let Some(&(_, nearest)) = open.iter().min_by_key(|(length, _)| length.to_bits()) else {
                    break;
                };
                let edge = self.0.edge(from, arrivals[nearest]);
                edges.extend(
                    (terminals.may_join(from, arrivals[nearest]) && terminals.is_useful(edge))
                        .then_some(edge),
                );
                let row = source.row(nearest);
                open.retain(|&(length, other)| length <= row[other] && other != nearest);
            }
        }
    }

    /// Calls `found(end, edge, weight)` for each edge that weighs less than the limit of its end `end`;
    /// `found` returns the new limit.
    fn scan(
        &self,
        Weighing { penalties, groups }: Weighing,
        mut limits: Vec<f64>,
        spend: Spend,
        mut found: impl FnMut(usize, Edge, f64) -> f64,
    ) -> Option<()> {
        let Instance { source, terminals, scale, .. } = self.0;
        let active = terminals.all().filter(|&terminal| penalties[terminal as usize].is_finite());
        let arrivals: Vec<_> = active.clone().filter(|&terminal| terminals.may_arrive(terminal)).collect();
        for (place, from) in active.filter(|&terminal| terminals.may_depart(terminal)).enumerate() {
            let row = terminals.site(from).map_or(&[][..], |site| source.row(site));
            let others = &arrivals[if terminals.directed { 0 } else { place + 1 }..];
            spend(others.len() as u64 / 6).then_some(())?;
            for &to in others {
                let ends @ [a, b] = [from as usize, to as usize];
                let least =
                    row.get(terminals.sites[b] as usize).map_or(0.0, |&length| scale.cost_at_least(length));
                let may_be_light = least + penalties[a] + penalties[b] < greater(limits[a], limits[b]);
                if may_be_light & (groups[a] != groups[b]) && terminals.may_join(from, to) {
                    let edge = self.0.edge(from, to);
                    let weight = edge.weight(penalties);
                    for end in ends {
                        if weight < limits[end] && terminals.is_useful(edge) {
                            limits[end] = found(end, edge, weight);
                        }
                    }
                }
            }
        }
        Some(())
    }
}
