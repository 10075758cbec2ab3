use std::fmt;

use super::engines::Workspaces;
use super::methods::Methods;
use super::worker::Worker;
use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::world::World;

/// A [`World`] with its index. Build it once, and share it between threads.
///
/// Every answer is exact. With `n` teleports, a query takes about O(k log n) time, where `k` counts
/// the teleport ends and wall corners that lie nearer to the start or the goal than half the
/// route's cost. Among cells with costs it takes O(the cells that A* visits). Once the planner is warm and [prepared](Self::prepare), a query allocates only its answer.
///
/// Every query fails if one of its points fails [`World::check`], or if a total reaches
/// [`limits::TOTAL`](crate::limits::TOTAL).
///
/// ```
/// use gridhop::{Moves, Planner, World};
///
/// let mut builder = World::builder(Moves::King);
/// builder.one_way_link((0, 5), (1_000_000, 0), 3.0)?;
/// let planner = Planner::new(builder.build()?);
/// assert_eq!(planner.cost((0, 0), (1_000_000, 2))?, Some(10.0));
/// assert_eq!(planner.cost((1_000_000, 2), (0, 0))?, Some(1_000_000.0));
/// # Ok::<(), gridhop::Error>(())
/// ```
pub struct Planner {
    pub(super) world: World,
    pub(super) methods: Methods,
    workspaces: Workspaces,
}

impl Planner {
    /// Takes O(n log n) time for `n` teleports. Large maps are indexed only once queries would gain by it.
    pub fn new(world: World) -> Self {
        Self { methods: Methods::new(&world), workspaces: Workspaces::default(), world }
    }

    /// Does now what only many queries repay: it indexes the maps and measures landmarks, which make queries several
    /// times faster on maps and among links that are mostly local. That takes about 35 searches of the whole
    /// world, and 64 bytes for each corner of a map or 320 for each link's end on open ground. With costs, own steps or
    /// changes, it is 68 KB for each tile of 30 x 30 cells, up to about 4,096² cells. There are no landmarks for open ground with waypoints,
    /// stations or over 130,000 links, or beside maps.
    ///
    /// The planner does this by itself once its queries have taken about as long. Call it to choose
    /// the moment, such as while a level loads. It changes no cost: whole ones stay the same, and others
    /// differ only by the order in which they are added up.
    pub fn prepare(&self) {
        self.prepare_with(BatchOptions::new()).expect("nothing stops it");
    }

    /// The same with progress, on one thread.
    ///
    /// # Errors
    /// If the callback stops it. The planner answers as before, and keeps the parts that were finished.
    pub fn prepare_with(&self, mut options: BatchOptions<'_>) -> Result<(), Error> {
        self.methods.prepare(&self.world, &mut options.meter(None))
    }

    /// The same for a game that will [change](Self::set_cell) its maps or [block](crate::Query::blocking) cells. That
    /// differs only for maps without costs or own steps, whose corners would be of no use then.
    pub fn prepare_for_changes(&self) {
        if self.world.maps().len() == 0 {
            self.prepare()
        } else {
            self.methods.measure_landmarks(&self.world)
        }
    }

    /// Whether a query may stop to [`prepare`](Self::prepare), as at first it may. A game forbids that, so that no
    /// frame is late.
    pub fn set_prepares_by_itself(&mut self, allowed: bool) {
        self.methods.prepares_by_itself = allowed;
    }

    /// The world that it plans in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The cost of the fastest route without its legs, or `None` if there is no way.
    pub fn cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Option<f64>, Error> {
        let (from, to) = (from.into(), to.into());
        self.check_all([&from, &to])?;
        self.world.cost_of(self.worker().length(from, to))
    }

    /// The [`cost`](Self::cost) of each pair of a start and a goal, on several threads.
    pub fn costs(
        &self,
        queries: &[(Point, Point)],
        mut options: BatchOptions<'_>,
    ) -> Result<Vec<Option<f64>>, Error> {
        self.check_all(queries.iter().flat_map(|(from, to)| [from, to]))?;
        let mut lengths = vec![0.0; queries.len()];
        let answer = |worker: &mut Worker, row: usize, length: &mut [f64]| {
            length[0] = worker.length(queries[row].0, queries[row].1);
        };
        options.fill_rows(&mut lengths, 1, || self.worker(), answer)?;
        lengths.into_iter().map(|length| self.world.cost_of(length)).collect()
    }

    pub(crate) fn check_all<'a>(&self, points: impl IntoIterator<Item = &'a Point>) -> Result<(), Error> {
        points.into_iter().try_for_each(|&point| self.world.check(point))
    }

    pub(crate) fn worker(&self) -> Worker<'_> {
        Worker {
            world: &self.world,
            methods: &self.methods,
            loan: self.workspaces.loan(),
            work: 0,
            is_counted: true,
        }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, teleports) = (self.world.moves(), self.world.teleports().len());
        f.debug_struct("Planner")
            .field("moves", &moves)
            .field("teleports", &teleports)
            .finish_non_exhaustive()
    }
}
