//! The search tree: best bound first, but into a child at once while the basis is warm.

use std::collections::{BTreeMap, HashMap};

use super::relaxation::{Relaxation, UNDECIDED};
use crate::tour::clock::Clock;
use crate::tour::incumbent::Incumbent;
use crate::tour::instance::{Edge, FORBIDDEN, Instance};
use crate::tour::lp::Status;

/// A set of tours: those that have, or lack, certain edges.
#[derive(Clone, Default)]
struct Node {
    decisions: Vec<([u32; 2], bool)>,
    bound: i64,
    /// The objective after each round of cuts so far.
    history: Vec<f64>,
    restarted: bool,
}

pub(in crate::tour) struct Prover<'a> {
    best: &'a Incumbent<'a>,
    relaxation: Relaxation<'a>,
    current: Option<Node>,
    /// By bound, and then by age.
    waiting: BTreeMap<(i64, usize), Node>,
    nodes_made: usize,
    /// No tour in a part that is done with costs less.
    floor: i64,
    /// The cutoff at the last visit to the root.
    root_cutoff: i64,
    /// For each edge tried, how much lacking it and having it raised the objective, for each unit of change.
    gains: HashMap<[u32; 2], [f64; 2]>,
    gain_sums: [f64; 2],
}

impl<'a> Prover<'a> {
    /// Lists all useful edges, so it takes O(n²) time and at worst as much memory.
    pub fn new(
        instance: &'a Instance<'a>,
        best: &'a Incumbent<'a>,
        promising: impl Iterator<Item = Edge>,
        seed: u64,
    ) -> Self {
        let (terminals, cost) = (instance.len() as u32, best.cost());
        let mut first: Vec<_> = promising
            .chain(instance.edges_of(best.ring().order()))
            .filter(|&edge| instance.is_useful(edge))
            .collect();
        first.sort_unstable();
        first.dedup();
        let pairs = (0..terminals).flat_map(|a| {
            (a + 1..terminals).filter(move |&b| instance.may_join(a, b)).map(move |b| instance.edge(a, b))
        });
        let mut known = first.iter().peekable();
        let spare = pairs
            .filter(|edge| {
                known.next_if_eq(&edge).is_none() && instance.is_useful(*edge) && edge.cost <= cost
            })
            .collect();
        first.extend(
            (0..).zip(&instance.hub).map(|(terminal, &cost)| Edge { ends: [terminal, terminals], cost }),
        );
        first.retain(|edge| edge.cost <= cost.min(FORBIDDEN - 1));
        Self {
            best,
            relaxation: Relaxation::new(instance, &first, spare, cost, seed),
            current: Some(Node::default()),
            waiting: BTreeMap::new(),
            nodes_made: 0,
            floor: i64::MAX,
            root_cutoff: i64::MAX,
            gains: HashMap::new(),
            gain_sums: [0.0; 2],
        }
    }

    pub fn debug(&self) -> String {
        format!(
            "nodes {} waiting {} obj {:.2} rows {} cols {} spare {} frac {}",
            self.nodes_made,
            self.waiting.len(),
            self.relaxation.lp.objective() * self.relaxation.unit,
            self.relaxation.rows.len(),
            self.relaxation.edges().count(),
            self.relaxation.spare_edges.len(),
            self.fractional().count()
        )
    }

