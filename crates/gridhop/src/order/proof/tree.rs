//! The search tree: best bound first, but into a child at once while the basis is warm.

use std::collections::{BTreeMap, HashMap};

use super::branching::Brancher;
use super::errands::Errands;
use super::part::Part;
use super::relaxation::{Relaxation, UNDECIDED};
use super::root;
use super::separation::{Round, Separator};
use crate::order::clock::Clock;
use crate::order::lp::Status;
use crate::order::model::{Edge, Instance, Lengths};

/// Two or three are usual where any are needed. The limit is there so that the search always ends.
const MOST_LENS_CHANGES: u32 = 40;

/// Until the gap is down to so many typical edges, too few can be ruled out to pay for a look at all.
const CLOSE: f64 = 12.0;

/// What becomes of a part after one solve.
#[derive(PartialEq)]
enum Verdict {
    /// Its programme has changed.
    Again,
    /// Its solution may change the cutoff.
    Hint,
    Branch,
    /// No tour in it costs less than its bound.
    Done,
}

pub(in crate::order) struct Prover<'a> {
    /// See `Scale::room`.
    room: i64,
    relaxation: Relaxation<'a>,
    separator: Separator<'a>,
    /// Whether the last solution says much about good tours.
    is_telling: bool,
    /// The work before which a round of cuts need not wait for prices.
    next_pricing: u64,
    /// The gap when edges were last ruled out.
    eliminated_at: i64,
    current: Option<Part>,
    /// By bound, and then by age.
    waiting: BTreeMap<(i64, usize), Part>,
    parts_made: usize,
    /// No tour in a part that is done with costs less.
    floor: i64,
    /// The cutoff when a part last waited for its hint.
    hinted_cutoff: i64,
    brancher: Brancher,
}

