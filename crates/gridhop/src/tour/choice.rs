//! A selection of targets as the solver's choice of visits.

use std::collections::BTreeMap;

use super::no_tour::NoTour;
use super::points::Points;
use super::selection::{Demand, Part, Selection};
use crate::order::ruled::{COUNT, Choice, Need, SCORE};

impl Selection<'_> {
    /// A target that cannot be visited has none, so its score sets no scale.
    pub fn points(&self) -> Points {
        let counts = |target: usize| self.rules.budget.is_some() && self.may_visit(target);
        let score = |target: usize| if counts(target) { self.rules.score_of(target) } else { 0.0 };
        Points::new(&(0..self.parts.len()).map(score).collect::<Vec<_>>())
    }

    /// The stays that every tour has, and that the solver need not know of. A choice has them all.
    pub fn fixed_stays(&self) -> f64 {
        if self.takes_all() { self.rules.total_stay() } else { 0.0 }
    }

    /// Why there is no tour, if nothing in particular is to blame.
    pub fn vague_reason(&self) -> NoTour {
        if self.takes_all() { NoTour::NoOrder } else { NoTour::NoChoice }
    }

    /// For a course of so many `visits`, in which each required or optional target has one. `per_cost` is the length
    /// that costs 1. `None` if there is nothing to choose.
    pub fn choice(
        &self,
        visits: usize,
        visit_of: impl Fn(usize) -> Option<u32>,
        per_cost: f64,
    ) -> Option<Choice> {
        if self.takes_all() {
            return None;
        }
        let (rules, mut worths, mut stays) = (self.rules, vec![[0; 2]; visits], vec![0.0; visits]);
        let points = self.points();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (target, visit) in (0..self.parts.len()).filter_map(|target| Some((target, visit_of(target)?))) {
            worths[visit as usize][COUNT] += 1;
            worths[visit as usize][SCORE] += points.of_target[target];
            stays[visit as usize] += rules.stay_at(target) * per_cost;
            if self.is_grouped(target) && self.parts[target] == Part::Optional {
                groups.entry(self.families[target]).or_default().push(visit);
            }
        }
        let visits_of = |targets: &[usize]| targets.iter().filter_map(|&target| visit_of(target)).collect();
        let mut needs = Vec::new();
        for Demand { later, clauses } in &self.demands {
            let is_open =
                |clause: &&Vec<usize>| clause.iter().all(|&target| self.parts[target] != Part::Required);
            let (kept, lost): (Vec<_>, Vec<_>) = clauses
                .iter()
                .filter(is_open)
                .partition(|clause| clause.iter().any(|&one| visit_of(one).is_some()));
            needs.push(Need {
                later: visits_of(later),
                clauses: kept.iter().map(|clause| visits_of(clause)).collect(),
            });
            // An empty clause does not tell who may stand in for it.
            for clause in lost.into_iter().take(2) {
                let others: Vec<_> = later
                    .iter()
                    .copied()
                    .filter(|&one| self.families[one] != self.families[clause[0]])
                    .collect();
                needs.push(Need { later: visits_of(&others), clauses: vec![Vec::new()] });
            }
        }
        needs.retain(|need| !need.later.is_empty() && !need.clauses.is_empty());
        let mut choice = Choice::new(worths, stays, groups.into_values().collect(), needs);
        choice.is_one_of_each = rules.wants_one_of_each();
        choice.least_count = rules.least_count().min(self.parts.len() + 1) as i64;
        choice.budget = rules.budget.map(|budget| budget * per_cost);
        choice.per_point = points.score_of(1);
        Some(choice)
    }
}
