//! The linear programme in terms of arcs and cuts.

use std::collections::HashSet;

use rand::RngExt;

use super::cut::{ByHead, Cut};
use super::flows::LEAST_VIOLATION;
use super::network::{Arc, Network};
use super::separation::Separator;
use super::surroundings::surroundings;
use crate::order::clock::Clock;
use crate::order::lp::{Lp, Status};
use crate::order::ruled::course::{Passage, Worth};
use crate::random::{Random, seeded};

/// Ties are broken by raising each cost at random, by up to this share of the unit.
const PERTURBATION: f64 = 1e-6;

pub(super) struct Column {
    pub arc: Arc,
    /// What it may be in every tour that could still beat the best one.
    pub bounds: [f64; 2],
    cost: f64,
    jitter: f64,
}

pub(super) struct CutRow {
    pub cut: Cut,
    /// For how many rounds in a row it has been slack.
    idle: u32,
}

pub(super) struct Relaxation<'a> {
    pub network: &'a Network<'a>,
    pub lp: Lp,
    /// For each of the network's rows, the least cost in it. These are taken out of the programme's costs,
    /// which have only about eight digits, so that one far point does not drown the others.
    pub centre: Vec<i64>,
    /// The cost for which an objective of 0 stands, and the cost that is 1 in the programme.
    offset: f64,
    pub unit: f64,
    perturbation: f64,
    /// For each variable; `None` for a row's slack.
    pub columns: Vec<Option<Column>>,
    /// The rows after the network's own.
    pub cuts: Vec<CutRow>,
    /// The arcs that are not in the programme, and are not ruled out either.
    pub spare_arcs: Vec<Arc>,
    spare_cuts: Vec<Cut>,
    pub quota: Worth,
    random: Random,
}

impl<'a> Relaxation<'a> {
    /// It begins with each row's cheapest arcs, and those that follow `order`, which costs `known`.
    pub fn new(
        network: &'a Network<'a>,
        mut arcs: Vec<Arc>,
        order: &[Passage],
        known: i64,
        seed: u64,
    ) -> Self {
        let centre = least_costs(network, &arcs);
        let offset: f64 = centre.iter().zip(&network.rows).map(|(&least, row)| least as f64 * row[0]).sum();
        let first: Vec<_> = first_arcs(network, &mut arcs, &centre, order).chain(network.passes()).collect();
        let mut relaxation = Self {
            network,
            lp: Lp::default(),
            centre,
            offset,
            unit: (known as f64 - offset).max(1.0) / network.nodes.len() as f64,
            perturbation: PERTURBATION,
            columns: Vec::new(),
            cuts: Vec::new(),
            spare_arcs: arcs,
            spare_cuts: Vec::new(),
            quota: [0; 2],
            random: seeded(seed),
        };
        for &bounds in &network.rows {
            relaxation.lp.add_row(bounds, &[]);
            relaxation.columns.push(None);
        }
        relaxation.add_arcs(&first);
        relaxation
    }

    /// Leaves out the tours that are worth less. Says whether that is a change.
    pub fn set_quota(&mut self, quota: Worth) -> bool {
        for (row, least) in
            self.network.quotas.iter().zip(quota).filter_map(|(&row, least)| Some((row?, least)))
        {
            let (least, most) =
                ((least - row.given).max(0) as f64 / row.unit, self.network.rows[row.row as usize][1]);
            self.lp.set_bounds(self.lp.slack_of(row.row as usize), [least, most.max(least)]);
        }
        std::mem::replace(&mut self.quota, quota) != quota
    }

    pub fn arcs(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter_map(|(variable, column)| Some((variable, column.as_ref()?)))
    }

    /// The arcs in use, with their values.
    pub fn solution(&self) -> impl Iterator<Item = (Arc, f64)> {
        self.arcs()
            .map(|(variable, column)| (column.arc, self.lp.value(variable)))
            .filter(|entry| entry.1 > 1e-6)
    }

    pub fn slack_of_cut(&self, place: usize) -> usize {
        self.lp.slack_of(self.centre.len() + place)
    }

    /// No tour has two arcs for each node, so a cut without an upper bound never reaches this one.
    pub fn bounds_of(&self, cut: &Cut) -> [f64; 2] {
        [cut.least, cut.most.unwrap_or((2 * self.network.nodes.len() * cut.terms.len()) as i32)]
            .map(f64::from)
    }

