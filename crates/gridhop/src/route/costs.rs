//! Many queries at once, and whether they repay a preparation.

use std::ops::Range;

use super::planner::Planner;
use super::worker::Worker;
use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits::room;
use crate::progress::Progress;

impl Planner {
    /// The [`cost`](Self::cost) of each pair of a start and a goal, on several threads. A long batch
    /// [prepares](Self::prepare) once its first queries show that the rest will repay that.
    pub fn costs(
        &self,
        queries: &[(Point, Point)],
        mut options: BatchOptions<'_>,
    ) -> Result<Vec<Option<f64>>, Error> {
        /// So many have a map indexed, if that is worth it.
        const FIRST: usize = 1024;
        self.check_all(queries.iter().flat_map(|(from, to)| [from, to]))?;
        let (first, total) = (queries.len().min(FIRST), queries.len());
        let lack = || room::lack(format_args!("a batch of {total} queries"), 24 * total as u64);
        let (mut lengths, mut costs) = room::for_items(total).zip(room::for_items(total)).ok_or_else(lack)?;
        lengths.resize(total, 0.0);
        self.answer(queries, 0..first, &mut lengths, &mut options)?;
        if first < total {
            self.prepare_if_repaid(&queries[first..], Progress::rows(first, total), &mut options)?;
            self.answer(queries, first..total, &mut lengths, &mut options)?;
        }
        for length in lengths {
            costs.push(self.world.cost_of(length)?);
        }
        Ok(costs)
    }

    fn answer(
        &self,
        queries: &[(Point, Point)],
        rows: Range<usize>,
        lengths: &mut [f64],
        options: &mut BatchOptions,
    ) -> Result<(), Error> {
        let answer = |worker: &mut Worker, row: usize, length: &mut [f64]| {
            let (from, to) = queries[rows.start + row];
            length[0] = worker.length(from, to);
        };
        options.for_part(rows.clone(), queries.len(), |options| {
            options.fill_rows(&mut lengths[rows.clone()], 1, || self.worker(), answer)
        })
    }

    /// Judges by the work of a sample. Landmarks come first, as they may make the queries too quick for more.
    fn prepare_if_repaid(
        &self,
        queries: &[(Point, Point)],
        rows: Progress,
        options: &mut BatchOptions,
    ) -> Result<(), Error> {
        const SAMPLES: usize = 32;
        /// The steps that take as long as a query with tables.
        const WITH_TABLES: usize = 24;
        let Some(points) = self.methods.points(&self.world).filter(|_| self.methods.prepares_by_itself)
        else {
            return Ok(());
        };
        let Some(price) = points.engines.work_for_tables(&points.index(&self.world)) else { return Ok(()) };
        let for_each_thread = queries.len() / options.thread_count();
        let is_repaid = || {
            let mut worker = self.worker().uncounted();
            queries
                .iter()
                .step_by(queries.len().div_ceil(SAMPLES))
                .for_each(|&(from, to)| _ = worker.length(from, to));
            (worker.work / SAMPLES).saturating_sub(WITH_TABLES).saturating_mul(for_each_thread) > price
        };
        let (index, meter) = (&points.index(&self.world), &mut options.meter(Some(rows)));
        if is_repaid() {
            points.engines.measure_landmarks(index, &mut meter.part(0.0, 0.05))?;
            if is_repaid() {
                points.engines.prepare(index, meter)?;
            }
        }
        Ok(())
    }
}
