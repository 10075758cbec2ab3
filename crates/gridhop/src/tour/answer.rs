use super::problem::Solution;
use crate::limits::check_total;
use crate::{Error, Legs};

/// An order in which to visit every target, and how good it is known to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    cost: f64,
    lower_bound: f64,
    optimal: bool,
    overran: bool,
    order: Vec<usize>,
    pub(super) legs: Legs,
    pub(super) arrivals: Vec<usize>,
}

impl Tour {
    /// The share of a decimal cost within which a bound counts as a proof.
    pub(super) const TOLERANCE: f64 = 1e-7;

    /// `cost` is what `order` really costs, and `unit` what a length of 1 in the solution costs.
    pub(super) fn new(order: Vec<usize>, cost: f64, solution: &Solution, unit: f64) -> Result<Self, Error> {
        let exact = solution.lower_bound == solution.length;
        let lower_bound = if exact { cost } else { (solution.lower_bound * unit).min(cost) };
        Ok(Self {
            cost: check_total(cost)?,
            lower_bound,
            optimal: exact || !solution.whole && cost - lower_bound <= Self::TOLERANCE * cost,
            overran: solution.overran,
            order,
            legs: Legs::default(),
            arrivals: Vec::new(),
        })
    }

    /// What this order costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// No order costs less than this.
    pub fn lower_bound(&self) -> f64 {
        self.lower_bound
    }

    /// Whether the order is proven best: exactly if costs are whole, and otherwise to one part in 10⁷.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Whether the time limit was up before there was a first order.
    pub fn overran_time_limit(&self) -> bool {
        self.overran
    }

    /// The targets' indices, in the order of the visits.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The walks and teleports, in order. A tour of [`Cities`](crate::Cities) has none.
    pub fn legs(&self) -> &Legs {
        &self.legs
    }

    /// The same, without a copy.
    pub fn into_legs(self) -> Legs {
        self.legs
    }

    /// For each visit in [`order`](Self::order), how many legs are done by then. Empty for [`Cities`](crate::Cities).
    pub fn arrivals(&self) -> &[usize] {
        &self.arrivals
    }
}