    pub fn is_done(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// Solves one programme, and acts on it. It may return that solution's edges, the most used
    /// first, as a start for a tour.
    pub fn advance(&mut self, clock: &mut Clock) -> Option<Vec<Edge>> {
        let hint =
            self.current.take().or_else(|| self.next_node()).and_then(|node| self.work_on(node, clock));
        let open = self
            .waiting
            .keys()
            .next()
            .map(|&(bound, _)| bound)
            .into_iter()
            .chain(self.current.as_ref().map(|node| node.bound));
        self.best.raise_bound(open.fold(self.floor.min(self.best.cost()), i64::min));
        hint
    }

    fn next_node(&mut self) -> Option<Node> {
        let (_, node) = self.waiting.pop_first()?;
        self.enter(node)
    }

    /// Sets the variables' bounds for a node; `None` if it needs an edge that has since been ruled out.
    fn enter(&mut self, node: Node) -> Option<Node> {
        let mut decisions: HashMap<_, _> = node.decisions.iter().copied().collect();
        let Relaxation { columns, lp, .. } = &mut self.relaxation;
        let mut possible = true;
        for (variable, column) in
            columns.iter().enumerate().filter_map(|(variable, column)| Some((variable, column.as_ref()?)))
        {
            let decided = decisions.remove(&column.edge.ends).map(|used| [f64::from(u8::from(used)); 2]);
            possible &= column.bounds == UNDECIDED || decided.is_none_or(|bounds| bounds == column.bounds);
            lp.set_bounds(variable, decided.unwrap_or(column.bounds));
        }
        (possible && !decisions.into_values().any(|used| used)).then_some(node)
    }

    fn work_on(&mut self, mut node: Node, clock: &mut Clock) -> Option<Vec<Edge>> {
        let (cutoff, is_root) = (self.best.cutoff(), node.decisions.is_empty());
        if node.bound >= cutoff {
            self.floor = self.floor.min(node.bound);
            return None;
        }
        let status = self.relaxation.solve(cutoff, clock);
        let objective = self.relaxation.lp.objective();
        let is_fractional = self.fractional().next().is_some();
        // Cutting stops once the last few rounds have closed little of the gap.
        let (rounds, share) = if is_root {
            (crate::knob("RR", 5.0) as usize, crate::knob("RS", 0.02))
        } else {
            (crate::knob("NR", 2.0) as usize, crate::knob("NS", 0.1))
        };
        let gap = self.relaxation.objective_for(cutoff) - objective;
        let stalls = node
            .history
            .iter()
            .rev()
            .nth(rounds - 1)
            .is_some_and(|earlier| objective - earlier < share * gap);
        let prices_now = !is_root || node.history.len() % 4 == 0;
        let comb_tries = if is_fractional {
            if is_root { crate::knob("RT", 4.0) as usize } else { crate::knob("NT", 1.0) as usize }
        } else {
            0
        };
        let may_cut = status == Status::Optimal && !(stalls && is_fractional);
        if may_cut && !prices_now && self.relaxation.separate(comb_tries, clock) {
            node.history.push(objective);
            return self.resume(node);
        }

        let prices = self.relaxation.price(clock);
        node.bound = node.bound.max(prices.bound());
        if node.bound >= cutoff || !clock.is_running() {
            return self.resume(node);
        }
        let pricing_gap = objective - prices.bound() as f64 / self.relaxation.unit;
        if prices.wants_edges() && (pricing_gap > 0.02 * gap || !is_fractional || status != Status::Optimal) {
            self.relaxation.add_wanted(prices);
            node.history.truncate(if is_root && stalls { 0 } else { usize::MAX });
            return self.resume(node);
        }
        if status != Status::Optimal {
            // Rounding has got the better of the simplex. A node that fails twice keeps the bound that it has.
            self.relaxation.lp.restart();
            if std::mem::replace(&mut node.restarted, true) {
                self.floor = self.floor.min(node.bound);
                return None;
            }
            return self.resume(node);
        }
        let hint = self.used_edges();
        if is_root {
            self.relaxation.eliminate(&prices, cutoff);
            self.floor = self.floor.min(cutoff);
        }
        if may_cut && prices_now && self.relaxation.separate(comb_tries, clock) {
            node.history.push(objective);
            let wants_hint = is_root && node.history.len() > 4;
            self.resume(node);
            return wants_hint.then_some(hint);
        }
        // The root waits for the hint, whose tour may let it rule out more, or end the search.
        if (is_root || !is_fractional) && std::mem::replace(&mut self.root_cutoff, cutoff) != cutoff
            || !is_fractional && !std::mem::replace(&mut node.restarted, true)
        {
            self.resume(node);
            return Some(hint);
        }
        if !is_root {
            let ends_of = |variable: usize| {
                self.relaxation.columns[variable].as_ref().expect("it is an edge").edge.ends
            };
            let implied = self.relaxation.implied(&prices, cutoff);
            node.decisions.extend(implied.iter().map(|&(variable, used)| (ends_of(variable), used)));
            self.floor = self.floor.min(cutoff);
        }
        self.branch(node, cutoff, clock);
        (self.nodes_made.is_power_of_two() || self.nodes_made % 32 == 0).then_some(hint)
    }

    fn resume(&mut self, node: Node) -> Option<Vec<Edge>> {
        self.current = Some(node);
        None
    }

    fn fractional(&self) -> impl Iterator<Item = (usize, Edge, f64)> {
        let values = self
            .relaxation
            .edges()
            .map(|(variable, column)| (variable, column.edge, self.relaxation.lp.value(variable)));
        values.filter(|&(.., value)| (1e-5..1.0 - 1e-5).contains(&value))
    }

    fn used_edges(&self) -> Vec<Edge> {
        let real = self
            .relaxation
            .edges()
            .filter(|(_, column)| (column.edge.ends[1] as usize) < self.relaxation.instance.len());
        let mut used: Vec<_> = real
            .map(|(variable, column)| {
                ((self.relaxation.lp.value(variable) * 1e4).round() as i32, column.edge)
            })
            .collect();
        used.retain(|&(value, _)| value > 0);
        used.sort_by_key(|&(value, edge)| (-value, edge.cost));
        used.into_iter().map(|(_, edge)| edge).collect()
    }

    fn branch(&mut self, node: Node, cutoff: i64, clock: &mut Clock) {
        // With a whole solution whose bound falls short by rounding, any open edge of it will do.
        let open = |&(variable, _): &(usize, _)| {
            self.relaxation.lp.bounds(variable) == UNDECIDED && self.relaxation.lp.value(variable) > 0.5
        };
        let fallback = self.relaxation.edges().find(open).map(|(_, column)| (column.edge.ends, true));
        let Some((ends, first)) = self.strongest_branch(cutoff, clock).or(fallback) else {
            self.floor = self.floor.min(node.bound);
            return;
        };
        let [now, later] = [first, !first].map(|used| Node {
            decisions: [&node.decisions[..], &[(ends, used)]].concat(),
            bound: node.bound,
            ..Node::default()
        });
        self.nodes_made += 2;
        self.waiting.insert((later.bound, self.nodes_made), later);
        self.current = self.enter(now);
    }

    /// The edge whose two branches raise the objective most in short trials, and the branch that raises it less.
    fn strongest_branch(&mut self, cutoff: i64, clock: &mut Clock) -> Option<([u32; 2], bool)> {
        let (trials, steps) = (crate::knob("TRIALS", 10.0) as usize, crate::knob("STEPS", 30.0) as usize);
        self.relaxation.lp.tidy();
        let (objective, ceiling) = (self.relaxation.lp.objective(), self.relaxation.objective_for(cutoff));
        let score = |[lacking, having]: [f64; 2]| lacking.max(1e-7) * having.max(1e-7);
        let known = self.gains.len().max(1) as f64;
        let typical = [0, 1].map(|side| self.gain_sums[side] / known + 1e-6);
        let mut candidates: Vec<_> = self
            .fractional()
            .filter(|&(variable, ..)| self.relaxation.lp.is_basic(variable))
            .map(|(variable, edge, value)| {
                let untried =
                    typical.map(|gain| gain * (0.5 + 0.5 * edge.cost as f64 / self.relaxation.unit).min(4.0));
                let [lacking, having] = self.gains.get(&edge.ends).copied().unwrap_or(untried);
                (score([lacking * value, having * (1.0 - value)]), variable, edge.ends, value)
            })
            .collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        for &(_, variable, ends, value) in candidates.iter().take(trials) {
            let rises = [0.0, 1.0].map(|fixed| {
                (self.relaxation.lp.try_fixing(variable, fixed, steps, ceiling, clock) - objective).max(0.0)
            });
            let gains = [rises[0] / value, rises[1] / (1.0 - value)];
            let old = self.gains.insert(ends, gains).unwrap_or_default();
            (0..2).for_each(|side| self.gain_sums[side] += gains[side] - old[side]);
            if best.is_none_or(|(most, _)| score(rises) > most) {
                best = Some((score(rises), (ends, rises[1] <= rises[0])));
            }
        }
        best.map(|(_, branch)| branch)
    }
}
