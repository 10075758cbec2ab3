//! The search tree: best bound first, but into a child at once while the basis is warm.

use std::collections::BTreeMap;

use super::branching::{Brancher, Question, is_fractional, variables_of};
use super::chains::{playable_order, similar_order};
use super::network::Network;
use super::relaxation::Relaxation;
use crate::order::clock::Clock;
use crate::order::lp::Status;
use crate::order::model::Scale;
use crate::order::ruled::best::Best;
use crate::order::ruled::course::{Passage, SCORE};

/// A set of tours: those that give certain answers.
#[derive(Default)]
struct Part {
    answers: Vec<(Question, bool)>,
    /// Both hold for the tours that meet the quota.
    bound: i64,
    most_score: f64,
    /// The objective after each round of cuts so far.
    history: Vec<f64>,
    /// Solves that neither ended nor proved the cutoff.
    failures: u32,
}

impl Part {
    fn is_root(&self) -> bool {
        self.answers.is_empty()
    }

    /// Whether the last few rounds of cuts have closed little of the `gap` to the cutoff.
    fn stalls(&self, objective: f64, gap: f64) -> bool {
        let (rounds, share) = if self.is_root() { (25, 0.02) } else { (3, 0.1) };
        self.history.iter().rev().nth(rounds - 1).is_some_and(|earlier| objective - earlier < share * gap)
    }
}

/// What becomes of a part after one solve.
enum Verdict {
    Again,
    Branch,
    /// No tour in it costs less than its bound.
    Done,
}

pub(in crate::order::ruled) struct Prover<'a> {
    best: &'a Best<'a>,
    scale: Scale,
    relaxation: Relaxation<'a>,
    brancher: Brancher,
    current: Option<Part>,
    /// The most promising first, and then by age.
    waiting: BTreeMap<(i64, usize), Part>,
    parts_made: usize,
    /// No tour in a part that is done with costs less, or scores more within the budget.
    floor: i64,
    ceiling: f64,
    hint: Option<Vec<Passage>>,
}

impl<'a> Prover<'a> {
    /// O(nodes²) in time and memory.
    pub fn new(network: &'a Network<'a>, best: &'a Best<'a>, seed: u64, clock: &mut Clock) -> Self {
        let (course, order) = (network.course, best.order());
        let known = match best.is_playable() && !course.has_budget() {
            true => best.length(),
            false => (2.0 * network.longest_tour() + 1.0).min(course.longest_allowed()),
        };
        let scale = Scale::new(course.is_whole, course.visits.len(), known);
        let arcs = network.arcs(scale);
        clock.spend(4 * arcs.len() as u64);
        Self {
            best,
            scale,
            relaxation: Relaxation::new(network, arcs, &order, scale.ceiling, seed),
            brancher: Brancher::new(course.precedence.is_empty() && course.is_mostly_two_way(&order)),
            current: Some(Part { most_score: best.score_bound() as f64, ..Part::default() }),
            waiting: BTreeMap::new(),
            parts_made: 0,
            floor: i64::MAX,
            ceiling: -1.0,
            hint: None,
        }
    }

    /// Whether the best tour has become too short for this prover's scale.
    pub fn is_outgrown(&self) -> bool {
        !self.has_budget() && self.scale.is_too_coarse_for(self.best.length())
    }

    fn has_budget(&self) -> bool {
        self.relaxation.network.course.has_budget()
    }

