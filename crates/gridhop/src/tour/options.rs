use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::answer::Tour;
use crate::batch::BatchOptions;
use crate::drafts::Drafts;
use crate::order::Effort;
use crate::progress::Progress;

/// When the search for a tour stops, if it has no proof before then.
///
/// ```
/// // The same tour on every run, however fast the machine is.
/// let options = gridhop::TourOptions::new().no_time_limit().work_limit(50_000_000).threads(1).seed(7);
/// ```
pub struct TourOptions<'a> {
    time_limit: Option<Duration>,
    work_limit: u64,
    seed: u64,
    pub(super) batch: BatchOptions<'a>,
    pub(super) drafts: Drafts<'a, Tour>,
}

impl<'a> TourOptions<'a> {
    /// Ten seconds, all cores, seed 0, and no progress.
    pub fn new() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            work_limit: u64::MAX,
            seed: 0,
            batch: BatchOptions::new(),
            drafts: Drafts::default(),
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

    /// Calls `callback` with the best tour so far, on the calling thread, when that tour or its bound has improved.
    /// A draft can be played and its bound is true, but it is never called optimal. Drafts are spaced so that they
    /// take at most a tenth of the time, the callback's included; a short search may have none.
    #[must_use]
    pub fn on_draft(self, callback: impl FnMut(Tour) + 'a) -> Self {
        Self { drafts: Drafts::to(callback), ..self }
    }

    /// For a call that `began` then, and needs the time `reserved` after the search.
    pub(super) fn effort(&self, began: Instant, reserved: Duration) -> Effort {
        Effort {
            deadline: self.time_limit.and_then(|limit| began.checked_add(limit.saturating_sub(reserved))),
            work_limit: self.work_limit,
            threads: self.batch.thread_count(),
            seed: self.seed,
        }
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
