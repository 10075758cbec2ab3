use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::{BatchOptions, Point, Progress};

/// Where a tour starts and ends.
///
/// ```
/// use gridhop::Ends;
///
/// let from_any_target_to_any = Ends::free();
/// let out_and_back = Ends::free().starting_at((0, 0)).returning();
/// let across = Ends::free().starting_at((0, 0)).ending_at((90, 90));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ends {
    pub(super) start: Option<Point>,
    pub(super) end: Option<Point>,
    pub(super) closed: bool,
}

impl Ends {
    /// The tour starts at any target, and ends at its last one.
    pub fn free() -> Self {
        Self::default()
    }

    /// It starts here instead.
    #[must_use]
    pub fn starting_at(self, start: impl Into<Point>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// It ends here instead. This undoes [`returning`](Self::returning).
    #[must_use]
    pub fn ending_at(self, end: impl Into<Point>) -> Self {
        Self { end: Some(end.into()), closed: false, ..self }
    }

    /// It ends where it starts. This undoes [`ending_at`](Self::ending_at).
    #[must_use]
    pub fn returning(self) -> Self {
        Self { end: None, closed: true, ..self }
    }
}

/// When the search for a tour stops, if it has no proof before then.
///
/// ```
/// // The same tour on every run, however fast the machine is.
/// let options = gridhop::TourOptions::new().no_time_limit().work_limit(50_000_000).threads(1).seed(7);
/// ```
pub struct TourOptions<'a> {
    pub(super) time_limit: Option<Duration>,
    pub(super) work_limit: u64,
    pub(super) seed: u64,
    pub(super) batch: BatchOptions<'a>,
}

impl<'a> TourOptions<'a> {
    /// Ten seconds, all cores, seed 0, and no progress.
    pub fn new() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            work_limit: u64::MAX,
            seed: 0,
            batch: BatchOptions::new(),
        }
    }

    /// The time for the whole call, the costs between the targets included. The call goes on
    /// until it has a first order, though: see [`Tour::overran_time_limit`](crate::Tour::overran_time_limit).
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Only a proof, the work limit or the progress callback stops the search.
    #[must_use]
    pub fn no_time_limit(self) -> Self {
        Self { time_limit: None, ..self }
    }

    /// Stops once a thread has done this much work; a hundred million units take a second or two.
    /// With one thread and one seed, a release always gives the same tour, unless the time limit comes first.
    #[must_use]
    pub fn work_limit(self, units: u64) -> Self {
        Self { work_limit: units, ..self }
    }

    /// Seeds the search's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The most threads to use. 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { batch: self.batch.threads(threads), ..self }
    }

    /// Calls `callback` now and then, on the calling thread. If it breaks, the best tour so far is
    /// the answer; if there is none yet, the call fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    #[must_use]
    pub fn on_progress(self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { batch: self.batch.on_progress(callback), ..self }
    }
}

impl Default for TourOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for TourOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TourOptions")
            .field("time_limit", &self.time_limit)
            .field("work_limit", &self.work_limit)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
