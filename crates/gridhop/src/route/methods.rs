//! Whether a query searches points or cells, and when something is worth building.
//!
//! A world without maps has its points indexed at once. On maps, queries search the cells until they have taken
//! about as long as an index would, so that neither one query nor a million pay more than a few times too much.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cells::{CellLandmarks, Grid, Spot};
use super::points::Points;
use crate::batch::{Meter, unwatched};
use crate::error::Error;
use crate::ground::share_of_corners;
use crate::world::World;

pub(super) struct Methods {
    points: OnceLock<Points>,
    /// Whether a shortest walk turns only at corners, and nothing has changed.
    suits_points: bool,
    /// The work on cells after which the points are indexed.
    work_for_points: OnceLock<u64>,
    grid: OnceLock<Grid>,
    landmarks: OnceLock<CellLandmarks>,
    /// The work on cells after which landmarks are measured.
    work_for_landmarks: u64,
    /// The nodes that searches for routes have closed since something was last dropped.
    cell_work: AtomicU64,
    /// For each cell that has changed, the least that it has ever cost.
    least_costs: BTreeMap<Spot, f64>,
    pub prepares_by_itself: bool,
}

impl Methods {
    pub fn new(world: &World) -> Self {
        /// So few cells are indexed in about a millisecond.
        const SMALL: u64 = 1 << 16;
        let is_untouched = || world.is_plain() && world.teleports().all(|teleport| teleport.is_on());
        let methods = Self {
            points: OnceLock::new(),
            suits_points: world.maps().len() == 0 || is_untouched(),
            work_for_points: OnceLock::new(),
            grid: OnceLock::new(),
            landmarks: OnceLock::new(),
            work_for_landmarks: CellLandmarks::SEARCHES * world.cell_count() / 2,
            cell_work: AtomicU64::new(0),
            least_costs: BTreeMap::new(),
            prepares_by_itself: true,
        };
        if methods.suits_points && world.cell_count() <= SMALL + 32 * world.teleports().len() as u64 {
            methods.index_points(world);
        }
        methods
    }

    fn index_points(&self, world: &World) -> &Points {
        self.points.get_or_init(|| Points::new(world))
    }

    /// `u64::MAX` if they cannot be indexed, or would take more memory than is fair without being asked.
    fn work_for_points(&self, world: &World) -> u64 {
        let estimate = || {
            let most_bytes = if cfg!(target_pointer_width = "64") { 3e9 } else { 1e9 };
            let cells = world.cell_count() as f64;
            let corners =
                world.maps().map(|(_, map)| share_of_corners(map) * (map.width() * map.height()) as f64);
            let corners: f64 = corners.sum();
            if 5.0 * cells + 390.0 * corners > most_bytes {
                u64::MAX
            } else {
                (cells / 8.0 + 4.0 * corners) as u64
            }
        };
        if self.suits_points { *self.work_for_points.get_or_init(estimate) } else { u64::MAX }
    }

    /// How much more work on cells is cheaper than indexing the points. `u64::MAX` if that will not happen by itself.
    pub fn work_left_for_cells(&self, world: &World) -> u64 {
        match self.prepares_by_itself.then(|| self.work_for_points(world)) {
            None | Some(u64::MAX) => u64::MAX,
            Some(work) => work.saturating_sub(self.cell_work.load(Relaxed)),
        }
    }

    /// The points, if they are indexed or it is time that they were.
    #[inline]
    pub fn points(&self, world: &World) -> Option<&Points> {
        self.points.get().or_else(|| {
            let is_time = self.cell_work.load(Relaxed) > 0 && self.work_left_for_cells(world) == 0;
            is_time.then(|| self.index_points(world))
        })
    }

    pub fn grid(&self, world: &World) -> &Grid {
        self.grid.get_or_init(|| Grid::new(world))
    }

    /// The cells' landmarks, if they are measured or it is time that they were.
    pub fn landmarks(&self, world: &World) -> Option<&CellLandmarks> {
        if self.landmarks.get().is_none()
            && self.prepares_by_itself
            && self.cell_work.load(Relaxed) > self.work_for_landmarks
        {
            unwatched(|meter| self.measure_landmarks(world, meter));
        }
        self.landmarks.get()
    }

    pub fn count_cell_work(&self, work: u64) {
        if work > 0 && self.landmarks.get().is_none() {
            self.cell_work.fetch_add(work, Relaxed);
        }
    }

    /// Each cell counts with the least that it has cost, so that a door that opens and shuts leaves them true.
    fn measure_landmarks(&self, world: &World, meter: &mut Meter) -> Result<(), Error> {
        let grid = self.grid(world);
        if !CellLandmarks::suit(world, grid) {
            return Ok(());
        }
        meter.fill(&self.landmarks, |meter| {
            let mut cheapest = std::borrow::Cow::Borrowed(world);
            self.least_costs.iter().for_each(|(&spot, &cost)| cheapest.to_mut().set_cost(spot, cost));
            CellLandmarks::new(&cheapest, grid, meter)
        })
    }

    pub fn prepare(&self, world: &World, meter: &mut Meter) -> Result<(), Error> {
        meter.tick(0, 1)?;
        if !self.suits_points {
            return self.measure_landmarks(world, meter);
        }
        let points = self.index_points(world);
        points.engines.prepare(&points.index(world), meter)
    }

    /// Only what outlasts a change.
    pub fn prepare_for_changes(&self, world: &World, meter: &mut Meter) -> Result<(), Error> {
        meter.tick(0, 1)?;
        if world.maps().len() > 0 {
            return self.measure_landmarks(world, meter);
        }
        let points = self.index_points(world);
        points.engines.measure_landmarks(&points.index(world), meter)
    }

    /// From now on only cells are searched. The world has maps.
    pub fn give_up_points(&mut self) {
        (self.points, self.suits_points) = (OnceLock::new(), false);
    }

    /// Follows a change of a cell's cost.
    pub fn set_cost(&mut self, world: &World, spot: Spot, [old, new]: [f64; 2]) {
        self.give_up_points();
        if let Some(grid) = self.grid.get_mut() {
            grid.allow_for(world, new);
        }
        let least = self.least_costs.entry(spot).or_insert(old);
        if new < *least {
            *least = new;
            if self.landmarks.take().is_some() {
                self.cell_work = AtomicU64::new(0);
            }
        }
    }

    /// Follows the switching of a teleport.
    pub fn switch(&mut self, world: &World, number: usize) {
        match self.points.get_mut() {
            Some(points) if world.maps().len() == 0 => points.switch(world, number),
            _ => self.give_up_points(),
        }
    }
}
