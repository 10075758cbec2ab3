use super::answer::{LegWriter, Legs};
use super::cells::{CellSearcher, Goals, Memory};
use super::engines::{Found, Loan, Trip};
use super::methods::Methods;
use super::points::Points;
use crate::geometry::Point;
use crate::world::World;

/// Answers one thread's queries between checked points.
pub(crate) struct Worker<'a> {
    pub(super) world: &'a World,
    pub(super) methods: &'a Methods,
    pub(super) loan: Loan<'a>,
    /// The steps that its searches of points have taken.
    pub(super) work: usize,
    /// Whether its searches bring the planner's own preparation nearer.
    pub(super) is_counted: bool,
}

impl Worker<'_> {
    /// For searches whose number depends on the clock. Preparation changes which of two equal routes is found.
    pub fn uncounted(self) -> Self {
        Self { is_counted: false, ..self }
    }

    /// The length of the shortest route, or infinity.
    #[inline]
    pub fn length(&mut self, start: Point, goal: Point) -> f64 {
        self.length_to_any(start, &[goal])
    }

    /// The same, to the nearest of some goals.
    #[inline]
    pub fn length_to_any(&mut self, start: Point, goals: &[Point]) -> f64 {
        match self.methods.points(self.world) {
            Some(points) => self.search_points(points, Trip { start, goals, wants_trail: false }).length,
            None => self
                .with_cells(|cells| cells.nearest(start, goals))
                .map_or(f64::INFINITY, |(_, length)| length),
        }
    }

    /// Appends the legs to the nearest of `goals`, and returns which that is.
    pub fn add_legs(&mut self, start: Point, goals: &[Point], legs: &mut Legs) -> Option<usize> {
        /// The legs of a longer trail are large enough that the search should make room for them.
        const LONG_TRAIL: usize = 1 << 19;
        let Some(points) = self.methods.points(self.world) else {
            return self.with_cells(|cells| {
                cells
                    .nearest(start, goals)
                    .map(|(goal, _)| goal)
                    .inspect(|&goal| cells.add_legs(start, goals[goal], legs))
            });
        };
        let found = self.search_points(points, Trip { start, goals, wants_trail: true });
        if found.length.is_infinite() {
            return None;
        }
        let workspace = self.loan.workspace();
        if workspace.trail.len() > LONG_TRAIL {
            workspace.free_searches();
        }
        let mut writer = LegWriter { index: &points.index(self.world), legs, path: &mut workspace.path };
        writer.write(start, &workspace.trail, goals[found.goal]);
        Some(found.goal)
    }

    #[inline(always)]
    fn search_points(&mut self, points: &Points, trip: Trip) -> Found {
        let found = points.engines.search(
            &points.index(self.world),
            trip,
            self.is_counted && self.methods.prepares_by_itself,
            &mut self.loan,
        );
        self.work += found.work;
        found
    }

    /// Lends the search of the cells, with none blocked. The world has maps.
    #[inline(never)]
    pub(super) fn with_cells<T>(&mut self, job: impl FnOnce(&mut CellSearcher) -> T) -> T {
        let Self { world, methods, .. } = *self;
        let (grid, landmarks) = (methods.grid(world), methods.landmarks(world));
        let ((memory, goals), _) = self.loan.workspace().search(|| (Memory::new(grid), Goals::default()));
        let mut cells = CellSearcher { world, grid, landmarks, memory, goals, work: 0 };
        cells.block(std::iter::empty());
        let result = job(&mut cells);
        if self.is_counted {
            methods.count_cell_work(cells.work as u64);
        }
        result
    }
}
