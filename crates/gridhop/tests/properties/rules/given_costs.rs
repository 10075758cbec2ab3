//! Tours under costs that are not symmetric, break the triangle inequality, and have gaps.

use gridhop::{Error, ErrorKind, GivenCosts, LegKind, NoTour, Point, Tour};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::cases::limited_to;
use super::choices::Choices;
use super::order::OrderRules;

struct Table {
    seed: u64,
    /// Sums of them are exact.
    costs: Vec<Vec<f64>>,
    rules: OrderRules,
    start: Option<usize>,
    end: Option<usize>,
    returns: bool,
}

impl Table {
    fn new(seed: u64, targets: usize, gap_shares: &[f64]) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (gaps, most) =
            (*gap_shares.choose(&mut rng).unwrap(), *[3, 100, 1_000_000].choose(&mut rng).unwrap());
        let unit = *[1.0, 1.0, 0.125].choose(&mut rng).unwrap();
        let mut cost = || {
            if rng.random_bool(gaps) { f64::INFINITY } else { unit * f64::from(rng.random_range(0..most)) }
        };
        let costs = (0..targets).map(|_| (0..targets).map(|_| cost()).collect()).collect();
        let (rules, returns) = (OrderRules::random(targets, &mut rng), rng.random_bool(0.3));
        let [start, end] = [0.5, if returns { 0.0 } else { 0.4 }]
            .map(|chance| (targets > 0 && rng.random_bool(chance)).then(|| rng.random_range(0..targets)));
        Self { seed, costs, rules, start, end, returns }
    }

    fn is_closed(&self) -> bool {
        self.returns || self.start.is_some() && self.start == self.end
    }

    /// The target that comes last in the order, if that is given.
    fn last(&self) -> Option<usize> {
        self.end.filter(|_| !self.is_closed())
    }

    fn rules_contradict_the_ends(&self) -> bool {
        (0..self.costs.len()).any(|other| {
            self.start.is_some_and(|start| self.rules.puts_before(other, start))
                || self.last().is_some_and(|last| self.rules.puts_before(last, other))
        })
    }

    fn plan(&self, work: u64) -> Result<Result<Tour, NoTour>, Error> {
        let points: Vec<_> = (0..self.costs.len()).map(label).collect();
        let mut given = GivenCosts::new(&points, self.costs.concat())?;
        given = self.start.into_iter().fold(given, GivenCosts::starting_at);
        given = if self.returns {
            given.returning()
        } else {
            self.end.into_iter().fold(given, GivenCosts::ending_at)
        };
        given.tour(&self.rules.to_rules(), limited_to(work).seed(work).on_draft(|draft| self.check(&draft)))
    }

    /// The legs that an order needs: their kind, their targets and their cost. `None` if it breaks a rule.
    fn legs_of(&self, order: &[usize]) -> Option<Vec<(LegKind, [usize; 2], f64)>> {
        let is_at = |end: Option<usize>, found: Option<&usize>| end.is_none_or(|end| found == Some(&end));
        let is_legal =
            is_at(self.start, order.first()) && is_at(self.last(), order.last()) && self.rules.allow(order);
        let mut legs = Vec::new();
        for (place, &from) in order.iter().enumerate() {
            let (stay, to) = (self.rules.stays[from], order[(place + 1) % order.len()]);
            legs.extend((stay > 0.0).then_some((LegKind::Stay, [from; 2], stay)));
            let goes_on = to != from && (place + 1 < order.len() || self.is_closed());
            legs.extend(goes_on.then_some((LegKind::Given, [from, to], self.costs[from][to])));
        }
        is_legal.then_some(legs)
    }

    /// The least cost of the orders that keep the first `fixed` targets in their places, or infinity.
    fn by_every_order(&self, order: &mut [usize], fixed: usize) -> f64 {
        if fixed == order.len() {
            return self.legs_of(order).map_or(f64::INFINITY, |legs| legs.iter().map(|leg| leg.2).sum());
        }
        let mut least = f64::INFINITY;
        for choice in fixed..order.len() {
            order.swap(fixed, choice);
            least = least.min(self.by_every_order(order, fixed + 1));
            order.swap(fixed, choice);
        }
        least
    }

    /// The best score and least cost of the orders that begin with `order`, as a key that is the lower the better.
    fn by_every_choice(&self, order: &mut Vec<usize>) -> Option<(i64, u64)> {
        let choices = &self.rules.choices;
        let cost = self.legs_of(order).map(|legs| legs.iter().fold(0.0, |sum, leg| sum + leg.2));
        let cost = cost.filter(|&cost| cost <= choices.budget.unwrap_or(f64::MAX));
        let mut best = cost.map(|cost| rank(choices.budget.map(|_| choices.score_of(order)), cost));
        for next in 0..self.costs.len() {
            if !order.contains(&next) {
                order.push(next);
                best = best.into_iter().chain(self.by_every_choice(order)).min();
                order.pop();
            }
        }
        best
    }

    fn check(&self, tour: &Tour) {
        let seed = self.seed;
        self.rules.choices.check_scores(tour, seed);
        let expected =
            self.legs_of(tour.order()).unwrap_or_else(|| panic!("seed {seed}: {:?}", tour.order()));
        let legs = tour.legs().iter().map(|leg| (leg.kind(), [leg.from(), leg.to()], leg.cost()));
        assert!(
            legs.eq(expected.iter().map(|&(kind, ends, cost)| (kind, ends.map(label), cost))),
            "seed {seed}"
        );
        assert_eq!(tour.cost(), expected.iter().map(|leg| leg.2).sum::<f64>(), "seed {seed}");
        let arrival =
            |&target: &usize| expected.iter().position(|leg| leg.1[0] == target).unwrap_or(expected.len());
        assert!(tour.order().iter().map(arrival).eq(tour.arrivals().iter().copied()), "seed {seed}");
        assert!((0.0..=tour.cost()).contains(&tour.lower_bound()), "seed {seed}");
    }
}

