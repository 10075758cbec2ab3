//! Many costs at once. A row on which nobody can stand has no costs, and the others are still answered.

use gridhop::ErrorKind::{InWall, OffMap};
use gridhop::{BatchOptions, Matrix, Point, limits};

use super::model::Scene;
use super::places::{Place, ROW_LIMIT, check_count};
use super::source::Source;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::names::counted;
use crate::read::{Layout, Row};

/// Queries, origins or destinations.
pub struct Batch<T> {
    pub rows: Vec<T>,
    /// The rows that have no costs, in order.
    blocked: Vec<usize>,
}

impl<T> Batch<T> {
    /// The number of a row among those that have costs.
    fn rank(&self, row: usize) -> Option<usize> {
        self.blocked.binary_search(&row).err().map(|before| row - before)
    }

    fn open_rows(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().enumerate().filter(|&(row, _)| self.rank(row).is_some()).map(|(_, open)| open)
    }
}

pub struct CostTable<'a> {
    pub origins: &'a Batch<Place>,
    pub destinations: &'a Batch<Place>,
    /// Without the blocked rows and columns.
    matrix: Matrix,
}

impl CostTable<'_> {
    pub fn cost(&self, origin: usize, destination: usize) -> Option<f64> {
        self.matrix.cost(self.origins.rank(origin)?, self.destinations.rank(destination)?)
    }

    /// Row by row, with infinity where there is no way.
    pub fn into_vec(self) -> Vec<f64> {
        if self.origins.blocked.is_empty() && self.destinations.blocked.is_empty() {
            return self.matrix.into_vec();
        }
        let cells = (0..self.origins.rows.len())
            .flat_map(|row| (0..self.destinations.rows.len()).map(move |column| (row, column)));
        cells.map(|(row, column)| self.cost(row, column).unwrap_or(f64::INFINITY)).collect()
    }
}

impl Scene {
    /// Pairs of a start and a goal.
    pub fn read_queries(&self, source: &Source, host: Host) -> Result<Batch<(Point, Point)>> {
        self.read_batch(source, (Layout::Queries, "queries"), host, |row, _| {
            let [from, to] = [0, 1].map(|end| self.layers.point(row.ends[end], &row.layers[end]));
            ((from, to), [from, to].map(|point| (point, self.check(point))))
        })
    }

    /// The rows or the columns of a matrix.
    pub fn read_side(&self, source: &Source, host: Host) -> Result<Batch<Place>> {
        self.read_batch(source, (Layout::Points, "rows"), host, |row, number| {
            let place = Place::of(row, number, &self.layers);
            let checked = (place.point, self.check_row(&place));
            (place, [checked])
        })
    }

    /// `make` gives what a row with some number stands for, and its points, each with its check.
    fn read_batch<T, const POINTS: usize>(
        &self,
        source: &Source,
        (layout, noun): (Layout, &str),
        host: Host,
        make: impl Fn(&Row, usize) -> (T, [(Point, Result<()>); POINTS]),
    ) -> Result<Batch<T>> {
        let (mut batch, mut in_walls) =
            (Batch { rows: Vec::new(), blocked: Vec::new() }, None::<(Error, usize)>);
        self.reader.read(source, layout, host, &mut |row| {
            let (made, checks) = make(row, batch.rows.len());
            let mut fault = None;
            for (point, check) in checks.into_iter().filter(|_| !row.is_missing) {
                let Err(error) = check else { continue };
                if !self.world().check(point).is_err_and(|error| matches!(error.kind(), InWall | OffMap)) {
                    return Err(error);
                }
                fault.get_or_insert(error);
            }
            batch.blocked.extend((row.is_missing || fault.is_some()).then_some(batch.rows.len()));
            if let Some(fault) = fault {
                in_walls.get_or_insert_with(|| (fault.at(source.location_of(row.line)), 0)).1 += 1;
            }
            batch.rows.push(made);
            check_count(batch.rows.len(), ROW_LIMIT, noun)
        })?;
        if let Some((first, count)) = in_walls {
            let others = if count > 1 {
                format!(", nor have {} like it", counted(count - 1, "more row"))
            } else {
                String::new()
            };
            host.listener.warn(&first.message().clone().text(format!(", so the row has no costs{others}")));
        }
        Ok(batch)
    }

    /// `None` where there is no way.
    pub fn costs(&self, queries: &Batch<(Point, Point)>, options: BatchOptions) -> Result<Vec<Option<f64>>> {
        if queries.blocked.is_empty() {
            return Ok(self.planner().costs(&queries.rows, options)?);
        }
        let costs = self.planner().costs(&queries.open_rows().copied().collect::<Vec<_>>(), options)?;
        Ok((0..queries.rows.len()).map(|row| costs[queries.rank(row)?]).collect())
    }

    pub fn matrix<'a>(
        &self,
        origins: &'a Batch<Place>,
        destinations: &'a Batch<Place>,
        options: BatchOptions,
    ) -> Result<CostTable<'a>> {
        let [from, to] =
            [origins, destinations].map(|side| side.open_rows().map(|place| place.point).collect::<Vec<_>>());
        let entries = origins.rows.len().saturating_mul(destinations.rows.len());
        check_count(entries, limits::MATRIX_CELLS, "entries of a matrix")?;
        Ok(CostTable { origins, destinations, matrix: self.planner().matrix(&from, &to, options)? })
    }
}
