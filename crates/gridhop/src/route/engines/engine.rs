use super::workspace::Loan;
use crate::geometry::Point;
use crate::route::index::Index;

/// From a start to the nearest of at least one goal. All points are checked.
#[derive(Clone, Copy)]
pub(in crate::route) struct Trip<'a> {
    pub start: Point,
    pub goals: &'a [Point],
    pub wants_trail: bool,
}

pub(in crate::route) struct Found {
    /// Of the shortest route, or infinity.
    pub length: f64,
    /// Which goal it reaches. Known only along with its trail.
    pub goal: usize,
    /// The steps that the search took.
    pub work: usize,
}

/// An exact search. Threads share it, and each keeps what changes in a workspace of its own.
pub(super) trait Engine {
    /// If there is a route and the query wants its trail, that is left in the workspace.
    fn search(&self, index: &Index, trip: Trip, loan: &mut Loan) -> Found;
}