fn rank(score: Option<f64>, cost: f64) -> (i64, u64) {
    (-(4.0 * score.unwrap_or(0.0)) as i64, cost.abs().to_bits())
}

fn label(target: usize) -> Point {
    Point::new(target as f64, 0.0)
}

#[test]
fn small_tables_match_trying_every_order() {
    let (mut found, mut denied, mut refused) = (0, 0, 0);
    for seed in 0..2000 {
        let table = Table::new(seed, seed as usize % 8, &[0.0, 0.2, 0.6]);
        let least = table.by_every_order(&mut (0..table.costs.len()).collect::<Vec<_>>(), 0);
        let answer = table.plan(u64::MAX);
        assert_eq!(answer.is_err(), table.rules_contradict_the_ends(), "seed {seed}");
        match answer {
            Ok(Ok(tour)) => {
                assert_eq!((tour.cost(), tour.is_optimal()), (least, true), "seed {seed}");
                table.check(&tour);
                found += 1;
            }
            Ok(Err(reason)) => {
                assert_eq!(least, f64::INFINITY, "seed {seed}");
                if let NoTour::NoWayOn { from, to, .. } = reason {
                    let is_later = table.start == Some(from) || table.last() == Some(to);
                    assert!(is_later || table.rules.lead_from(from, to), "seed {seed}: {reason}");
                    assert_eq!(table.costs[from][to], f64::INFINITY, "seed {seed}: {reason}");
                }
                denied += 1;
            }
            Err(error) => {
                assert_eq!((error.kind(), least), (ErrorKind::Invalid, f64::INFINITY), "seed {seed}");
                refused += 1;
            }
        }
    }
    assert!(found > 1000 && denied > 100 && refused > 100, "{found}, {denied}, {refused}");
}

#[test]
fn no_tour_of_a_large_table_beats_the_bound_of_another() {
    let tables = (0..80).map(|seed| Table::new(seed, [14, 20, 35, 70][seed as usize % 4], &[0.0]));
    let mut compared = 0;
    for table in tables.filter(|table| !table.rules_contradict_the_ends()) {
        let [quick, thorough] = [10_000, 1_500_000].map(|work| table.plan(work).unwrap().unwrap());
        for (tour, other) in [(&quick, &thorough), (&thorough, &quick)] {
            table.check(tour);
            let bound = if tour.is_optimal() { tour.cost() } else { tour.lower_bound() };
            assert!(bound <= other.cost(), "seed {}", table.seed);
        }
        compared += 1;
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn choices_in_small_tables_match_trying_every_order_of_every_subset() {
    let (mut found, mut denied) = (0, 0);
    for seed in 0..2500 {
        let mut table = Table::new(seed, seed as usize % 7, &[0.0, 0.2, 0.6]);
        let full = table.costs.concat().into_iter().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
        table.rules.choices =
            Choices::random(table.costs.len(), 2.0 * full, &mut Xoshiro256PlusPlus::seed_from_u64(!seed));
        let tour = table.plan(u64::MAX).ok().and_then(Result::ok);
        assert_eq!(
            tour.as_ref().map(|tour| rank(tour.score(), tour.cost())),
            table.by_every_choice(&mut Vec::new()),
            "seed {seed}"
        );
        tour.iter().for_each(|tour| table.check(tour));
        (found, denied) = (found + usize::from(tour.is_some()), denied + usize::from(tour.is_none()));
    }
    assert!(found > 1000 && denied > 300, "{found}, {denied}");
}
