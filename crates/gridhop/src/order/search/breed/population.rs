//! One population, on which any number of threads may work: each takes out the members that it crosses.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::seq::SliceRandom;

use super::census::Census;
use super::cooling::Cooling;
use super::cross::{Crosser, Yield};
use super::founder::rough_tour;
use super::joins::price_joins;
use super::member::Member;
use super::shortcuts::Prices;
use crate::order::clock::Clock;
use crate::order::incumbent::Incumbent;
use crate::order::model::{Instance, Lengths};
use crate::order::ring::Ring;
use crate::order::search::advice::Advice;
use crate::order::search::chain::Optimiser;
use crate::order::search::graph::Graph;
use crate::order::search::weights::typical_cost;
use crate::random::Random;

/// What each cut of a shortcut is taken to cost in joins, as a share of a typical edge.
const TOLL: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::order::search) enum Turn {
    Taken,
    /// Other threads have the members, or are founding the last.
    Missed,
    /// The population has come to its end.
    Over,
}

pub(super) struct Pool {
    /// The members that no thread has out, in the order of their turns.
    pub waiting: VecDeque<Member>,
    /// With those that are out, or not yet founded.
    size: usize,
    /// The founders that no thread has begun, and those that are not there yet.
    founders_due: usize,
    founders_missing: usize,
    cooling: Cooling,
}

/// Its nodes are the terminals.
pub(super) struct Population<'a, C: Lengths> {
    instance: &'a Instance<'a, C>,
    best: &'a Incumbent<'a, C>,
    graph: Graph<'a, C>,
    pub census: Census,
    /// Of the best tour, when the population began.
    known_cost: i64,
    typical_weight: f64,
    pool: Mutex<Pool>,
}

impl<'a, C: Lengths> Population<'a, C> {
    /// Its first member is the best tour, as the *champion*, which takes every gain at once. So there is a
    /// good tour long before the others have cooled.
    pub fn new(
        instance: &'a Instance<'a, C>,
        best: &'a Incumbent<'a, C>,
        advice: &Advice,
        founders: usize,
    ) -> Self {
        let known = best.ring().order().to_vec();
        let known_cost = instance.cost_of(&known).expect("the best tour has a cost");
        let graph = Graph::new(instance, advice, known_cost, instance.terminals.all(), |terminal| terminal);
        let typical = typical_cost(instance.edges_of(&known).map(|edge| edge.cost));
        let (typical_weight, size) = (graph.weights.scaled(typical) as f64, founders + 1);
        let pool = Mutex::new(Pool {
            waiting: VecDeque::new(),
            size,
            founders_due: founders,
            founders_missing: founders,
            cooling: Cooling::new(),
        });
        let census = Census::new(known.len(), size);
        let population = Self { instance, best, graph, census, known_cost, typical_weight, pool };
        let champion =
            population.member_of(population.ring_of(known)).expect("the census has room for a tour");
        population.pool().waiting.push_back(Member { is_champion: true, ..champion });
        population
    }

    pub fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a founder, or lets one member take from the next. Whatever beats the best tour is offered.
    pub fn take_turn(
        &self,
        advice: &Advice,
        crosser: &mut Crosser,
        random: &mut Random,
        clock: &mut Clock,
    ) -> Turn {
        let mut pool = self.pool();
        if pool.founders_due > 0 {
            pool.founders_due -= 1;
            drop(pool);
            match self.founder(advice, random, clock) {
                Some(founder) => self.welcome(founder, crosser, random, clock),
                None => self.pool().size -= 1,
            }
            self.pool().founders_missing -= 1;
            return Turn::Taken;
        }
        if pool.cooling.is_over || pool.size < 2 {
            return Turn::Over;
        }
        if pool.founders_missing > 0 || pool.waiting.len() < 2 {
            return Turn::Missed;
        }
        let [mut member, donor] = [(); 2].map(|()| pool.waiting.pop_front().expect("two are waiting"));
        let temperature = pool.cooling.temperature;
        drop(pool);
        let crossed = self.cross(&mut member, &donor, temperature, crosser, random, clock);
        let Pool { waiting, size, cooling, .. } = &mut *self.pool();
        waiting.push_front(donor);
        waiting.push_back(member);
        if cooling.count(crossed, *size) {
            waiting.make_contiguous().shuffle(random);
        }
        Turn::Taken
    }