    pub fn is_done(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// A part whose bound reaches this holds no tour worth finding.
    fn cutoff(&self) -> i64 {
        let length = self.best.length_to_beat();
        let cost = self.scale.cost(length).min(self.scale.ceiling);
        cost + i64::from(self.scale.length(cost) < length)
    }

    fn is_hopeless(&self, part: &Part) -> bool {
        part.bound >= self.cutoff() || part.most_score < self.best.quota()[SCORE] as f64
    }

    /// Leaves a part with the bounds that it has.
    fn leave(&mut self, part: &Part) {
        self.floor = self.floor.min(part.bound);
        if !self.is_hopeless(part) {
            self.ceiling = self.ceiling.max(part.most_score);
        }
    }

    /// Solves one programme and acts on it. It may return an order that is worth polishing.
    pub fn advance(&mut self, clock: &mut Clock) -> Option<Vec<Passage>> {
        if let Some(mut part) = self.current.take().or_else(|| self.next_part()) {
            match self.work_on(&mut part, clock) {
                Verdict::Again => self.current = Some(part),
                Verdict::Branch => self.branch(part, clock),
                Verdict::Done => self.leave(&part),
            }
        }
        let open = self.waiting.values().take(1).chain(&self.current);
        let bound = open.clone().map(|part| part.bound).fold(self.floor, i64::min);
        if self.has_budget() {
            self.best.lower_score_bound(
                open.map(|part| part.most_score).fold(self.ceiling, f64::max).floor() as i64,
            );
        } else if bound > self.scale.ceiling && !self.best.is_playable() {
            self.best.declare_proven();
        } else if self.best.is_playable() {
            self.best.raise_bound(self.scale.length(bound).min(self.best.length()));
        }
        self.hint.take()
    }

    fn next_part(&mut self) -> Option<Part> {
        let (_, part) = self.waiting.pop_first()?;
        if self.is_hopeless(&part) { Some(part) } else { self.enter(part) }
    }

    /// Sets the variables' bounds for a part; `None` if it needs an arc that has since been ruled out.
    fn enter(&mut self, part: Part) -> Option<Part> {
        let relaxation = &mut self.relaxation;
        relaxation.set_perturbed(true);
        for (variable, column) in relaxation.columns.iter().enumerate() {
            column.iter().for_each(|column| relaxation.lp.set_bounds(variable, column.bounds));
        }
        for place in 0..relaxation.cuts.len() {
            let bounds = relaxation.bounds_of(&relaxation.cuts[place].cut);
            relaxation.lp.set_bounds(relaxation.slack_of_cut(place), bounds);
        }
        let questions: Vec<_> = part.answers.iter().map(|&(question, _)| question).collect();
        for (variable, &(_, is_yes)) in variables_of(relaxation, &questions).into_iter().zip(&part.answers) {
            let value = f64::from(u8::from(is_yes));
            let [least, most] = variable.map_or([0.0; 2], |variable| relaxation.lp.bounds(variable));
            if !(least..=most).contains(&value) {
                return None;
            }
            variable.into_iter().for_each(|variable| relaxation.lp.set_bounds(variable, [value; 2]));
        }
        Some(part)
    }

    fn work_on(&mut self, part: &mut Part, clock: &mut Clock) -> Verdict {
        let (cutoff, network) = (self.cutoff(), self.relaxation.network);
        if self.is_hopeless(part) {
            return Verdict::Done;
        }
        if self.relaxation.set_quota(self.best.quota()) {
            part.history.clear();
        }
        let is_solved = self.relaxation.solve(cutoff, part.failures > 0, clock) == Status::Optimal;
        let (objective, solution): (_, Vec<_>) =
            (self.relaxation.lp.objective(), self.relaxation.solution().collect());
        let is_whole = is_solved && !solution.iter().any(|&(_, value)| is_fractional(value));
        let gap = self.relaxation.objective_for(cutoff) - objective;
        let stalls = part.stalls(objective, gap);
        let may_cut = is_solved && (is_whole || !stalls);
        // The root has many arcs to price, so it does that only every few rounds.
        let rounds = if network.course.choice.is_some() { 2 } else { 4 };
        let cuts_first = part.is_root() && !part.history.len().is_multiple_of(rounds);
        if may_cut && cuts_first && self.cut(part, is_whole, clock) {
            return Verdict::Again;
        }

        let prices = self.relaxation.price(clock);
        part.bound = part.bound.max(prices.bound());
        part.most_score = part.most_score.min(self.relaxation.most_score(&prices, cutoff));
        if self.is_hopeless(part) || !clock.is_running() {
            return Verdict::Again;
        }
        let lost_to_spare_arcs = objective - self.relaxation.objective_at(prices.bound());
        if prices.wants_arcs() && (lost_to_spare_arcs > 0.02 * gap || is_whole || !is_solved) {
            self.relaxation.add_wanted(prices);
            if part.is_root() && stalls {
                part.history.clear();
            }
            return Verdict::Again;
        }
        if !is_solved {
            return self.recover(part);
        }
        if gap < 3.0 * self.relaxation.noise() && self.relaxation.set_perturbed(false) {
            return Verdict::Again;
        }

        // From here on, tours that cannot beat the cutoff are ruled out.
        self.floor = self.floor.min(cutoff);
        let implied = self.relaxation.implied(&prices, cutoff);
        if part.is_root() {
            self.relaxation.eliminate(&prices, cutoff);
        }
        if may_cut && !cuts_first && self.cut(part, is_whole, clock) {
            self.hint = (part.is_root() && part.history.len() > 4).then(|| similar_order(network, solution));
            return Verdict::Again;
        }
        if is_whole {
            playable_order(network, &solution).into_iter().for_each(|order| _ = self.best.offer(&order));
        }
        let made = self.parts_made + 2;
        if is_whole || made.is_power_of_two() || made.is_multiple_of(8) {
            self.hint = Some(similar_order(network, solution)).inspect(|order| _ = self.best.offer(order));
        }
        if self.cutoff() < cutoff || self.best.quota() != self.relaxation.quota {
            return Verdict::Again;
        }
        if !part.is_root() {
            part.answers.extend(implied.into_iter().map(|(_, arc, is_used)| (Question::Uses(arc), is_used)));
        }
        Verdict::Branch
    }

    /// After a solve that neither ended nor proved the cutoff: it goes on further, then starts afresh, then gives up.
    fn recover(&mut self, part: &mut Part) -> Verdict {
        part.failures += 1;
        if part.failures == 2 {
            self.relaxation.lp.restart();
        }
        if part.failures > 2 { Verdict::Done } else { Verdict::Again }
    }

    /// One round of cuts. Says whether it found any.
    fn cut(&mut self, part: &mut Part, is_whole: bool, clock: &mut Clock) -> bool {
        let objective = self.relaxation.lp.objective();
        let effort = if part.is_root() { 10 } else { 4 };
        let found = self.relaxation.separate(if is_whole { 0 } else { effort }, clock);
        part.history.extend(found.then_some(objective));
        found
    }

    fn branch(&mut self, part: Part, clock: &mut Clock) {
        let (cutoff, network) = (self.cutoff(), self.relaxation.network);
        // A whole solution that is no tour, or whose bound falls short by rounding, is taken apart arc by arc.
        let mut open = self.relaxation.arcs().filter(|&(variable, _)| {
            self.relaxation.lp.bounds(variable) == [0.0, 1.0] && self.relaxation.lp.value(variable) > 1e-5
        });
        let fallback = open.next().map(|(_, column)| (Question::Uses(column.arc), true));
        drop(open);
        let Some((question, first)) = self.brancher.choose(&mut self.relaxation, cutoff, clock).or(fallback)
        else {
            // It has just these arcs. With one hub, a tour of them has been offered if there is any.
            let is_settled = network.hubs().len() <= 1;
            return self.leave(&Part { bound: if is_settled { cutoff } else { part.bound }, ..part });
        };
        let [now, later] = [first, !first].map(|answer| Part {
            answers: [&part.answers[..], &[(question, answer)]].concat(),
            bound: part.bound,
            most_score: part.most_score,
            ..Part::default()
        });
        self.parts_made += 2;
        // A score is not negative, so it orders like its bits.
        let rank = if self.has_budget() { -(later.most_score.to_bits() as i64) } else { later.bound };
        self.waiting.insert((rank, self.parts_made), later);
        self.current = self.enter(now);
    }
}
