use super::answer::{LegWriter, Legs};
use super::engines::{Engines, Loan, Query};
use super::index::Index;
use crate::geometry::Point;

/// Answers one thread's queries between checked points.
pub(crate) struct Worker<'a> {
    pub(super) index: &'a Index,
    pub(super) engines: &'a Engines,
    pub(super) loan: Loan<'a>,
    /// The search steps that it has taken.
    pub(super) work: usize,
}

impl Worker<'_> {
    /// The length of the shortest route, or infinity.
    #[inline]
    pub fn length(&mut self, start: Point, goal: Point) -> f64 {
        let query = Query { start, goals: &[goal], wants_trail: false };
        let found = self.engines.search(self.index, query, &mut self.loan);
        self.work += found.work;
        found.length
    }

    /// The same, to the nearest of some goals.
    pub fn length_to_any(&mut self, start: Point, goals: &[Point]) -> f64 {
        self.engines.search(self.index, Query { start, goals, wants_trail: false }, &mut self.loan).length
    }

    /// Appends the legs to the nearest of `goals`, and returns which that is.
    pub fn add_legs(&mut self, start: Point, goals: &[Point], legs: &mut Legs) -> Option<usize> {
        /// The legs of a longer trail are large enough that the search should make room for them.
        const LONG_TRAIL: usize = 1 << 19;
        let found =
            self.engines.search(self.index, Query { start, goals, wants_trail: true }, &mut self.loan);
        if found.length.is_infinite() {
            return None;
        }
        let workspace = self.loan.workspace();
        if workspace.trail.len() > LONG_TRAIL {
            workspace.free_searches();
        }
        let mut writer = LegWriter { index: self.index, legs, path: &mut workspace.path };
        writer.write(start, &workspace.trail, goals[found.goal]);
        Some(found.goal)
    }
}
