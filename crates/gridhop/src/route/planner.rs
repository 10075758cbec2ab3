use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::few::FewLinks;
use super::guided::{Guide, MapSearch, OpenSearch};
use super::network::Network;
use super::regions::Regions;
use super::search::Search;
use super::trail::{LegWriter, Trail};
use crate::limits::check_total;
use crate::{Answer, BatchOptions, Error, Legs, Point, Route, Unreachable, World, limits};

/// A [`World`] with its index. Build it once, and share it between threads.
///
/// Every answer is exact. With `n` teleports, a query takes about O(k log n) time, where `k` counts
/// the teleport ends and wall corners that lie nearer to the start or the goal than half the
/// route's cost. Once the planner is warm and [prepared](Self::prepare), a query allocates only its answer.
///
/// Every query fails if one of its points fails [`World::check`], or if a total reaches
/// [`limits::TOTAL`].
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
    world: World,
    few: Option<FewLinks>,
    pub(super) network: Network,
    regions: Regions,
    guide: OnceLock<Guide>,
    /// The steps that searches have taken before there was a guide.
    unguided_work: AtomicUsize,
    idle: Mutex<Vec<Workspace>>,
}

/// The memory of one query, kept for the next.
#[derive(Default)]
struct Memory {
    search: Option<Search>,
    map_search: Option<MapSearch>,
    open_search: Option<OpenSearch>,
    trail: Trail,
    path: Vec<Point>,
}

type Workspace = Box<Memory>;

/// A workspace on loan from a planner.
pub(crate) struct Worker<'a> {
    planner: &'a Planner,
    workspace: Option<Workspace>,
    /// The search steps that this loan has taken.
    pub work: usize,
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if let Some(workspace) = self.workspace.take() {
            self.planner.idle.lock().unwrap_or_else(PoisonError::into_inner).push(workspace);
        }
    }
}

impl Planner {
    /// Indexes a world, in O(n log n) time for `n` teleports plus O(cells) for its maps.
    pub fn new(world: World) -> Self {
        let (network, _) = Network::new(&world, &[]);
        Self {
            few: FewLinks::new(&world),
            regions: Regions::new(&network),
            network,
            world,
            guide: OnceLock::new(),
            unguided_work: AtomicUsize::new(0),
            idle: Mutex::default(),
        }
    }

    /// Does now what only many queries repay: it measures landmarks, which make queries several times
    /// faster on maps and among links that are mostly local. That takes about 35 searches of the whole
    /// world, and 64 bytes for each corner of a map or 320 for each link's end on open ground. It does
    /// nothing for open ground with waypoints, stations or over 130,000 links, or beside maps.
    ///
    /// The planner does this by itself once its queries have taken about as long. Call it to choose
    /// the moment, such as while a level loads. No cost depends on it.
    pub fn prepare(&self) {
        self.guide.get_or_init(|| Guide::new(&self.world, &self.network));
    }

    fn note_unguided(&self, work: usize) {
        if self.guide.get().is_none()
            && self.unguided_work.fetch_add(work, Relaxed) > Guide::work(&self.network)
        {
            self.prepare();
        }
    }

    /// The world that it plans in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The fastest route, or why there is none.
    pub fn route(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Answer<Route>, Error> {
        self.nearest(from, &[to.into()])
    }

    /// The fastest route to whichever of `goals` is cheapest to reach. It is one search, however
    /// many goals there are. If none can be reached, the reason names the first.
    ///
    /// # Errors
    /// Also if there are no goals, or more than [`limits::GOALS`].
    pub fn nearest(&self, from: impl Into<Point>, goals: &[Point]) -> Result<Answer<Route>, Error> {
        let from = from.into();
        let &first = goals.first().ok_or_else(|| Error::invalid("there are no goals to choose from"))?;
        if goals.len() > limits::GOALS {
            return Err(Error::limit(format_args!(
                "{} goals are past the limit of {}",
                goals.len(),
                limits::GOALS
            )));
        }
        self.check_all(std::iter::once(&from).chain(goals))?;
        let mut legs = Legs::default();
        let Some(goal) = self.worker().add_legs(from, goals, &mut legs) else {
            return Ok(Err(Unreachable::new(&self.world, from, first, false)));
        };
        Ok(Ok(Route { cost: check_total(legs.cost())?, legs, goal }))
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
        Worker { planner: self, workspace: None, work: 0 }
    }
}

impl Worker<'_> {
    fn memory(&mut self) -> &mut Memory {
        self.workspace.get_or_insert_with(|| {
            self.planner.idle.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
        })
    }

    /// The length of the shortest route between two checked points, or infinity.
    pub fn length(&mut self, from: Point, to: Point) -> f64 {
        match &self.planner.few {
            Some(few) => few.length(&self.planner.world, from, to),
            None => self.search(from, &[to], false).0,
        }
    }

    /// The length of the shortest route, and if `retrace` is set its goal and its trail.
    fn search(&mut self, from: Point, goals: &[Point], retrace: bool) -> (f64, usize) {
        let Planner { world, network, regions, guide, .. } = self.planner;
        let memory = self.memory();
        if let Some(Guide::Maps(landmarks)) = guide.get() {
            let search = memory.map_search.get_or_insert_with(|| MapSearch::new(network));
            let length = search.run((world, network, regions), landmarks, from, goals);
            let has_teleports = !world.teleport_list().is_empty();
            let goal = if retrace && length.is_finite() {
                search.retrace(network, has_teleports, &mut memory.trail)
            } else {
                0
            };
            self.work += search.work;
            return (length, goal);
        }
        if let &[goal] = goals {
            if !regions.may_join(world, network, from, goal) {
                memory.trail.clear();
                return (network.direct(world, from, goal, f64::INFINITY).unwrap_or(f64::INFINITY), 0);
            }
            if let Some(Guide::Open(landmarks)) = guide.get() {
                let search = memory.open_search.get_or_insert_with(|| OpenSearch::new(network));
                let length = search.run(world, network, landmarks, from, goal);
                if retrace {
                    search.retrace(network, &mut memory.trail);
                }
                self.work += search.work();
                return (length, 0);
            }
        }
        let search = memory.search.get_or_insert_with(|| Search::new(network));
        let length = search.run(world, network, from, goals);
        let goal = if retrace && length.is_finite() { search.retrace(network, &mut memory.trail) } else { 0 };
        let work = search.work();
        self.work += work;
        self.planner.note_unguided(work);
        (length, goal)
    }

    /// Appends the legs to the nearest of `goals`, and returns which that is.
    pub fn add_legs(&mut self, from: Point, goals: &[Point], legs: &mut Legs) -> Option<usize> {
        /// The legs of a longer trail are large enough that the search should make room for them.
        const LONG_TRAIL: usize = 1 << 19;
        let Planner { world, network, few, .. } = self.planner;
        let (length, goal) = match few {
            Some(few) => {
                let lengths = goals.iter().map(|&goal| few.length(world, from, goal));
                lengths.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0))?
            }
            None => self.search(from, goals, true),
        };
        if length.is_infinite() {
            return None;
        }
        let Memory { trail, path, search, .. } = self.memory();
        search.take_if(|_| trail.len() > LONG_TRAIL);
        let mut writer = LegWriter { world, network, legs, path };
        match few {
            Some(few) => writer.write(from, few.stops(world, from, goals[goal], length), goals[goal]),
            None => {
                let stops = trail
                    .iter()
                    .filter_map(|&(node, teleport)| Some((network.point(world, node)?, teleport)));
                writer.write(from, stops, goals[goal]);
            }
        }
        Some(goal)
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