    fn ring_of(&self, tour: Vec<u32>) -> Ring {
        let mates = &self.instance.terminals.mates;
        Ring::new(tour, |a, b| (mates[a as usize] != b).then(|| self.graph.weights.between(a, b)))
    }

    /// `None` if the census is full, or the tour so dear that weights might not tell its cost.
    fn member_of(&self, ring: Ring) -> Option<Member> {
        let cost = self.instance.cost_of(ring.order()).filter(|&cost| cost <= 2 * self.known_cost)?;
        let mut member = Member::new(ring, cost, &self.census)?;
        self.instance
            .terminals
            .all()
            .for_each(|node| price_joins(&self.graph, &mut member, &self.census, node));
        Some(member)
    }

    /// A random local optimum, unless the clock stops or the attempt goes badly wrong.
    fn founder(&self, advice: &Advice, random: &mut Random, clock: &mut Clock) -> Option<Member> {
        let terminals = &self.instance.terminals;
        let tour = rough_tour(terminals, &advice.edges, &self.graph.weights, random, clock)?;
        // The descent can mend a few forbidden edges. With many, its gains could overflow.
        let weights = &self.graph.weights;
        self.instance.edges_of(&tour).try_fold(64 * weights.ceiling(), |room, edge| {
            Some(room - weights.scaled(edge.cost)).filter(|&room| room > 0)
        })?;
        let mut optimiser = Optimiser::new(self.ring_of(tour), &self.graph, 2);
        optimiser.is_hasty = true;
        terminals.all().for_each(|node| optimiser.wake(node));
        optimiser.descend(clock, false);
        clock.spend(25 * terminals.len() as u64).then(|| self.member_of(optimiser.ring))?
    }

    /// Makes a founder the champion if it is better. The champion then takes from one member after another,
    /// the newest first, for as long as it gains.
    fn welcome(&self, mut founder: Member, crosser: &mut Crosser, random: &mut Random, clock: &mut Clock) {
        const MOST_CROSSES: usize = 16;
        let mut pool = self.pool();
        let place = pool.waiting.iter().position(|member| member.is_champion);
        let Some(mut champion) = place.and_then(|place| pool.waiting.remove(place)) else {
            return pool.waiting.push_front(founder);
        };
        if founder.cost < champion.cost {
            std::mem::swap(&mut founder, &mut champion);
            (founder.is_champion, champion.is_champion) = (false, true);
        }
        pool.waiting.push_front(founder);
        for _ in 0..MOST_CROSSES {
            let Some(donor) = pool.waiting.pop_front() else { break };
            drop(pool);
            let crossed = self.cross(&mut champion, &donor, 0.0, crosser, random, clock);
            pool = self.pool();
            pool.waiting.push_back(donor);
            if crossed.children == 0 {
                break;
            }
        }
        pool.waiting.push_back(champion);
    }

    fn cross(
        &self,
        member: &mut Member,
        donor: &Member,
        temperature: f64,
        crosser: &mut Crosser,
        random: &mut Random,
        clock: &mut Clock,
    ) -> Yield {
        let entropy = if member.is_champion { 0.0 } else { temperature * self.typical_weight };
        let prices = Prices { entropy, cut: TOLL * self.typical_weight };
        let crossed = crosser.cross((&self.graph, &self.census), member, donor, prices, random, clock);
        if member.cost < self.best.cost() {
            self.best.offer(&member.order);
            clock.spend(3 * member.order.len() as u64);
        }
        crossed
    }

    /// Offers a few members to the best tour, and leaves them for kicks to borrow from.
    pub fn bequeath(&self, clock: &mut Clock) {
        const DONORS: usize = 8;
        let members = std::mem::take(&mut self.pool().waiting);
        for member in
            members.iter().take(DONORS).take_while(|member| clock.spend(4 * member.order.len() as u64))
        {
            self.best.offer(&member.order);
            self.best.add_donor(&member.order);
        }
    }
}
