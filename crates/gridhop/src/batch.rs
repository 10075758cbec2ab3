use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::error::Error;
use crate::progress::{Progress, Reporter};

/// Threads and progress for [`Planner::costs`](crate::Planner::costs),
/// [`Planner::matrix`](crate::Planner::matrix) and [`Planner::prepare_with`](crate::Planner::prepare_with).
///
/// ```
/// use std::ops::ControlFlow;
///
/// let options = gridhop::BatchOptions::new().threads(1).on_progress(|progress| {
///     eprintln!("{} of {}", progress.done(), progress.total());
///     ControlFlow::Continue(())
/// });
/// ```
#[derive(Default)]
pub struct BatchOptions<'a> {
    threads: usize,
    pub(crate) reporter: Reporter<'a>,
    /// A job gives up, as if stopped, once its pace shows that it would not be done by then.
    pub(crate) due: Option<Instant>,
    /// The rows of the part at hand, and how many the whole job has.
    part: Option<(Range<usize>, usize)>,
}

impl<'a> BatchOptions<'a> {
    /// All cores, and no progress.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads to use. 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `callback` now and then, on the calling thread. If it breaks, the job ends with
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.reporter = Reporter::new(callback);
        self
    }

    /// More threads than cores would only cost memory, and WebAssembly cannot start one.
    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            _ if cfg!(target_family = "wasm") => 1,
            0 => cores(),
            1 => 1,
            threads => threads.min(cores().max(2)),
        }
    }

    /// Runs a `job` whose progress stands for some `rows` of a `total`.
    pub(crate) fn for_part<T>(
        &mut self,
        rows: Range<usize>,
        total: usize,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.part = Some((rows, total));
        let result = job(self);
        self.part = None;
        result
    }

    /// Calls `fill(state, row, cells)` for each row of `table`, with one state for each thread.
    pub(crate) fn fill_rows<T: Send, S>(
        &mut self,
        table: &mut [T],
        row_length: usize,
        new_state: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, usize, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        if table.is_empty() {
            return Ok(());
        }
        let rows_per_turn = (table.len() / row_length / 1024).clamp(1, 16_usize.div_ceil(row_length));
        self.fill_turns(table, [row_length, rows_per_turn], new_state, |state, first, rows| {
            (first..).zip(rows.chunks_mut(row_length)).for_each(|(row, cells)| fill(state, row, cells))
        })
    }

    /// The same for several rows at a time, with the number of the first. The table is not empty.
    pub(crate) fn fill_turns<T: Send, S>(
        &mut self,
        table: &mut [T],
        [row_length, rows_per_turn]: [usize; 2],
        new_state: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, usize, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        /// A job shorter than this is over before another thread could help.
        const ALONE: Duration = Duration::from_micros(300);
        let total = table.len() / row_length;
        let (part, whole) = self.part.clone().unwrap_or((0..total, total));
        let turns = Mutex::new(table.chunks_mut(row_length * rows_per_turn).enumerate());
        let (done, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let take_turn = |state: &mut S| {
            let next = turns.lock().expect("no row is filled under the lock").next();
            let Some((turn, rows)) = next.filter(|_| !stop.load(Relaxed)) else { return false };
            fill(state, turn * rows_per_turn, rows);
            done.fetch_add(rows.len() / row_length, Relaxed);
            true
        };
        std::thread::scope(|scope| {
            let mut alone_since = Some(Instant::now());
            let mut state = new_state();
            let began = Instant::now();
            while take_turn(&mut state) {
                if alone_since.take_if(|since| since.elapsed() > ALONE).is_some() {
                    for _ in 1..self.thread_count().min(total - done.load(Relaxed)) {
                        scope.spawn(|| {
                            let mut state = new_state();
                            while take_turn(&mut state) {}
                        });
                    }
                }
                let done = done.load(Relaxed);
                let progress = Progress::rows(
                    part.start + (part.len() as u64 * done as u64 / total as u64) as usize,
                    whole,
                );
                let is_late = self.is_late(began, done as f64 / total as f64);
                stop.store(is_late || self.reporter.wants_stop(|| progress), Relaxed);
            }
        });
        if stop.into_inner() { Err(Error::stopped()) } else { Ok(()) }
    }

    /// Whether a job that has done a `share` of its work since it `began` will miss [`due`](Self::due).
    fn is_late(&self, began: Instant, share: f64) -> bool {
        self.due.is_some_and(|due| {
            let (spent, allowed) = (began.elapsed(), due.saturating_duration_since(began));
            // The first steps say little of the pace.
            share < 1.0 && spent > allowed / 20 && spent > allowed.mul_f64(share)
        })
    }

    /// For a preparation on its own, or for one that some `rows` wait for.
    pub(crate) fn meter(&mut self, rows: Option<Progress>) -> Meter<'_, 'a> {
        Meter { options: self, rows, began: Instant::now(), span: [0.0, 1.0] }
    }
}

/// Runs a preparation that nobody watches or stops.
#[cold]
pub(crate) fn unwatched<T>(job: impl FnOnce(&mut Meter) -> Result<T, Error>) -> T {
    job(&mut BatchOptions::new().meter(None)).expect("nothing stops it")
}

/// Reports how far a part of a preparation has come, and says when to stop.
pub(crate) struct Meter<'o, 'a> {
    options: &'o mut BatchOptions<'a>,
    rows: Option<Progress>,
    began: Instant,
    /// The shares of the whole that are done before this part and after it.
    span: [f64; 2],
}

impl<'a> Meter<'_, 'a> {
    fn share_at(&self, own_share: f64) -> f64 {
        self.span[0] + own_share * (self.span[1] - self.span[0])
    }

    /// The part between two shares of this one.
    pub fn part(&mut self, from: f64, to: f64) -> Meter<'_, 'a> {
        let span = [self.share_at(from), self.share_at(to)];
        Meter { options: self.options, rows: self.rows, began: self.began, span }
    }

    /// Fills a `cell` unless it is full. A job that can be stopped never waits for another thread to do so.
    pub fn fill<T>(
        &mut self,
        cell: &OnceLock<T>,
        make: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if !self.options.reporter.is_watched() && self.options.due.is_none() {
            cell.get_or_init(|| make(self).expect("nothing stops it"));
        } else if cell.get().is_none() {
            _ = cell.set(make(self)?);
        }
        Ok(())
    }

    /// Fails if the job is to stop.
    pub fn tick(&mut self, done: usize, total: usize) -> Result<(), Error> {
        let share = self.share_at(done.min(total) as f64 / total.max(1) as f64);
        let progress = self.rows.unwrap_or(Progress::rows((1000.0 * share) as usize, 1000));
        let stops = self.options.is_late(self.began, share)
            || self.options.reporter.wants_stop(|| progress.while_preparing(share));
        if stops { Err(Error::stopped()) } else { Ok(()) }
    }
}

impl fmt::Debug for BatchOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchOptions").field("threads", &self.threads).finish_non_exhaustive()
    }
}
