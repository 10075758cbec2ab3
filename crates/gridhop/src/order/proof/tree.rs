//! The search tree: best bound first, but into a child at once while the basis is warm.

use std::collections::{BTreeMap, HashMap};

use super::branching::Brancher;
use super::lens::Lens;
use super::relaxation::{Relaxation, UNDECIDED};
use crate::order::clock::Clock;
use crate::order::lp::Status;
use crate::order::model::{Edge, Instance, Lengths};

/// Two or three are usual where any are needed. The limit is there so that the search always ends.
const MOST_LENS_CHANGES: u32 = 40;

/// A *part* of the search, which is a set of tours: those that have, or lack, certain edges.
#[derive(Clone, Default)]
struct Subproblem {
    decisions: Vec<([u32; 2], bool)>,
    bound: i64,
    /// The objective after each round of cuts so far.
    history: Vec<f64>,
    /// Whether it has had its second chance, after a failed solve or a whole solution that proved nothing.
    retried: bool,
    /// Whether a solve has stopped at the cutoff with duals that did not quite prove it.
    stopped_short: bool,
    lens_changes: u32,
}

impl Subproblem {
    fn is_root(&self) -> bool {
        self.decisions.is_empty()
    }

    /// Whether the last few rounds of cuts have closed little of the `gap` to the cutoff.
    fn stalls(&self, objective: f64, gap: f64) -> bool {
        let (rounds, share) = if self.is_root() { (5, 0.02) } else { (2, 0.1) };
        self.history.iter().rev().nth(rounds - 1).is_some_and(|earlier| objective - earlier < share * gap)
    }
}

/// What becomes of a part after one solve.
enum Verdict {
    /// Its programme has changed, or its hint may change the cutoff.
    Again,
    Branch,
    /// No tour in it costs less than its bound.
    Done,
}

pub(in crate::order) struct Prover<'a> {
    /// See `Scale::room`.
    room: i64,
    relaxation: Relaxation<'a>,
    current: Option<Subproblem>,
    /// By bound, and then by age.
    waiting: BTreeMap<(i64, usize), Subproblem>,
    parts_made: usize,
    /// No tour in a part that is done with costs less.
    floor: i64,
    /// The cutoff when a part last waited for its hint.
    hinted_cutoff: i64,
    brancher: Brancher,
}