    pub fn add_arcs(&mut self, arcs: &[Arc]) {
        for &arc in arcs {
            let mut entries = self.network.entries(arc);
            let taken: i64 = entries.iter().map(|&(row, sign)| sign as i64 * self.centre[row as usize]).sum();
            // A cost far beyond any tour is cut off, so that it cannot swamp the others.
            let cost = ((arc.cost - taken) as f64 / self.unit).min(10.0 * self.network.nodes.len() as f64);
            for (row, CutRow { cut, .. }) in (self.centre.len() as u32..).zip(&self.cuts) {
                let count = cut.count(self.network, arc);
                entries.extend((count != 0).then_some((row, count.into())));
            }
            let jitter = if arc.is_pass() { 0.0 } else { self.random.random() };
            let bounds = [0.0, self.network.most_uses(arc)];
            self.lp.add_column(cost + self.perturbation * jitter, bounds, entries);
            self.columns.push(Some(Column { arc, bounds, cost, jitter }));
        }
    }

    pub fn add_cuts(&mut self, cuts: Vec<Cut>) {
        let arcs =
            ByHead::new(self.network, self.arcs().map(|(variable, column)| (column.arc, variable as u32)));
        for cut in cuts {
            let mut counted: Vec<_> = cut.counted(self.network, &arcs).collect();
            counted.sort_unstable_by_key(|entry| entry.0);
            let entries: Vec<_> = counted
                .chunk_by(|a, b| a == b)
                .map(|same| (same[0].0, same[0].1 * same.len() as f64))
                .collect();
            self.lp.add_row(self.bounds_of(&cut), &entries);
            self.columns.push(None);
            self.cuts.push(CutRow { cut, idle: 0 });
        }
    }

    /// The slack of each cut's row, which is added if need be.
    pub fn slacks_of(&mut self, cuts: &[Cut]) -> Vec<usize> {
        let place_of = |rows: &[CutRow], cut: &Cut| rows.iter().position(|row| row.cut == *cut);
        self.add_cuts(cuts.iter().filter(|cut| place_of(&self.cuts, cut).is_none()).cloned().collect());
        cuts.iter().map(|cut| self.slack_of_cut(place_of(&self.cuts, cut).expect("it was added"))).collect()
    }

    /// Says whether that is a change. Only costs without the perturbation can close the last of a gap.
    pub fn set_perturbed(&mut self, is_perturbed: bool) -> bool {
        let perturbation = if is_perturbed { PERTURBATION } else { 0.0 };
        let is_change = std::mem::replace(&mut self.perturbation, perturbation) != perturbation;
        for (variable, column) in self.columns.iter().enumerate().filter(|_| is_change) {
            if let Some(column) = column {
                self.lp.set_cost(variable, column.cost + perturbation * column.jitter);
            }
        }
        is_change
    }

    /// The objective that stands for a cost.
    pub fn objective_at(&self, cost: i64) -> f64 {
        (cost as f64 - self.offset) / self.unit
    }

    /// The most that the perturbation adds to an objective.
    pub fn noise(&self) -> f64 {
        2.0 * PERTURBATION * self.network.nodes.len() as f64
    }

    /// The objective past which the programme's duals should prove the bound `cutoff`.
    pub fn objective_for(&self, cutoff: i64) -> f64 {
        self.objective_at(cutoff - 1) + self.noise()
    }

    /// Stops once the objective passes `cutoff`; or, to be `thorough`, once it is far past.
    pub fn solve(&mut self, cutoff: i64, thorough: bool, clock: &mut Clock) -> Status {
        let beyond = if thorough { self.network.nodes.len() as f64 } else { 0.0 };
        self.lp.solve(self.objective_for(cutoff) + beyond, clock)
    }

    /// Adds the cuts that the solution violates most, and says whether there were any.
    pub fn separate(&mut self, comb_tries: usize, clock: &mut Clock) -> bool {
        let (network, solution) = (self.network, ByHead::new(self.network, self.solution()));
        let beside = surroundings(network, &solution, self.arcs().map(|(_, column)| column.arc));
        let mut separator = Separator { network, solution: &solution, beside: &beside, found: Vec::new() };
        let most = 30 + network.nodes.len() / 2;
        separator.find_unrooted(clock);
        separator.find_shortfalls(self.quota, clock);
        separator.find_out_of_turn(&mut self.random, clock);
        if separator.found.len() < most / 8 {
            clock.spend(self.spare_cuts.iter().map(Cut::size).sum::<usize>() as u64);
            let is_violated = |cut: &mut Cut| cut.violation(network, &solution) > LEAST_VIOLATION;
            separator.found.extend(self.spare_cuts.extract_if(.., is_violated));
        }
        if separator.found.len() < most / 8 && comb_tries > 0 {
            separator.find_combs(comb_tries, &mut self.random, clock);
        }
        let mut found = separator.found;
        found.sort_unstable();
        found.dedup();
        if !clock.spend((4 * found.iter().map(Cut::size).sum::<usize>() + self.columns.len()) as u64) {
            return false;
        }
        let mut scored: Vec<_> =
            found.into_iter().map(|cut| (cut.violation(network, &solution), cut)).collect();
        scored.retain(|(violation, _)| *violation > LEAST_VIOLATION);
        scored.sort_by_cached_key(|(violation, cut)| cut.size() as i64 - (violation * 1e5) as i64);
        // One comb is found in many guises, which share their handle's border.
        let mut seen = HashSet::new();
        scored.retain(|(violation, cut)| {
            let handle = &cut.terms[0][1];
            let guise =
                ((violation * 1e4) as i64, cut.terms.len(), handle.minimum(), handle.count_ones(..) / 4);
            cut.terms.len() == 1 || seen.insert(guise)
        });
        scored.truncate(most);
        let has_cuts = !scored.is_empty();
        if has_cuts {
            self.drop_idle_rows();
            self.add_cuts(scored.into_iter().map(|(_, cut)| cut).collect());
        }
        has_cuts
    }

