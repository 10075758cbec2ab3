//! Random rules about which targets are visited, in a form that tests can read.

use gridhop::{Tour, TourRules};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// By default, all are.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub groups: Vec<Vec<usize>>,
    pub any: Option<usize>,
    pub budget: Option<f64>,
    /// For each target, or for none. Sums of them are exact.
    pub scores: Vec<f64>,
    pub required: Vec<usize>,
}

impl Choices {
    /// A budget is up to about `full`.
    pub fn random(targets: usize, full: f64, rng: &mut Xoshiro256PlusPlus) -> Self {
        let kind = rng.random_range(0..7);
        let mut groups = vec![Vec::new(); if kind < 2 || rng.random_bool(0.3) { 1 + targets / 3 } else { 0 }];
        for target in 0..targets {
            let group = rng.random_range(0..=groups.len());
            groups.get_mut(group).into_iter().for_each(|group| group.push(target));
        }
        groups.retain(|group| !group.is_empty());
        let share = if kind >= 2 { *[0.0, 0.0, 0.15].choose(rng).unwrap() } else { 0.0 };
        let scored = if rng.random_bool(0.6) { targets } else { 0 };
        Self {
            any: (2..5).contains(&kind).then(|| rng.random_range(1..=1 + targets * 2 / 3)),
            budget: (kind >= 4).then(|| (full * rng.random_range(0.0..1.1)).floor()),
            scores: (0..scored).map(|_| *[0.0, 1.0, 2.0, 7.0, 0.25, 1000.0].choose(rng).unwrap()).collect(),
            required: (0..targets).filter(|_| rng.random_bool(share)).collect(),
            groups,
        }
    }

    pub fn add_to(&self, rules: &mut TourRules) {
        self.groups.iter().for_each(|group| _ = rules.group(group.clone()));
        self.any.inspect(|&count| _ = rules.any(count));
        self.budget.inspect(|&cost| _ = rules.budget(cost));
        self.scores.iter().enumerate().for_each(|(target, &score)| _ = rules.score(target, score));
        rules.required(self.required.clone());
    }

    /// Whether they are one target, or share a group.
    pub fn are_akin(&self, a: usize, b: usize) -> bool {
        a == b || self.groups.iter().any(|group| group.contains(&a) && group.contains(&b))
    }

    /// At whatever cost.
    pub fn allow(&self, order: &[usize], targets: usize) -> bool {
        let least = usize::from(self.any.is_none() && self.budget.is_none());
        let made_of = |target: usize| order.iter().filter(|&&made| self.are_akin(made, target)).count();
        (0..targets).all(|target| (least..=1).contains(&made_of(target)))
            && order.iter().all(|&target| target < targets)
            && order.len() >= self.any.unwrap_or(0)
            && self.required.iter().all(|target| order.contains(target))
    }

    pub fn score_of(&self, order: &[usize]) -> f64 {
        order.iter().fold(0.0, |sum, &target| sum + self.scores.get(target).unwrap_or(&1.0))
    }

    pub fn check_scores(&self, tour: &Tour, seed: u64) {
        assert_eq!(tour.score(), self.budget.map(|_| self.score_of(tour.order())), "seed {seed}");
        assert!(self.budget.is_none_or(|budget| tour.cost() <= budget * (1.0 + 1e-12)), "seed {seed}");
        assert!(tour.score_bound() >= tour.score(), "seed {seed}");
        assert!(!tour.is_optimal() || tour.score_bound() == tour.score(), "seed {seed}");
    }
}