impl<'a> Prover<'a> {
    /// `tour` is the best so far. Lists all useful edges, so it takes O(n²) time and at worst as much memory.
    pub fn new(
        instance: &'a Instance<'a, impl Lengths>,
        tour: &[u32],
        promising: &[Edge],
        seed: u64,
    ) -> Self {
        let (terminals, room) = (&instance.terminals, instance.scale.room);
        let cost = instance.cost_of(tour).expect("the best tour has a cost");
        let may_help = |edge: &Edge| terminals.is_useful(*edge) && edge.cost <= cost;
        let mut first: Vec<_> =
            promising.iter().copied().chain(instance.edges_of(tour)).filter(may_help).collect();
        first.sort_unstable();
        first.dedup();
        // Row by row, and each edge once.
        let pairs = terminals.all().filter(|&from| terminals.may_depart(from)).flat_map(|from| {
            let partners = terminals.partners(from, if terminals.directed { 0 } else { from });
            partners.map(move |to| instance.edge(from, to))
        });
        let mut known = vec![Vec::new(); terminals.len()];
        first.iter().for_each(|edge| known[edge.ends[0] as usize].push(edge.ends[1]));
        let is_new = |edge: &Edge| !known[edge.ends[0] as usize].contains(&edge.ends[1]);
        let spare = pairs.filter(|edge| may_help(edge) && is_new(edge)).collect();
        first.extend(terminals.hub_edges().filter(|edge| edge.cost <= cost));
        Self {
            room,
            relaxation: Relaxation::new(
                terminals,
                &first,
                spare,
                Lens::new(cost as f64, terminals.len(), room),
                seed,
            ),
            current: Some(Subproblem::default()),
            waiting: BTreeMap::new(),
            parts_made: 0,
            floor: i64::MAX,
            hinted_cutoff: i64::MAX,
            brancher: Brancher::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// No tour costs less.
    pub fn bound(&self) -> i64 {
        let least_waiting = self.waiting.keys().next().map(|&(bound, _)| bound);
        least_waiting
            .into_iter()
            .chain(self.current.as_ref().map(|part| part.bound))
            .fold(self.floor, i64::min)
    }

    /// Solves one programme and acts on it, given the cost of the best tour so far. It may return that
    /// solution's edges, the most used first, as a start for a tour.
    pub fn advance(&mut self, best_cost: i64, clock: &mut Clock) -> Option<Vec<Edge>> {
        // A part whose bound reaches this holds no tour worth finding.
        let cutoff = best_cost - self.room;
        let (mut part, mut hint) = (self.current.take().or_else(|| self.next_part(cutoff))?, None);
        match self.work_on(&mut part, cutoff, &mut hint, clock) {
            Verdict::Again => self.current = Some(part),
            Verdict::Branch => self.branch(part, cutoff, clock),
            Verdict::Done => self.floor = self.floor.min(part.bound),
        }
        hint
    }

    fn next_part(&mut self, cutoff: i64) -> Option<Subproblem> {
        let (_, part) = self.waiting.pop_first()?;
        let part = self.enter(part)?;
        self.relaxation.widen_for((cutoff - part.bound) as f64);
        Some(part)
    }

    /// Sets the variables' bounds for a part; `None` if it needs an edge that has since been ruled out.
    fn enter(&mut self, part: Subproblem) -> Option<Subproblem> {
        let mut decisions: HashMap<_, _> = part.decisions.iter().copied().collect();
        let Relaxation { columns, lp, .. } = &mut self.relaxation;
        let mut possible = true;
        for (variable, column) in
            columns.iter().enumerate().filter_map(|(variable, column)| Some((variable, column.as_ref()?)))
        {
            let decided = decisions.remove(&column.edge.ends).map(|used| [f64::from(u8::from(used)); 2]);
            possible &= column.bounds == UNDECIDED || decided.is_none_or(|bounds| bounds == column.bounds);
            lp.set_bounds(variable, decided.unwrap_or(column.bounds));
        }
        (possible && !decisions.into_values().any(|used| used)).then_some(part)
    }

    fn work_on(
        &mut self,
        part: &mut Subproblem,
        cutoff: i64,
        hint: &mut Option<Vec<Edge>>,
        clock: &mut Clock,
    ) -> Verdict {
        if part.bound >= cutoff {
            return Verdict::Done;
        }
        let is_solved = self.relaxation.solve(cutoff, part.stopped_short, clock) == Status::Optimal;
        let (objective, is_whole) =
            (self.relaxation.lp.objective(), self.relaxation.fractional().next().is_none());
        let gap = self.relaxation.objective_for(cutoff) - objective;
        let stalls = part.stalls(objective, gap);
        let may_cut = is_solved && (is_whole || !stalls);
        // The root has many edges to price, so it does that only every fourth round.
        let cuts_first = part.is_root() && !part.history.len().is_multiple_of(4);
        if may_cut && cuts_first && self.cut(part, is_whole, clock) {
            return Verdict::Again;
        }

        let prices = self.relaxation.price(clock);
        part.bound = part.bound.max(prices.bound());
        if part.bound >= cutoff || !clock.is_running() {
            return Verdict::Again;
        }
        if !is_solved && !prices.wants_edges() {
            return self.recover(part);
        }
        if is_solved && part.lens_changes < MOST_LENS_CHANGES && self.relaxation.refocus(&prices, cutoff) {
            part.lens_changes += 1;
            part.history.clear();
            return Verdict::Again;
        }
        let lost_to_spare_edges = objective - self.relaxation.objective_at(prices.bound());
        if prices.wants_edges() && (lost_to_spare_edges > 0.02 * gap || is_whole || !is_solved) {
            self.relaxation.add_wanted(prices);
            if part.is_root() && stalls {
                part.history.clear();
            }
            return Verdict::Again;
        }

        let used = self.used_edges();
        // From here on, tours that cannot beat the cutoff are ruled out.
        self.floor = self.floor.min(cutoff);
        if part.is_root() {
            self.relaxation.eliminate(&prices, cutoff);
        }
        if may_cut && !cuts_first && self.cut(part, is_whole, clock) {
            *hint = (part.is_root() && part.history.len() > 4).then_some(used);
            return Verdict::Again;
        }
        // The hint's tour may let the root rule out more, and a whole solution is a tour.
        let is_news =
            (part.is_root() || is_whole) && std::mem::replace(&mut self.hinted_cutoff, cutoff) != cutoff;
        if is_news || is_whole && !std::mem::replace(&mut part.retried, true) {
            *hint = Some(used);
            return Verdict::Again;
        }
        if !part.is_root() {
            let ends_of = |variable: usize| {
                self.relaxation.columns[variable].as_ref().expect("it is an edge").edge.ends
            };
            let implied = self.relaxation.implied(&prices, cutoff);
            part.decisions.extend(implied.into_iter().map(|(variable, used)| (ends_of(variable), used)));
        }
        let made = self.parts_made + 2;
        *hint = (made.is_power_of_two() || made.is_multiple_of(32)).then_some(used);
        Verdict::Branch
    }

    /// After a solve that neither ended nor proved the cutoff. Each remedy is for a rarer cause than the last.
    fn recover(&mut self, part: &mut Subproblem) -> Verdict {
        if !std::mem::replace(&mut part.stopped_short, true) {
            return Verdict::Again;
        }
        if self.relaxation.zoom_out() {
            part.history.clear();
            return Verdict::Again;
        }
        // Rounding has got the better of the simplex.
        self.relaxation.lp.restart();
        if std::mem::replace(&mut part.retried, true) { Verdict::Done } else { Verdict::Again }
    }

    /// One round of cuts. Says whether it found any.
    fn cut(&mut self, part: &mut Subproblem, is_whole: bool, clock: &mut Clock) -> bool {
        let objective = self.relaxation.lp.objective();
        let comb_tries = if is_whole {
            0
        } else if part.is_root() {
            4
        } else {
            1
        };
        let found = self.relaxation.separate(comb_tries, clock);
        part.history.extend(found.then_some(objective));
        found
    }

    fn used_edges(&self) -> Vec<Edge> {
        let real = self
            .relaxation
            .edges()
            .filter(|(_, column)| (column.edge.ends[1] as usize) < self.relaxation.terminals.len());
        let mut used: Vec<_> = real
            .map(|(variable, column)| {
                ((self.relaxation.lp.value(variable) * 1e4).round() as i32, column.edge)
            })
            .collect();
        used.retain(|&(value, _)| value > 0);
        used.sort_by_key(|&(value, edge)| (-value, edge.cost));
        used.into_iter().map(|(_, edge)| edge).collect()
    }

    fn branch(&mut self, part: Subproblem, cutoff: i64, clock: &mut Clock) {
        // With a whole solution whose bound falls short by rounding, any open edge of it will do.
        let open = |&(variable, _): &(usize, _)| {
            self.relaxation.lp.bounds(variable) == UNDECIDED && self.relaxation.lp.value(variable) > 0.5
        };
        let fallback = self.relaxation.edges().find(open).map(|(_, column)| (column.edge.ends, true));
        let Some((ends, first)) = self.brancher.choose(&mut self.relaxation, cutoff, clock).or(fallback)
        else {
            self.floor = self.floor.min(part.bound);
            return;
        };
        let [now, later] = [first, !first].map(|used| Subproblem {
            decisions: [&part.decisions[..], &[(ends, used)]].concat(),
            bound: part.bound,
            ..Subproblem::default()
        });
        self.parts_made += 2;
        self.waiting.insert((later.bound, self.parts_made), later);
        self.current = self.enter(now);
    }
}
