//! The rows of a matrix, by whichever search is cheapest for their number.

use super::cascade::Cascade;
use super::planner::Planner;
use super::points::Points;
use super::sparse::LaneRows;
use super::sweep::Sweeper;
use super::worker::Worker;
use crate::batch::BatchOptions;
use crate::error::Error;
use crate::geometry::Point;
use crate::limits::room;
use crate::progress::Progress;

/// Makes rows for some checked destinations, of which there is at least one.
pub(super) struct Rows<'a> {
    planner: &'a Planner,
    destinations: &'a [Point],
    search: Search<'a>,
}

enum Search<'a> {
    Cells,
    Queries,
    Lanes(LaneRows<'a>),
    Cascade(Cascade<'a>),
    Sweeps(Box<Sweeper<'a>>),
}

impl<'a> Search<'a> {
    /// Costs are reckoned in steps of a search from both ends.
    fn among(
        planner: &'a Planner,
        points: &'a Points,
        origins: &[Point],
        destinations: &'a [Point],
        options: &mut BatchOptions,
    ) -> Result<Self, Error> {
        let (world, network) = (planner.world(), &points.network);
        let (is_open, rows, columns) =
            (world.maps().len() == 0, origins.len() as u64, destinations.len() as u64);
        let cascades = is_open && destinations.len() > network.ports.len();
        let by_search = 3 * network.node_count() as u64 + if cascades { columns / 16 } else { 3 * columns };
        let by_queries =
            (!cascades).then(|| work_of_queries(planner, origins, destinations, by_search)).flatten();
        if is_open {
            let meter = &mut options.meter(Some(Progress::rows(0, origins.len())));
            let steps = [rows, by_queries.unwrap_or(by_search)];
            if let Some(lanes) = LaneRows::if_quicker(points.index(world), destinations, steps, meter)? {
                return Ok(Self::Lanes(lanes));
            }
        }
        Ok(match by_queries {
            Some(_) => Self::Queries,
            None if cascades => Self::Cascade(Cascade::new(world, network, destinations)),
            None => Self::Sweeps(Box::new(Sweeper::new(world, destinations))),
        })
    }
}

impl<'a> Rows<'a> {
    /// For all of the `origins` that will be asked for, of which there is at least one.
    pub fn new(
        planner: &'a Planner,
        origins: &[Point],
        destinations: &'a [Point],
        options: &mut BatchOptions,
    ) -> Result<Self, Error> {
        let search = match points_for(planner, origins, destinations) {
            None => Search::Cells,
            Some(points) => Search::among(planner, points, origins, destinations, options)?,
        };
        Ok(Self { planner, destinations, search })
    }

    /// A row of `lengths` for each of `origins`, with infinity where there is no way.
    pub fn fill(
        &self,
        origins: &[Point],
        lengths: &mut [f64],
        options: &mut BatchOptions,
    ) -> Result<(), Error> {
        let Self { planner, destinations, .. } = *self;
        match &self.search {
            Search::Cells => self.fill_by_cells(origins, lengths, options),
            Search::Queries => {
                let fill = |worker: &mut Worker, row: usize, lengths: &mut [f64]| {
                    for (length, &to) in lengths.iter_mut().zip(destinations) {
                        *length = worker.length(origins[row], to);
                    }
                };
                options.fill_rows(lengths, destinations.len(), || planner.worker(), fill)
            }
            Search::Lanes(lanes) => lanes.fill(origins, lengths, options),
            Search::Cascade(cascade) => {
                let fill = |memory: &mut _, row: usize, lengths: &mut [f64]| {
                    cascade.fill_row(memory, origins[row], lengths)
                };
                options.fill_rows(lengths, destinations.len(), || cascade.new_memory(), fill)
            }
            Search::Sweeps(sweeper) => {
                let fill = |frontier: &mut _, row: usize, lengths: &mut [f64]| {
                    sweeper.fill_row(frontier, origins[row], lengths)
                };
                options.fill_rows(lengths, destinations.len(), || sweeper.new_frontier(), fill)
            }
        }
    }

    /// One search for each origin or, if they are fewer, one backward for each destination.
    fn fill_by_cells(
        &self,
        origins: &[Point],
        lengths: &mut [f64],
        options: &mut BatchOptions,
    ) -> Result<(), Error> {
        let Self { planner, destinations, .. } = *self;
        let is_backward = origins.len() > 2 * destinations.len() && room::is_there(lengths.len() as u64 / 8);
        let others = if is_backward { origins } else { destinations };
        let new_worker = || {
            let mut worker = planner.worker();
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
        options.fill_rows(lengths, others.len(), new_worker, fill)?;
        if is_backward {
            transpose(lengths, origins.len());
        }
        Ok(())
    }
}

/// Turns lines of `width` entries into columns, with one bit of memory for each entry.
fn transpose(table: &mut [f64], width: usize) {
    let (height, mut is_placed) = (table.len() / width, fixedbitset::FixedBitSet::with_capacity(table.len()));
    for first in 0..table.len() {
        let (mut place, mut carried) = (first, table[first]);
        while !is_placed.put(place) {
            place = place % width * height + place / width;
            carried = std::mem::replace(&mut table[place], carried);
        }
    }
}

/// The points, unless a first row by cells shows that all rows take less than indexing them.
fn points_for<'a>(planner: &'a Planner, origins: &[Point], destinations: &[Point]) -> Option<&'a Points> {
    let (world, methods) = (planner.world(), &planner.methods);
    methods.points(world).or_else(|| {
        let work_left = Some(methods.work_left_for_cells(world)).filter(|&work| work < u64::MAX)?;
        let rows = origins.len().min(destinations.len()) as u64;
        let others = if origins.len() <= destinations.len() { destinations } else { origins };
        let first = if origins.len() <= destinations.len() { origins[0] } else { destinations[0] };
        let is_cheap = planner.worker().with_cells(|cells| {
            cells.look_out_for(others);
            cells.lengths(first, f64::INFINITY, (work_left / (rows + 1)) as usize).is_some()
        });
        methods.count_cell_work(if is_cheap { work_left / 4 } else { work_left });
        methods.points(world)
    })
}

/// The steps that a row of single queries takes, judging by a few, if that is within a `limit`.
fn work_of_queries(planner: &Planner, origins: &[Point], destinations: &[Point], limit: u64) -> Option<u64> {
    const SAMPLES: usize = 4;
    let mut worker = planner.worker();
    (0..SAMPLES).try_fold(0, |_, sample| {
        let pick =
            |points: &[Point], shift: usize| points[(sample * points.len() / SAMPLES + shift) % points.len()];
        worker.length(pick(origins, 0), pick(destinations, destinations.len() / 2));
        Some(worker.work as u64 * destinations.len() as u64 / SAMPLES as u64).filter(|&work| work <= limit)
    })
}
