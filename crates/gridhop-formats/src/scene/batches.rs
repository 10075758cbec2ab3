//! Many costs at once. A row on which nobody can stand has no costs, and the others are still answered.

use std::ops::ControlFlow;

use gridhop::ErrorKind::{InWall, OffMap};
use gridhop::{BatchOptions, Point, limits};

use super::model::Scene;
use super::places::{Place, ROW_LIMIT, check_count};
use super::source::Source;
use crate::error::{Error, ErrorKind, Result};
use crate::host::Host;
use crate::names::counted;
use crate::read::{Layout, Row, room_for};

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

    /// The `costs` of the open rows, with infinity put in for the others.
    fn with_blocked<'a>(&self, costs: &'a [f64], spread: &'a mut Vec<f64>) -> &'a [f64] {
        if self.blocked.is_empty() {
            return costs;
        }
        let mut rest = costs.iter();
        spread.clear();
        for &row in &self.blocked {
            spread.extend(rest.by_ref().take(row - spread.len()));
            spread.push(f64::INFINITY);
        }
        spread.extend(rest);
        spread
    }
}

/// The points that have costs, of the origins and of the destinations.
fn open_points(sides: [&Batch<Place>; 2]) -> Result<[Vec<Point>; 2]> {
    let entries = sides[0].rows.len().saturating_mul(sides[1].rows.len());
    check_count(entries, limits::MATRIX_CELLS, "entries of a matrix")?;
    Ok(sides.map(|side| side.open_rows().map(|place| place.point).collect()))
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

    /// Row by row, with infinity where there is no way.
    pub(crate) fn matrix(&self, sides: [&Batch<Place>; 2], options: BatchOptions) -> Result<Vec<f64>> {
        let [from, to] = open_points(sides)?;
        if sides.iter().all(|side| side.blocked.is_empty()) {
            return Ok(self.planner().matrix(&from, &to, options)?.into_vec());
        }
        let [rows, columns] = sides.map(|side| side.rows.len());
        let mut costs = room_for(format_args!("a matrix of {rows} x {columns} costs"), rows * columns)?;
        self.matrix_rows(sides, options, |_, row| {
            costs.extend_from_slice(row);
            ControlFlow::Continue(())
        })?;
        Ok(costs)
    }

    /// Hands each origin and its costs to `each`, as they are made. If that breaks, the job is stopped.
    pub fn matrix_rows(
        &self,
        sides @ [origins, destinations]: [&Batch<Place>; 2],
        options: BatchOptions,
        mut each: impl FnMut(&Place, &[f64]) -> ControlFlow<()>,
    ) -> Result<()> {
        let [from, to] = open_points(sides)?;
        let (no_way, mut spread) = (vec![f64::INFINITY; destinations.rows.len()], Vec::new());
        let mut rows = origins.rows.iter().enumerate();
        // Goes on up to the origin that these costs are of, or else to the end.
        let mut hand_over = |costs: &[f64]| {
            for (row, origin) in rows.by_ref() {
                match origins.rank(row) {
                    Some(_) => return each(origin, costs),
                    None => each(origin, &no_way)?,
                }
            }
            ControlFlow::Continue(())
        };
        self.planner().matrix_rows(&from, &to, options, |costs| {
            hand_over(destinations.with_blocked(costs, &mut spread))
        })?;
        hand_over(&[]).continue_value().ok_or_else(|| Error::new(ErrorKind::Stopped, "stopped"))
    }
}
