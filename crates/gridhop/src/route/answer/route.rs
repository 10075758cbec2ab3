use super::legs::Legs;
use crate::geometry::Cell;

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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) cost: f64,
    pub(crate) legs: Legs,
    pub(crate) goal: usize,
    pub(crate) is_partial: bool,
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

    /// [Every cell](Legs::cells) that the walker enters, in order. The start is not among them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.legs.cells()
    }

    /// Whether it ends only [as close as it can](crate::Query::or_closest) to the goal.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Which of the goals given to [`Planner::nearest`](crate::Planner::nearest) it reaches; otherwise 0.
    pub fn goal_index(&self) -> usize {
        self.goal
    }
}
