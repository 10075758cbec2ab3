use crate::Legs;

/// The fastest way from a start to a goal, proven so.
///
/// ```
/// use gridhop::{Moves, Planner, World};
///
/// let mut builder = World::builder(Moves::Orthogonal);
/// builder.link((1, 1), (18, 20), 10.0)?;
/// let route = Planner::new(builder.build()?).route((0, 0), (20, 20))??;
/// assert_eq!(route.cost(), 14.0);
/// let teleports: Vec<_> = route.legs().iter().map(|leg| leg.teleport()).collect();
/// assert_eq!(teleports, [None, Some(0), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) cost: f64,
    pub(crate) legs: Legs,
    pub(crate) goal: usize,
}

impl Route {
    /// The sum of the legs' costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The walks and teleports, in order. There are none if the start is the goal.
    pub fn legs(&self) -> &Legs {
        &self.legs
    }

    /// The same, without a copy.
    pub fn into_legs(self) -> Legs {
        self.legs
    }

    /// Which of the goals given to [`Planner::nearest`](crate::Planner::nearest) it reaches; otherwise 0.
    pub fn goal_index(&self) -> usize {
        self.goal
    }
}

/// The costs from each of some origins to each of some destinations.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub(crate) origins: usize,
    pub(crate) destinations: usize,
    pub(crate) costs: Vec<f64>,
}

impl Matrix {
    /// The number of rows.
    pub fn origins(&self) -> usize {
        self.origins
    }

    /// The number of columns.
    pub fn destinations(&self) -> usize {
        self.destinations
    }

    /// One cost, or `None` where there is no way. O(1).
    ///
    /// # Panics
    /// If there is no such row or column.
    pub fn cost(&self, origin: usize, destination: usize) -> Option<f64> {
        Some(self.costs[origin * self.destinations..][..self.destinations][destination])
            .filter(|cost| cost.is_finite())
    }

    /// All costs, row by row, with infinity where there is no way. Nothing is copied.
    pub fn into_vec(self) -> Vec<f64> {
        self.costs
    }
}
