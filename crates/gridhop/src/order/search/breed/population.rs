use rand::seq::SliceRandom;

use super::census::{Census, Step};
use super::child::Nursery;
use super::cycles::Cycles;
use super::founder::rough_tour;
use super::joins::price_joins;
use super::member::Member;
use super::shortcuts::Shortcuts;
use crate::order::clock::Clock;
use crate::order::model::{Instance, Lengths};
use crate::order::ring::Ring;
use crate::order::search::advice::Advice;
use crate::order::search::chain::Optimiser;
use crate::order::search::graph::Graph;
use crate::order::search::weights::typical_cost;
use crate::random::Random;

/// As shares of a typical edge's cost: the first temperature, the last, and the toll of a shortcut.
const HOT: f64 = 0.5;
const COLD: f64 = 0.001;
const TOLL: f64 = 0.005;

/// The temperature's factor after a generation that kept no child.
const COOLING: f64 = 0.9;

/// It stays as it is while this share of the cycles give a child that is kept.
const BUSY: f64 = 0.03;

/// A cold population ends after so many generations without a child.
const PATIENCE: u32 = 5;

/// After each founder, the champion takes from so many of the latest.
const DONORS_TO_CHAMPION: usize = 2;

/// Its nodes are the terminals.
pub(super) struct Population<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    graph: Graph<'a, C>,
    /// Of the best tour, when the population began.
    known_cost: i64,
    /// The first is the *champion*, which begins as the best tour and takes every gain at once. So there is a
    /// good tour long before the others have cooled.
    pub members: Vec<Member>,
    pub census: Census,
    cycles: Cycles,
    shortcuts: Shortcuts,
    shortcut: Vec<Step>,
    nursery: Nursery,
    typical_weight: f64,
    temperature: f64,
    idle_generations: u32,
}

impl<'a, C: Lengths> Population<'a, C> {
    /// With the `known` tour as its champion, and room for so many `founders`.
    pub fn new(instance: &'a Instance<'a, C>, advice: &Advice, known: Vec<u32>, founders: usize) -> Self {
        let (nodes, known_cost) = (known.len(), instance.cost_of(&known).expect("the known tour has a cost"));
        let graph = Graph::new(instance, advice, known_cost, instance.terminals.all(), |terminal| terminal);
        let typical = typical_cost(instance.edges_of(&known).map(|edge| edge.cost));
        let typical_weight = graph.weights.scaled(typical) as f64;
        let mut population = Self {
            instance,
            graph,
            known_cost,
            members: Vec::new(),
            census: Census::new(nodes, founders + 1),
            cycles: Cycles::new(nodes),
            shortcuts: Shortcuts::new(nodes, TOLL * typical_weight),
            shortcut: Vec::new(),
            nursery: Nursery::new(nodes),
            typical_weight,
            temperature: HOT,
            idle_generations: 0,
        };
        population.add(known);
        population
    }

    fn ring_of(&self, tour: Vec<u32>) -> Ring {
        let mates = &self.instance.terminals.mates;
        Ring::new(tour, |a, b| (mates[a as usize] != b).then(|| self.graph.weights.between(a, b)))
    }

    /// Adds a random local optimum, unless the clock stops or the attempt goes badly wrong.
    pub fn add_founder(&mut self, advice: &Advice, random: &mut Random, clock: &mut Clock) {
        let terminals = &self.instance.terminals;
        // Sums of the weights of a far dearer tour could overflow.
        let is_sensible =
            |tour: &Vec<u32>| self.instance.cost_of(tour).is_some_and(|cost| cost / 64 <= self.known_cost);
        let rough = rough_tour(terminals, &advice.edges, &self.graph.weights, random, clock);
        if let Some(tour) = rough.filter(is_sensible) {
            let mut optimiser = Optimiser::new(self.ring_of(tour), &self.graph, 2);
            terminals.all().for_each(|node| optimiser.wake(node));
            optimiser.descend(clock, false);
            self.add(optimiser.ring.nodes);
            clock.spend(25 * terminals.len() as u64);
        }
        for donor in (1..self.members.len()).rev().take(DONORS_TO_CHAMPION) {
            self.cross([0, donor], random, clock);
        }
    }

    /// Passes over a tour that is so dear that weights might not tell its cost.
    fn add(&mut self, tour: Vec<u32>) {
        if let Some(cost) = self.instance.cost_of(&tour).filter(|&cost| cost <= 2 * self.known_cost) {
            let mut member = Member::new(self.ring_of(tour), cost, &mut self.census);
            self.instance
                .terminals
                .all()
                .for_each(|node| price_joins(&self.graph, &mut member, &self.census, node));
            self.members.push(member);
        }
    }

    /// Lets each member take from one other, and says whether to go on.
    pub fn breed_generation(&mut self, random: &mut Random, clock: &mut Clock) -> bool {
        if self.members.len() < 2 {
            return false;
        }
        self.members[1..].shuffle(random);
        let (mut kept, mut cycles) = (0, 0);
        for member in 0..self.members.len() {
            kept += self.cross([member, (member + 1) % self.members.len()], random, clock);
            cycles += self.cycles.iter().count();
            if !clock.is_running() {
                return false;
            }
        }
        let idleness = 1.0 - kept as f64 / (BUSY * (cycles + 1) as f64);
        self.temperature *= COOLING.powf(idleness.max(-0.5));
        self.idle_generations = if kept == 0 { self.idle_generations + 1 } else { 0 };
        cycles > 0 && (self.idle_generations < PATIENCE || self.temperature > COLD)
    }

    /// Offers one member every cycle that it has with another, and returns how many children it kept.
    fn cross(&mut self, pair: [usize; 2], random: &mut Random, clock: &mut Clock) -> usize {
        let Self { graph, census, nursery, .. } = self;
        let [member, donor] = self.members.get_disjoint_mut(pair).expect("the members differ");
        let temperature = if pair[0] == 0 { 0.0 } else { self.temperature * self.typical_weight };
        let mut kept = 0;
        self.cycles.find([member, donor], census, random);
        for cycle in self.cycles.iter() {
            if nursery.try_cycle(graph, member, census, cycle, temperature) {
                kept += 1;
                continue;
            }
            for shortcut in
                self.shortcuts.find(cycle, [member, donor], census, &graph.candidates, temperature)
            {
                shortcut.write(cycle, census, &mut self.shortcut);
                kept += usize::from(nursery.try_cycle(graph, member, census, &self.shortcut, temperature));
            }
        }
        clock.spend(self.cycles.work() + nursery.take_work());
        kept
    }
}
