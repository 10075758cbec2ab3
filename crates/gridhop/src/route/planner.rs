use std::fmt;

use super::engines::Workspaces;
use super::methods::Methods;
use super::worker::Worker;
use crate::batch::{BatchOptions, unwatched};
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

    /// Does now what only many queries repay, such as while a level loads or a server starts. It changes no cost:
    /// whole ones stay the same, and others differ only by the order in which they are added up.
    ///
    /// - *Tables* make a query to one goal take microseconds. They serve open ground and maps without costs, own
    ///   steps or changes, with teleports of any kind, and take up to about 10 s and 200 MB. They suit up to about
    ///   10,000 teleports and 100,000 corners. A larger world may gain less, or get none after the same time, and past
    ///   32,000 links or 260,000 corners none are tried. Any change drops them.
    /// - *Landmarks* make other queries several times faster, on maps and among links that are mostly local. They take
    ///   about 35 searches of the whole world, and 64 bytes for each corner of a map or 320 for each link's end on open
    ///   ground. With costs, own steps or changes, it is 68 KB for each tile of 30 x 30 cells, up to about 4,096² cells.
    ///   There are none for open ground with waypoints, stations or over 130,000 links, or beside maps.
    ///
    /// The planner measures landmarks by itself once its queries have taken about as long. It makes tables by itself
    /// only for a [batch](Self::costs) that will repay them.
    pub fn prepare(&self) {
        unwatched(|meter| self.methods.prepare(&self.world, meter));
    }

    /// The same with progress, on one thread. Finding the corners of a huge map is one step, of some seconds.
    ///
    /// # Errors
    /// If the callback stops it. The planner answers as before, and keeps the parts that were finished.
    pub fn prepare_with(&self, mut options: BatchOptions<'_>) -> Result<(), Error> {
        self.methods.prepare(&self.world, &mut options.meter(None))
    }

    /// Only the landmarks, for a game that will [change](Self::set_cell) its maps, [switch](Self::switch_teleport)
    /// teleports or [block](crate::Query::blocking) cells. On maps they are then those of the cells, not the corners.
    pub fn prepare_for_changes(&self) {
        unwatched(|meter| self.methods.prepare_for_changes(&self.world, meter));
    }

    /// The same with progress, on one thread.
    ///
    /// # Errors
    /// If the callback stops it. The planner answers as before.
    pub fn prepare_for_changes_with(&self, mut options: BatchOptions<'_>) -> Result<(), Error> {
        self.methods.prepare_for_changes(&self.world, &mut options.meter(None))
    }

    /// Whether a query or a batch may stop to [`prepare`](Self::prepare), as at first it may. A game forbids that, so that no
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
