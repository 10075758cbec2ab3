use super::points::Points;
use super::rules::TourRules;
use crate::error::Error;
use crate::limits::check_total;
use crate::order::Solution;
use crate::route::Legs;

/// An order in which to visit the targets, and how good it is known to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    cost: f64,
    lower_bound: f64,
    /// Under a budget, the score and its bound.
    scores: Option<[f64; 2]>,
    optimal: bool,
    overran: bool,
    order: Vec<usize>,
    pub(super) legs: Legs,
    pub(super) arrivals: Vec<usize>,
    pub(super) unlocks: Vec<Unlock>,
}

/// The moment at which a tour first stands on a locked waypoint or station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unlock {
    pub(super) teleport: usize,
    pub(super) after_legs: usize,
    pub(super) is_detour: bool,
}

impl Unlock {
    /// Its number for [`World::teleport`](crate::World::teleport).
    pub fn teleport(&self) -> usize {
        self.teleport
    }

    /// How many legs are done by then.
    pub fn after_legs(&self) -> usize {
        self.after_legs
    }

    /// Whether the tour goes out of its way only for this.
    pub fn is_detour(&self) -> bool {
        self.is_detour
    }
}

impl Tour {
    /// `cost` is the solution's and the `stays`, added up again from the legs. The solver has held its bound
    /// against its own sum, so the bound can pass this one only by the rounding between the two.
    pub(super) fn new<T>(
        order: Vec<usize>,
        cost: f64,
        stays: f64,
        solution: &Solution<T>,
    ) -> Result<Self, Error> {
        Ok(Self {
            cost: check_total(cost)?,
            lower_bound: if solution.exact { cost } else { (solution.lower_bound + stays).min(cost) },
            scores: None,
            optimal: solution.optimal,
            overran: solution.overran,
            order,
            legs: Legs::default(),
            arrivals: Vec::new(),
            unlocks: Vec::new(),
        })
    }

    /// Under a budget, puts the score and its bound in place of the lower bound.
    pub(super) fn scored<T>(mut self, rules: &TourRules, points: &Points, solution: &Solution<T>) -> Self {
        if let Some(bound) = solution.score_bound {
            let score = match points.are_exact {
                true => points.score_of(self.order.iter().map(|&target| points.of_target[target]).sum()),
                false => self.order.iter().fold(0.0, |sum, &target| sum + rules.score_of(target)),
            };
            (self.scores, self.lower_bound) = (Some([score, points.most_score_of(bound)]), 0.0);
        }
        self
    }

    /// What this order costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// No order costs less than this. Under a [budget](TourRules::budget) the cost is not the goal, and this is 0.
    pub fn lower_bound(&self) -> f64 {
        self.lower_bound
    }

    /// Under a budget, the total [score](TourRules::score) of the targets that are visited.
    pub fn score(&self) -> Option<f64> {
        self.scores.map(|[score, _]| score)
    }

    /// Under a budget, a score that no tour beats.
    pub fn score_bound(&self) -> Option<f64> {
        self.scores.map(|[_, bound]| bound)
    }

    /// Whether the order is proven best. Where every step and every teleport costs a whole number, or every
    /// cost between [`Cities`](crate::Cities) is one, no order is cheaper. Otherwise none is cheaper by more
    /// than one part in 10¹³ of this tour's cost for each target.
    ///
    /// Under a budget it means that no tour scores more. That is exact for scores that can be written side by side
    /// in twelve digits, and their sum in fifteen; otherwise none scores more by one part in 10¹¹ of the highest score
    /// for each target.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Whether the time limit was up before there was a first order.
    pub fn overran_time_limit(&self) -> bool {
        self.overran
    }

    /// The indices of the targets that are visited, in order.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The walks, teleports and stays, in order. A tour of [`Cities`](crate::Cities) has none.
    pub fn legs(&self) -> &Legs {
        &self.legs
    }

    /// The same, without a copy.
    pub fn into_legs(self) -> Legs {
        self.legs
    }

    /// For each visit in [`order`](Self::order), how many legs are done when it begins, which is before
    /// its stay. Empty for [`Cities`](crate::Cities).
    pub fn arrivals(&self) -> &[usize] {
        &self.arrivals
    }

    /// What it [unlocks](crate::TourRules::unlock_on_visit), in order.
    pub fn unlocks(&self) -> &[Unlock] {
        &self.unlocks
    }
}
