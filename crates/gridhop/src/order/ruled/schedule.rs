//! Shares the threads, and the first thread's time, between the searches, the bounds and the proofs.
//!
//! Every choice here depends on work done, never on the time, so that one thread is repeatable.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use super::best::Best;
use super::course::{Choice, Closure, Course, NO_WAY};
use super::proof::{Network, Prover};
use super::searches::{Commons, Searches};
use super::subsets;
use super::tree::{Ascent, Graph, PrizeAscent, TreeSearch};
use crate::drafts::Drafts;
use crate::order::bound::ASCENT;
use crate::order::clock::Clock;
use crate::order::schedule::{Effort, StopOnDrop};
use crate::progress::Reporter;

/// With fewer visits, the proof comes about as soon as the tree's bound would.
const FEWEST_FOR_A_TREE: usize = 40;
const FEWEST_FOR_PRIZES: usize = 200;

/// The dynamic programme is tried with room for so many states, once that much work has gone before.
const SUBSET_TRIALS: [(usize, u64); 3] = [(30_000, 0), (500_000, 10_000_000), (6_000_000, 150_000_000)];

/// A draft is only the word that `best` has a new playable order or a new bound.
pub(super) fn run(
    course: &Course,
    best: &Best,
    closure: &Closure,
    effort: Effort,
    reporter: &mut Reporter,
    mut drafts: Drafts<()>,
) {
    let neighbours = OnceLock::new();
    let (commons, tree) = (Commons { course, best, closure, neighbours: &neighbours }, OnceLock::new());
    let searches = |thread: usize| {
        Searches::new(commons, &tree, effort.seed.wrapping_mul(1000).wrapping_add(thread as u64))
    };
    let mut poll = || {
        drafts.offer(|| best.progress(), || ());
        reporter.wants_stop(|| best.progress())
    };
    if !best.is_proven() {
        std::thread::scope(|scope| {
            for mut searches in (1..effort.threads).map(searches) {
                scope.spawn(move || {
                    searches.search_until(
                        u64::MAX,
                        &mut Clock::new(effort.work_limit, effort.deadline, &best.stop),
                    );
                });
            }
            let _stop_helpers = StopOnDrop(&best.stop);
            let mut clock = Clock::new(effort.work_limit, effort.deadline, &best.stop);
            clock.poll = Some(&mut poll);
            let (searches, is_alone) = (searches(0), effort.threads == 1);
            Leader { commons, tree: &tree, searches, clock, is_alone, subset_trials: 0 }.lead(effort.seed);
        });
    }
    if course.has_budget() && best.is_proven() && best.is_playable() {
        // The score is the goal, but nobody wants a long way round to it.
        let (stop, work) =
            (AtomicBool::new(false), effort.work_limit.min(20_000 * best.order().len() as u64));
        let mut clock = Clock::new(work, effort.deadline, &stop);
        clock.poll = Some(&mut poll);
        searches(0).search_until(u64::MAX, &mut clock);
    }
}

/// The calling thread, which does all that is not local search.
struct Leader<'a, 't, 'c> {
    commons: Commons<'a>,
    tree: &'t OnceLock<TreeSearch<'a>>,
    searches: Searches<'a, 't>,
    clock: Clock<'c>,
    is_alone: bool,
    subset_trials: usize,
}