impl<'a> Prover<'a> {
    /// `tour` is the best so far.
    pub fn new(
        instance: &'a Instance<'a, impl Lengths>,
        tour: &[u32],
        promising: &[Edge],
        errands: &'a Errands,
        seed: u64,
    ) -> Self {
        Self {
            room: instance.scale.room,
            relaxation: root::relax(instance, tour, promising, seed),
            separator: Separator::new(errands, seed),
            is_telling: false,
            next_pricing: 0,
            eliminated_at: i64::MAX,
            current: Some(Part::default()),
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

    /// The last solution's edges, the most used first, as a start for a tour; `None` while they say little.
    pub fn hint(&self) -> Option<Vec<Edge>> {
        self.is_telling.then(|| self.relaxation.used_edges())
    }

    /// Solves one programme and acts on it, given the cost of the best tour so far. If it returns a
    /// [hint](Self::hint), it counts on a tour being made of that before the next call.
    pub fn advance(&mut self, best_cost: i64, clock: &mut Clock) -> Option<Vec<Edge>> {
        // A part whose bound reaches this holds no tour worth finding.
        let cutoff = best_cost - self.room;
        let mut part = self.current.take().or_else(|| self.next_part(cutoff))?;
        let verdict = self.work_on(&mut part, cutoff, clock);
        match verdict {
            Verdict::Again | Verdict::Hint => self.current = Some(part),
            Verdict::Branch => self.branch(part, cutoff, clock),
            Verdict::Done => self.floor = self.floor.min(part.bound),
        }
        (verdict == Verdict::Hint).then(|| self.relaxation.used_edges())
    }

    fn next_part(&mut self, cutoff: i64) -> Option<Part> {
        let (_, part) = self.waiting.pop_first()?;
        let part = self.enter(part)?;
        self.relaxation.widen_for((cutoff - part.bound) as f64);
        Some(part)
    }

    /// Sets the variables' bounds for a part; `None` if it needs an edge that has since been ruled out.
    fn enter(&mut self, part: Part) -> Option<Part> {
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

    fn work_on(&mut self, part: &mut Part, cutoff: i64, clock: &mut Clock) -> Verdict {
        if part.bound >= cutoff {
            return Verdict::Done;
        }
        let before = clock.work;
        let is_solved = self.relaxation.solve(cutoff, part.stopped_short, clock) == Status::Optimal;
        let solving = clock.work - before;
        let (objective, is_whole) =
            (self.relaxation.lp.objective(), self.relaxation.fractional().next().is_none());
        let gap = self.relaxation.objective_for(cutoff) - objective;
        let stalls = part.stalls(objective, gap);
        self.is_telling = is_solved && (!part.is_root() || part.history.len() > 6);
        let may_cut = is_solved && (is_whole || !stalls);
        // The dearer a solve, the more it pays to look for the best cuts. A whole solution violates only subtours.
        let effort = if is_whole {
            0
        } else {
            1 + (solving / (300 * self.relaxation.nodes.len() as u64)).min(3) as usize
        };
        let mut round = may_cut.then(|| self.separator.begin(self.relaxation.request(effort), clock));
        let skips_prices = clock.work < self.next_pricing || part.is_root() && part.history.len() < 3;
        if skips_prices && self.cut(part, round.take(), clock) {
            return Verdict::Again;
        }

        let before = clock.work;
        let Some(prices) = self.relaxation.price(clock) else { return Verdict::Again };
        self.next_pricing = clock.work + 8 * (clock.work - before);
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
        let needs_edges =
            prices.wants_edges() && (lost_to_spare_edges > 0.02 * gap || is_whole || !is_solved);
        // From here on, tours that cannot beat the cutoff are ruled out.
        self.floor = self.floor.min(cutoff);
        let open = cutoff - prices.bound();
        let is_closer = open < self.eliminated_at - self.eliminated_at / if may_cut { 3 } else { 10 };
        let is_close = (open as f64) < CLOSE * self.relaxation.plain_lens.unit;
        if part.is_root() && is_solved && is_closer && (is_close || !may_cut) {
            self.eliminated_at = open;
            self.relaxation.eliminate(&prices, cutoff, clock);
        }
        // Edges and cuts join together, which takes fewer steps of the simplex than one after the other.
        if self.cut(part, round, clock) || needs_edges {
            self.relaxation.add_wanted(prices, clock);
            if part.is_root() && stalls {
                part.history.clear();
            }
            return Verdict::Again;
        }
        // The hint's tour may let the root rule out more, and a whole solution is a tour.
        let is_news =
            (part.is_root() || is_whole) && std::mem::replace(&mut self.hinted_cutoff, cutoff) != cutoff;
        if is_news || is_whole && !std::mem::replace(&mut part.retried, true) {
            return Verdict::Hint;
        }
        if !part.is_root() {
            let ends_of = |variable: usize| {
                self.relaxation.columns[variable].as_ref().expect("it is an edge").edge.ends
            };
            let implied = self.relaxation.implied(&prices, cutoff);
            part.decisions.extend(implied.into_iter().map(|(variable, used)| (ends_of(variable), used)));
        }
        Verdict::Branch
    }

    /// After a solve that neither ended nor proved the cutoff. Each remedy is for a rarer cause than the last.
    fn recover(&mut self, part: &mut Part) -> Verdict {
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

    /// Adds a round's cuts, and says whether there are any.
    fn cut(&mut self, part: &mut Part, round: Option<Round>, clock: &mut Clock) -> bool {
        let cuts = round.map_or_else(Vec::new, |round| self.separator.finish(round, clock));
        let found = !cuts.is_empty();
        if found {
            part.history.push(self.relaxation.lp.objective());
            self.relaxation.add_cuts(cuts, clock);
        }
        found
    }

    fn branch(&mut self, part: Part, cutoff: i64, clock: &mut Clock) {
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
        let [now, later] = [first, !first].map(|used| part.half(ends, used));
        self.parts_made += 2;
        self.waiting.insert((later.bound, self.parts_made), later);
        self.current = self.enter(now);
    }
}
