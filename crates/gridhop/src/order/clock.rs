use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

/// Counts one thread's work, and tells it when to stop. A unit is about ten nanoseconds' worth.
pub(super) struct Clock<'a> {
    pub work: u64,
    work_limit: u64,
    next_look: u64,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
    /// Called now and then, and says whether to stop. The calling thread reports progress in it.
    pub poll: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> Clock<'a> {
    pub fn new(work_limit: u64, deadline: Option<Instant>, stop: &'a AtomicBool) -> Self {
        Self { work: 0, work_limit, next_look: 0, deadline, stop, poll: None }
    }

    /// Adds work that was done, and says whether to go on.
    #[inline]
    pub fn spend(&mut self, work: u64) -> bool {
        const BETWEEN_LOOKS: u64 = 20_000;
        self.work += work;
        if self.work >= self.next_look {
            self.next_look = (self.work + BETWEEN_LOOKS).min(self.work_limit);
            return self.look();
        }
        !self.stop.load(Relaxed)
    }

    /// Reports progress now, and says whether to go on.
    pub fn look(&mut self) -> bool {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.poll.as_mut().is_some_and(|poll| poll()) || late || self.work >= self.work_limit {
            self.stop.store(true, Relaxed);
        }
        !self.stop.load(Relaxed)
    }

    pub fn work_left(&self) -> u64 {
        self.work_limit.saturating_sub(self.work)
    }

    pub fn is_running(&mut self) -> bool {
        self.spend(0)
    }
}
