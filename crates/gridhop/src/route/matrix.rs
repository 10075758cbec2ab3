//! All costs between two lists of points.

use std::ops::ControlFlow;

use super::planner::Planner;
use super::rows::Rows;
use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits::{self, room};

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
    /// Also if there would be more than [`limits::MATRIX_CELLS`] entries, or more than memory has room for.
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
        self.turn_into_costs(&mut costs)?;
        Ok(Matrix { origins: origins.len(), destinations: destinations.len(), costs })
    }

    /// The same for a matrix of any size, of which it holds about 32 MB at a time. It hands the rows to `each` in
    /// order, on the calling thread, with infinity where there is no way.
    ///
    /// # Errors
    /// Also with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped), if `each` breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use gridhop::{BatchOptions, Moves, Planner, Point, World};
    ///
    /// let planner = Planner::new(World::builder(Moves::King).build()?);
    /// let (points, mut sums) = ([0, 3, 10].map(|x| Point::new(x, 0)), Vec::new());
    /// planner.matrix_rows(&points, &points, BatchOptions::new(), |row| {
    ///     sums.push(row.iter().sum::<f64>());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(sums, [13.0, 10.0, 17.0]);
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    pub fn matrix_rows(
        &self,
        origins: &[Point],
        destinations: &[Point],
        mut options: BatchOptions<'_>,
        mut each: impl FnMut(&[f64]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.hand_over_rows(origins, destinations, &mut options, &mut each)
    }

    fn hand_over_rows(
        &self,
        origins: &[Point],
        destinations: &[Point],
        options: &mut BatchOptions,
        each: &mut dyn FnMut(&[f64]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        const ENTRIES_AT_A_TIME: usize = 1 << 22;
        self.check_all(origins.iter().chain(destinations))?;
        let mut hand_over = |row: &[f64]| each(row).continue_value().ok_or_else(Error::stopped);
        if origins.is_empty() || destinations.is_empty() {
            return origins.iter().try_for_each(|_| hand_over(&[]));
        }
        let (rows, mut costs) = (Rows::new(self, origins, destinations, options)?, Vec::new());
        let mut done = 0;
        for part in origins.chunks(ENTRIES_AT_A_TIME.div_ceil(destinations.len())) {
            costs.resize(part.len() * destinations.len(), 0.0);
            options.for_part(done..done + part.len(), origins.len(), |options| {
                rows.fill(part, &mut costs, options)
            })?;
            self.turn_into_costs(&mut costs)?;
            costs.chunks(destinations.len()).try_for_each(&mut hand_over)?;
            done += part.len();
        }
        Ok(())
    }

    /// The matrix of lengths between checked points, row by row, with infinity where there is no way.
    pub(crate) fn lengths(
        &self,
        origins: &[Point],
        destinations: &[Point],
        options: &mut BatchOptions,
    ) -> Result<Vec<f64>, Error> {
        let (rows, columns) = (origins.len(), destinations.len());
        let lack =
            || room::lack(format_args!("a matrix of {rows} x {columns} costs"), 8 * (rows * columns) as u64);
        let mut lengths = room::for_items(rows * columns).ok_or_else(lack)?;
        if rows * columns > 0 {
            lengths.resize(rows * columns, 0.0);
            Rows::new(self, origins, destinations, options)?.fill(origins, &mut lengths, options)?;
        }
        Ok(lengths)
    }

    fn turn_into_costs(&self, lengths: &mut [f64]) -> Result<(), Error> {
        for entry in lengths {
            *entry = self.world().cost_of(*entry)?.unwrap_or(f64::INFINITY);
        }
        Ok(())
    }
}
