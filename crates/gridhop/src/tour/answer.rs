use crate::error::Error;
use crate::limits::check_total;
use crate::order::Solution;
use crate::route::Legs;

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
            optimal: solution.optimal,
            overran: solution.overran,
            order,
            legs: Legs::default(),
            arrivals: Vec::new(),
            unlocks: Vec::new(),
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

    /// Whether the order is proven best. Where every step and every teleport costs a whole number, or every
    /// cost between [`Cities`](crate::Cities) is one, no order is cheaper. Otherwise none is cheaper by more
    /// than one part in 10¹³ of this tour's cost for each target.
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
