//! The search tree: best bound first, but into a child at once while the basis is warm.

use std::collections::{BTreeMap, HashMap};

use super::branching::Brancher;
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
    /// Whether it has had its second chance, after a failed solve or a whole solution that proved nothing.
    retried: bool,
}

impl Node {
    fn is_root(&self) -> bool {
        self.decisions.is_empty()
    }

    /// Whether the last few rounds of cuts have closed little of the `gap` to the cutoff.
    fn stalls(&self, objective: f64, gap: f64) -> bool {
        let (rounds, share) = if self.is_root() { (5, 0.02) } else { (2, 0.1) };
        self.history.iter().rev().nth(rounds - 1).is_some_and(|earlier| objective - earlier < share * gap)
    }
}

/// What becomes of a node after one solve.
enum Verdict {
    /// Its programme has changed, or its hint may change the cutoff.
    Again,
    Branch,
    /// No tour in it costs less than its bound.
    Done,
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
    /// The cutoff when a node last waited for its hint.
    hinted_cutoff: i64,
    brancher: Brancher,
}

impl<'a> Prover<'a> {
    /// Lists all useful edges, so it takes O(n²) time and at worst as much memory.
    pub fn new(instance: &'a Instance<'a>, best: &'a Incumbent<'a>, promising: &[Edge], seed: u64) -> Self {
        let (terminals, cost) = (instance.len() as u32, best.cost());
        let mut first: Vec<_> = promising
            .iter()
            .copied()
            .chain(instance.edges_of(best.ring().order()))
            .filter(|&edge| instance.is_useful(edge))
            .collect();
        first.sort_unstable();
        first.dedup();
        // Row by row, and each edge once.
        let pairs = (0..terminals).filter(|from| !instance.directed || from % 2 == 1).flat_map(|from| {
            (if instance.directed { 0 } else { from }..terminals)
                .filter(move |&to| instance.may_join(from, to))
                .map(move |to| instance.edge(from, to))
        });
        let mut known = vec![Vec::new(); instance.len()];
        first.iter().for_each(|edge| known[edge.ends[0] as usize].push(edge.ends[1]));
        let is_new = |edge: &Edge| !known[edge.ends[0] as usize].contains(&edge.ends[1]);
        let spare =
            pairs.filter(|edge| instance.is_useful(*edge) && edge.cost <= cost && is_new(edge)).collect();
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
            hinted_cutoff: i64::MAX,
            brancher: Brancher::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// Solves one programme, and acts on it. It may return that solution's edges, the most used
    /// first, as a start for a tour.
    pub fn advance(&mut self, clock: &mut Clock) -> Option<Vec<Edge>> {
        let mut hint = None;
        if let Some(mut node) = self.current.take().or_else(|| self.next_node()) {
            let cutoff = self.best.cutoff();
            match self.work_on(&mut node, cutoff, &mut hint, clock) {
                Verdict::Again => self.current = Some(node),
                Verdict::Branch => self.branch(node, cutoff, clock),
                Verdict::Done => self.floor = self.floor.min(node.bound),
            }
        }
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

    fn work_on(
        &mut self,
        node: &mut Node,
        cutoff: i64,
        hint: &mut Option<Vec<Edge>>,
        clock: &mut Clock,
    ) -> Verdict {
        if node.bound >= cutoff {
            return Verdict::Done;
        }
        let is_solved = self.relaxation.solve(cutoff, clock) == Status::Optimal;
        let (objective, is_whole) =
            (self.relaxation.lp.objective(), self.relaxation.fractional().next().is_none());
        let gap = self.relaxation.objective_for(cutoff) - objective;
        let stalls = node.stalls(objective, gap);
        let may_cut = is_solved && (is_whole || !stalls);
        // The root has many edges to price, so it does that only every fourth round.
        let cuts_first = node.is_root() && !node.history.len().is_multiple_of(4);
        if may_cut && cuts_first && self.cut(node, is_whole, clock) {
            return Verdict::Again;
        }

        let prices = self.relaxation.price(clock);
        node.bound = node.bound.max(prices.bound());
        if node.bound >= cutoff || !clock.is_running() {
            return Verdict::Again;
        }
        let lost_to_spare_edges = objective - prices.bound() as f64 / self.relaxation.unit;
        if prices.wants_edges() && (lost_to_spare_edges > 0.02 * gap || is_whole || !is_solved) {
            self.relaxation.add_wanted(prices);
            if node.is_root() && stalls {
                node.history.clear();
            }
            return Verdict::Again;
        }
        if !is_solved {
            // Rounding has got the better of the simplex.
            self.relaxation.lp.restart();
            return if std::mem::replace(&mut node.retried, true) { Verdict::Done } else { Verdict::Again };
        }

        let used = self.used_edges();
        // From here on, tours that cannot beat the cutoff are ruled out.
        self.floor = self.floor.min(cutoff);
        if node.is_root() {
            self.relaxation.eliminate(&prices, cutoff);
        }
        if may_cut && !cuts_first && self.cut(node, is_whole, clock) {
            *hint = (node.is_root() && node.history.len() > 4).then_some(used);
            return Verdict::Again;
        }
        // The hint's tour may let the root rule out more, and a whole solution is a tour.
        let is_news =
            (node.is_root() || is_whole) && std::mem::replace(&mut self.hinted_cutoff, cutoff) != cutoff;
        if is_news || is_whole && !std::mem::replace(&mut node.retried, true) {
            *hint = Some(used);
            return Verdict::Again;
        }
        if !node.is_root() {
            let ends_of = |variable: usize| {
                self.relaxation.columns[variable].as_ref().expect("it is an edge").edge.ends
            };
            let implied = self.relaxation.implied(&prices, cutoff);
            node.decisions.extend(implied.into_iter().map(|(variable, used)| (ends_of(variable), used)));
        }
        let made = self.nodes_made + 2;
        *hint = (made.is_power_of_two() || made.is_multiple_of(32)).then_some(used);
        Verdict::Branch
    }

    /// One round of cuts. Says whether it found any.
    fn cut(&mut self, node: &mut Node, is_whole: bool, clock: &mut Clock) -> bool {
        let objective = self.relaxation.lp.objective();
        let comb_tries = if is_whole {
            0
        } else if node.is_root() {
            4
        } else {
            1
        };
        let found = self.relaxation.separate(comb_tries, clock);
        node.history.extend(found.then_some(objective));
        found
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
        let Some((ends, first)) = self.brancher.choose(&mut self.relaxation, cutoff, clock).or(fallback)
        else {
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
}
