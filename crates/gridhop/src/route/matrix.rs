//! All costs between two lists of points, by whichever search is cheapest for their number.

use super::cascade::Cascade;
use super::index::Network;
use super::planner::Planner;
use super::points::Points;
use super::sweep::Sweeper;
use super::worker::Worker;
use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits;

/// The costs from each of some origins to each of some destinations.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    origins: usize,
    destinations: usize,
    costs: Vec<f64>,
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

impl Planner {
    /// The cost from each origin to each destination, on several threads. A row takes about
    /// O(n log n) time for `n` teleports and destinations, or less where single queries are cheaper.
    ///
    /// # Errors
    /// Also if there would be more than [`limits::MATRIX_CELLS`] entries.
    ///
    /// ```
    /// use gridhop::{BatchOptions, Moves, Planner, Point, World};
    ///
    /// let planner = Planner::new(World::builder(Moves::Diagonal).build()?);
    /// let points = [Point::new(0, 0), Point::new(3, 1), Point::new(3, 2)];
    /// let matrix = planner.matrix(&points, &points, BatchOptions::new())?;
    /// assert_eq!((matrix.cost(0, 1), matrix.cost(0, 2)), (Some(3.0), None));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    pub fn matrix(
        &self,
        origins: &[Point],
        destinations: &[Point],
        mut options: BatchOptions<'_>,
    ) -> Result<Matrix, Error> {
        if origins.len().saturating_mul(destinations.len()) > limits::MATRIX_CELLS {
            return Err(Error::limit(format_args!(
                "a matrix of {} x {} costs is past the limit of {} entries",
                origins.len(),
                destinations.len(),
                limits::MATRIX_CELLS
            )));
        }
        self.check_all(origins.iter().chain(destinations))?;
        let mut costs = self.lengths(origins, destinations, &mut options)?;
        for entry in &mut costs {
            *entry = self.world().cost_of(*entry)?.unwrap_or(f64::INFINITY);
        }
        Ok(Matrix { origins: origins.len(), destinations: destinations.len(), costs })
    }

    /// The matrix of lengths between checked points, row by row, with infinity where there is no way.
    pub(crate) fn lengths(
        &self,
        origins: &[Point],
        destinations: &[Point],
        options: &mut BatchOptions,
    ) -> Result<Vec<f64>, Error> {
        let mut lengths = vec![0.0; origins.len() * destinations.len()];
        if lengths.is_empty() {
            return Ok(lengths);
        }
        let Some(Points { network, .. }) = self.points_for(origins, destinations) else {
            return self.lengths_by_cells(origins, destinations, options, lengths);
        };
        if self.world().maps().len() == 0 && destinations.len() > network.ports.len() {
            let cascade = Cascade::new(self.world(), network, destinations);
            let fill = |memory: &mut _, row: usize, lengths: &mut [f64]| {
                cascade.fill_row(memory, origins[row], lengths)
            };
            options.fill_rows(&mut lengths, destinations.len(), || cascade.new_memory(), fill)?;
        } else if self.single_queries_are_cheaper(network, origins, destinations) {
            let fill = |worker: &mut Worker, row: usize, lengths: &mut [f64]| {
                lengths
                    .iter_mut()
                    .zip(destinations)
                    .for_each(|(length, &to)| *length = worker.length(origins[row], to));
            };
            options.fill_rows(&mut lengths, destinations.len(), || self.worker(), fill)?;
        } else {
            let sweeper = Sweeper::new(self.world(), destinations);
            let fill = |frontier: &mut _, row: usize, lengths: &mut [f64]| {
                sweeper.fill_row(frontier, origins[row], lengths)
            };
            options.fill_rows(&mut lengths, destinations.len(), || sweeper.new_frontier(), fill)?;
        }
        Ok(lengths)
    }

    /// The points, unless a first row by cells shows that all rows take less than indexing them.
    fn points_for(&self, origins: &[Point], destinations: &[Point]) -> Option<&Points> {
        let (world, methods) = (self.world(), &self.methods);
        methods.points(world).or_else(|| {
            let work_left = Some(methods.work_left_for_cells(world)).filter(|&work| work < u64::MAX)?;
            let rows = origins.len().min(destinations.len()) as u64;
            let others = if origins.len() <= destinations.len() { destinations } else { origins };
            let first = if origins.len() <= destinations.len() { origins[0] } else { destinations[0] };
            let is_cheap = self.worker().with_cells(|cells| {
                cells.look_out_for(others);
                cells.lengths(first, f64::INFINITY, (work_left / (rows + 1)) as usize).is_some()
            });
            methods.count_cell_work(if is_cheap { work_left / 4 } else { work_left });
            methods.points(world)
        })
    }

    /// One search for each origin or, if they are fewer, one backward for each destination.
    fn lengths_by_cells(
        &self,
        origins: &[Point],
        destinations: &[Point],
        options: &mut BatchOptions,
        mut lengths: Vec<f64>,
    ) -> Result<Vec<f64>, Error> {
        let is_backward = origins.len() > 2 * destinations.len();
        let others = if is_backward { origins } else { destinations };
        let new_worker = || {
            let mut worker = self.worker();
            worker.with_cells(|cells| cells.look_out_for(others));
            worker
        };
        let fill = |worker: &mut Worker, line: usize, lengths: &mut [f64]| {
            worker.with_cells(|cells| {
                lengths.copy_from_slice(match is_backward {
                    true => cells.lengths_to(origins, destinations[line]),
                    false => {
                        cells.lengths(origins[line], f64::INFINITY, usize::MAX).expect("it has no limit")
                    }
                });
            });
        };
        options.fill_rows(&mut lengths, others.len(), new_worker, fill)?;
        if is_backward && destinations.len() > 1 {
            let row = |origin: usize| lengths[origin..].iter().step_by(origins.len()).copied();
            lengths = (0..origins.len()).flat_map(row).collect();
        }
        Ok(lengths)
    }

    /// Decided by the work that a few sample queries take.
    fn single_queries_are_cheaper(
        &self,
        network: &Network,
        origins: &[Point],
        destinations: &[Point],
    ) -> bool {
        const SAMPLES: usize = 4;
        let steps_in_a_sweep = 3 * (network.node_count() + destinations.len());
        let mut worker = self.worker();
        (0..SAMPLES).all(|sample| {
            let pick = |points: &[Point], shift: usize| {
                points[(sample * points.len() / SAMPLES + shift) % points.len()]
            };
            worker.length(pick(origins, 0), pick(destinations, destinations.len() / 2));
            worker.work.saturating_mul(destinations.len()) <= SAMPLES * steps_in_a_sweep
        })
    }
}