impl Leader<'_, '_, '_> {
    fn lead(&mut self, seed: u64) {
        let Commons { course, best, closure, .. } = self.commons;
        let (network, visits) = (Network::new(closure.course, closure), course.visits.len());
        let is_two_way = course.is_mostly_two_way(&best.order()) && course.can_turn_all();
        if course.choice.is_some() {
            self.search_for(100 * visits as u64);
            self.try_subsets();
        }
        while best.length() >= NO_WAY && network.is_none() && self.clock.is_running() {
            self.try_subsets();
            self.search_for(1_000_000);
        }
        let rounds = if network.is_some() { 2 } else { ASCENT.len() };
        match &course.choice {
            Some(choice) if network.is_none() || visits >= FEWEST_FOR_PRIZES => {
                // Its bound gains little where stops are locked, but its first order is worth having.
                self.climb_prizes(choice, if course.travel.has_locks() { 1 } else { rounds });
            }
            None if best.is_playable()
                && (network.is_none() || is_two_way && visits >= FEWEST_FOR_A_TREE) =>
            {
                self.climb(is_two_way, rounds);
            }
            _ => {}
        }
        self.search_for(1000 * visits as u64);
        self.try_subsets();
        if let Some(network) = network {
            while self.clock.is_running() && self.prove(&network, seed) {}
        }
        while self.clock.is_running() {
            self.try_subsets();
            self.search_for(10_000_000);
        }
    }

    fn search_for(&mut self, work: u64) {
        self.searches.search_until(self.searches.work + work, &mut self.clock);
    }

    fn try_subsets(&mut self) {
        let Commons { course, best, .. } = self.commons;
        let is_due = |&&(_, work): &&(usize, u64)| self.clock.work >= work;
        if let Some(&(states, _)) = SUBSET_TRIALS.get(self.subset_trials).filter(is_due) {
            self.subset_trials += 1;
            if subsets::may_fit(course, states) {
                let least_step_in = &self.commons.neighbours(&mut self.clock).least_step_in;
                subsets::search(course, best, least_step_in, states, &mut self.clock);
            }
        }
    }

    /// Raises the tree's bound, and with each round gives its search better advice.
    fn climb(&mut self, is_two_way: bool, rounds: usize) {
        let Commons { course, best, .. } = self.commons;
        let known = best.length();
        let graph = Graph::new(course, known, None);
        let Some(mut ascent) = Ascent::new(&graph, &best.order(), &mut self.clock) else { return };
        for (steps, sizes) in [(0, [0.0; 2])].into_iter().chain(ASCENT).take(1 + rounds) {
            ascent.climb(steps, sizes, &mut self.clock);
            let Some(bound) = ascent.price(&mut self.clock) else { return };
            best.raise_bound(bound.min(best.length()));
            if let Some(tree) = self.tree.get() {
                tree.take_advice(&ascent);
            } else if is_two_way {
                self.tree.get_or_init(|| TreeSearch::new(&graph, known, best, &ascent));
            }
            if self.is_alone {
                self.search_for(500 * course.visits.len() as u64);
            }
        }
    }

    /// Raises the bound of a choice, and with each round suggests an order to the search.
    fn climb_prizes(&mut self, choice: &Choice, rounds: usize) {
        let Commons { course, best, closure, .. } = self.commons;
        let known = if course.has_budget() { course.longest_allowed() } else { best.length() };
        if known >= NO_WAY / 2.0 || known == 0.0 {
            return;
        }
        let graph = Graph::new(closure.course, known, None);
        let mut ascent = PrizeAscent::new(&graph, choice, best);
        for (steps, sizes) in [(0, [0.0; 2])].into_iter().chain(ASCENT).take(1 + rounds) {
            // The longer a climb, the less it adds, and the more the search comes first.
            if self.is_alone {
                self.search_for((steps * steps) as u64 * course.visits.len() as u64 / 3);
            }
            ascent.climb(steps, sizes, &mut self.clock);
            if ascent.price(&mut self.clock).is_none() {
                return;
            }
            ascent.order().into_iter().for_each(|order| self.searches.polish(order, &mut self.clock));
        }
    }

    /// Says whether a new prover could do better.
    fn prove(&mut self, network: &Network, seed: u64) -> bool {
        let mut prover = Prover::new(network, self.commons.best, seed, &mut self.clock);
        let (best, mut owed) = (self.commons.best, self.searches.work as f64);
        while self.clock.is_running() && !prover.is_done() && !prover.is_outgrown() {
            let before = self.clock.work;
            if let Some(order) = prover.advance(&mut self.clock) {
                self.searches.polish(order, &mut self.clock);
            }
            self.try_subsets();
            if self.is_alone {
                // The nearer the bound is, the less a search can gain, and the likelier is a proof.
                let most = if self.searches.deserve_more() { 3.0 } else { 0.5 };
                owed += (self.clock.work - before) as f64 * (100.0 * best.gap()).clamp(0.05, most);
                self.searches.search_until(owed as u64, &mut self.clock);
            }
        }
        prover.is_outgrown()
    }
}
