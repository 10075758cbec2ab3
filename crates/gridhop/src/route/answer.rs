use crate::Point;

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
    pub(crate) legs: Vec<Leg>,
    pub(crate) goal: usize,
}

impl Route {
    /// The sum of the legs' costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The walks and teleports, in order. There are none if the start is the goal.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Which of the goals given to [`Planner::nearest`](crate::Planner::nearest) it reaches; otherwise 0.
    pub fn goal_index(&self) -> usize {
        self.goal
    }
}

/// One walk or one teleport of a [`Route`] or a [`Tour`](crate::Tour).
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    from: Point,
    to: Point,
    cost: f64,
    way: Way,
}

#[derive(Clone, Debug, PartialEq)]
enum Way {
    Walk { path: Box<[Point]>, distance: f64 },
    Teleport(usize),
}

impl Leg {
    pub(super) fn walk_leg(path: &[Point], distance: f64, cost: f64) -> Self {
        Self { from: path[0], to: path[path.len() - 1], cost, way: Way::Walk { path: path.into(), distance } }
    }

    pub(super) fn teleport_leg(from: Point, to: Point, cost: f64, teleport: usize) -> Self {
        Self { from, to, cost, way: Way::Teleport(teleport) }
    }

    /// Where it starts.
    pub fn from(&self) -> Point {
        self.from
    }

    /// Where it ends.
    pub fn to(&self) -> Point {
        self.to
    }

    /// What it costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance walked, which is 0 for a teleport.
    pub fn distance(&self) -> f64 {
        if let Way::Walk { distance, .. } = self.way { distance } else { 0.0 }
    }

    /// The teleport's number for [`World::teleport`](crate::World::teleport), or `None` for a walk.
    /// For a station it is the one arrived at.
    pub fn teleport(&self) -> Option<usize> {
        if let Way::Teleport(number) = self.way { Some(number) } else { None }
    }

    /// A walk's ends and turning points; between two of them the walker repeats one legal step.
    /// Empty for a teleport.
    pub fn path(&self) -> &[Point] {
        if let Way::Walk { path, .. } = &self.way { path } else { &[] }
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
