use std::fmt;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::error::Error;
use crate::progress::{Progress, Reporter};

/// Threads and progress for [`Planner::costs`](crate::Planner::costs) and
/// [`Planner::matrix`](crate::Planner::matrix).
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

    /// Calls `fill(state, row, cells)` for each row of `table`, with one state for each thread.
    pub(crate) fn fill_rows<T: Send, S>(
        &mut self,
        table: &mut [T],
        row_length: usize,
        new_state: impl Fn() -> S + Sync,
        fill: impl Fn(&mut S, usize, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        /// A job shorter than this is over before another thread could help.
        const ALONE: Duration = Duration::from_micros(300);
        if table.is_empty() {
            return Ok(());
        }
        let total = table.len() / row_length;
        let rows_per_turn = (total / 1024).clamp(1, 16_usize.div_ceil(row_length));
        let turns = Mutex::new(table.chunks_mut(row_length * rows_per_turn).enumerate());
        let (done, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let take_turn = |state: &mut S| {
            let next = turns.lock().expect("no row is filled under the lock").next();
            let Some((turn, rows)) = next.filter(|_| !stop.load(Relaxed)) else { return false };
            for (offset, row) in rows.chunks_mut(row_length).enumerate() {
                fill(state, turn * rows_per_turn + offset, row);
            }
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
                let is_late = self.due.is_some_and(|due| {
                    let (spent, allowed) = (began.elapsed(), due.saturating_duration_since(began));
                    // The first rows say little of the pace.
                    done < total
                        && spent > allowed / 20
                        && spent.mul_f64(total as f64 / done as f64) > allowed
                });
                stop.store(is_late || self.reporter.wants_stop(|| Progress::rows(done, total)), Relaxed);
            }
        });
        if stop.into_inner() { Err(Error::stopped()) } else { Ok(()) }
    }
}

impl fmt::Debug for BatchOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchOptions").field("threads", &self.threads).finish_non_exhaustive()
    }
}