    /// A row that holds a decision stays.
    pub fn drop_idle_rows(&mut self) {
        const SPARE_CUTS: usize = 1500;
        const PATIENCE: u32 = 3;
        let mut keep = vec![true; self.lp.variable_count()];
        for place in 0..self.cuts.len() {
            let slack = self.slack_of_cut(place);
            let is_idle =
                self.lp.is_basic(slack) && self.lp.bounds(slack) == self.bounds_of(&self.cuts[place].cut);
            self.cuts[place].idle = if is_idle { self.cuts[place].idle + 1 } else { 0 };
            keep[slack] = self.cuts[place].idle <= PATIENCE;
        }
        let dropped = self.cuts.extract_if(.., |row| row.idle > PATIENCE).map(|row| row.cut);
        self.spare_cuts.extend(dropped.filter(|cut| cut.most.is_none() || !cut.less.is_empty()));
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

/// The least cost into each node, the least that is then left out of it, and the least of a choice of nodes.
fn least_costs(network: &Network, arcs: &[Arc]) -> Vec<i64> {
    let mut least = vec![None::<i64>; network.rows.len()];
    let mut lower = |row: usize, cost: &dyn Fn(&[Option<i64>]) -> i64| {
        let cost = cost(&least);
        least[row] = Some(least[row].map_or(cost, |known| known.min(cost)));
    };
    arcs.iter().for_each(|arc| lower(2 * arc.to as usize + 1, &|_| arc.cost));
    for arc in arcs {
        lower(2 * arc.from as usize, &|least| arc.cost - least[2 * arc.to as usize + 1].unwrap_or(0));
    }
    for pass in network.passes() {
        if let [(out, _), (into, _), (choice, _), ..] = network.entries(pass)[..]
            && network.rows[choice as usize] == [1.0; 2]
        {
            lower(choice as usize, &|least| {
                least[out as usize].unwrap_or(0) + least[into as usize].unwrap_or(0)
            });
        }
    }
    least.into_iter().map(|least| least.unwrap_or(0)).collect()
}

fn first_arcs(
    network: &Network,
    arcs: &mut Vec<Arc>,
    centre: &[i64],
    order: &[Passage],
) -> impl Iterator<Item = Arc> + use<> {
    const EACH: usize = 3;
    let reduced = |arc: &Arc| arc.cost - centre[2 * arc.from as usize] - centre[2 * arc.to as usize + 1];
    // For each node: its walks out, its walks in, and its rides in. Ties are spread by the place in the list.
    let lists = |arc: &Arc| {
        let (from, to) = (3 * arc.from as usize, 3 * arc.to as usize);
        if network.is_ride(*arc) { [to + 2; 2] } else { [from, to + 1] }
    };
    let mut cheapest = vec![[(i64::MAX, u32::MAX); EACH]; 3 * network.nodes.len()];
    let key =
        |arc: &Arc| (reduced(arc), (u32::from(arc.from) << 16 | u32::from(arc.to)).wrapping_mul(0x9e37_79b9));
    for arc in arcs.iter() {
        for list in lists(arc) {
            let list = &mut cheapest[list];
            if key(arc) < list[EACH - 1] && !list.contains(&key(arc)) {
                list[EACH - 1] = key(arc);
                list.sort_unstable();
            }
        }
    }
    let mut parents = vec![usize::MAX; network.vertices()];
    for (pair, landing) in order.windows(2).zip(network.course.landings_of(order)) {
        parents[pair[1].visit()] = landing.map_or(pair[0], |(_, unlocker)| unlocker).visit();
    }
    let is_first = |arc: &mut Arc| {
        let head = network.head(*arc);
        parents[head] == arc.parent as usize
            || network.hubs().contains(&head)
            || lists(arc).into_iter().any(|list| key(arc) <= cheapest[list][EACH - 1])
    };
    arcs.extract_if(.., is_first).collect::<Vec<_>>().into_iter()
}
