//! Strong branching, among the questions that earlier trials recommend.

use std::collections::{BTreeMap, HashMap};

use super::cut::{Cut, View, set_of};
use super::network::{Arc, Network};
use super::relaxation::Relaxation;
use crate::order::clock::Clock;

const TRIALS: usize = 16;
const TRIAL_STEPS: usize = 50;

/// Something that a tour does once or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Question {
    Uses(Arc),
    /// Either is the other's parent. Where ways go both ways, forbidding one arc only turns a chain round.
    Joins(usize, usize),
    RidesTo(usize),
    EndsChainAt(usize),
}

impl Question {
    /// The row that counts it, unless it has a variable of its own.
    pub fn cut(self, network: &Network) -> Option<Cut> {
        let (only, end) = (|visit| set_of(network, [visit]), network.course.end());
        Some(match self {
            Self::Uses(_) => return None,
            Self::Joins(a, b) => Cut::without_circle(set_of(network, [a, b])),
            Self::RidesTo(visit) => {
                Cut::at_most(1, View::Walk, [set_of(network, network.hubs()), only(visit)])
            }
            Self::EndsChainAt(visit) => {
                Cut::at_most(1, View::Walk, [only(visit), set_of(network, end..network.vertices())])
            }
        })
    }
}

pub(super) fn is_fractional(value: f64) -> bool {
    (value - value.round()).abs() > 1e-5
}

pub(super) struct Brancher {
    is_two_way: bool,
    /// For each question tried, how much no and yes raised the objective, for each unit of change.
    gains: HashMap<Question, [f64; 2]>,
    gain_sums: [f64; 2],
}

impl Brancher {
    pub fn new(is_two_way: bool) -> Self {
        Self { is_two_way, gains: HashMap::new(), gain_sums: [0.0; 2] }
    }

    /// Those that the solution leaves open, with their values.
    fn questions(&self, relaxation: &Relaxation) -> Vec<(Question, f64)> {
        let (network, mut sums) = (relaxation.network, BTreeMap::<_, f64>::new());
        let single = || relaxation.solution().filter(|&(arc, _)| network.most_uses(arc) == 1.0);
        for (arc, value) in single() {
            let (parent, head) = (arc.parent as usize, network.head(arc));
            let mut add = |question| *sums.entry(question).or_default() += value;
            if network.is_ride(arc) {
                add(Question::RidesTo(head));
            }
            if arc.is_pass() {
                add(Question::Uses(arc));
            } else if head >= network.course.end() && !network.is_ride(arc) {
                add(Question::EndsChainAt(parent));
            } else if self.is_two_way && head < network.course.end() {
                add(Question::Joins(parent.min(head), parent.max(head)));
            } else {
                add(Question::Uses(arc));
            }
        }
        let mut open: Vec<_> = sums.into_iter().filter(|&(_, sum)| is_fractional(sum) && sum < 1.0).collect();
        if open.is_empty() {
            open.extend(
                single()
                    .filter(|entry| is_fractional(entry.1))
                    .map(|(arc, value)| (Question::Uses(arc), value)),
            );
        }
        open
    }

    /// The question whose answers raise the objective most in short trials, and the answer that raises it less.
    pub fn choose(
        &mut self,
        relaxation: &mut Relaxation,
        cutoff: i64,
        clock: &mut Clock,
    ) -> Option<(Question, bool)> {
        let score = |[no, yes]: [f64; 2]| no.max(1e-7) * yes.max(1e-7);
        let typical = self.gain_sums.map(|sum| sum / self.gains.len().max(1) as f64 + 1e-6);
        let promise = |&(question, value): &(Question, f64)| {
            let [no, yes] = self.gains.get(&question).copied().unwrap_or(typical);
            score([no * value, yes * (1.0 - value)])
        };
        let mut candidates = self.questions(relaxation);
        candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        candidates.truncate(TRIALS);
        relaxation.drop_idle_rows();
        let questions: Vec<_> = candidates.iter().map(|&(question, _)| question).collect();
        let variables = variables_of(relaxation, &questions);
        relaxation.lp.tidy();
        let (objective, ceiling) = (relaxation.lp.objective(), relaxation.objective_for(cutoff));
        let mut best = None;
        for (question, variable) in questions.into_iter().zip(variables) {
            let Some(variable) = variable.filter(|&variable| is_fractional(relaxation.lp.value(variable)))
            else {
                continue;
            };
            let value = relaxation.lp.value(variable);
            let rises = [0.0, 1.0].map(|fixed| {
                (relaxation.lp.try_fixing(variable, fixed, TRIAL_STEPS, ceiling, clock) - objective).max(0.0)
            });
            let gains = [rises[0] / value, rises[1] / (1.0 - value)];
            let old = self.gains.insert(question, gains).unwrap_or_default();
            (0..2).for_each(|side| self.gain_sums[side] += gains[side] - old[side]);
            if best.is_none_or(|(most, _)| score(rises) > most) {
                best = Some((score(rises), (question, rises[1] <= rises[0])));
            }
        }
        best.map(|(_, branch)| branch)
    }
}

/// The variable that answers each of some distinct questions; `None` for an arc that has been ruled out.
pub(super) fn variables_of(relaxation: &mut Relaxation, questions: &[Question]) -> Vec<Option<usize>> {
    let cuts: Vec<_> = questions.iter().filter_map(|question| question.cut(relaxation.network)).collect();
    let mut slacks = relaxation.slacks_of(&cuts).into_iter();
    let mut arcs: Vec<_> = relaxation.arcs().map(|(variable, column)| (column.arc, variable)).collect();
    arcs.sort_unstable();
    let variable_of = |question: &Question| match question {
        Question::Uses(arc) => {
            arcs.binary_search_by_key(arc, |entry| entry.0).ok().map(|place| arcs[place].1)
        }
        _ => slacks.next(),
    };
    questions.iter().map(variable_of).collect()
}
