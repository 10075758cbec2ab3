use web_time::Instant;

use crate::progress::{Progress, Reporter};

/// How hard to try.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub deadline: Option<Instant>,
    /// For each thread.
    pub work_limit: u64,
    pub threads: usize,
    pub seed: u64,
}

impl Effort {
    /// That share of the time and the work that are left.
    pub fn share(self, share: f64) -> Self {
        let now = Instant::now();
        let deadline =
            self.deadline.map(|end| end.min(now + end.saturating_duration_since(now).mul_f64(share)));
        Self { deadline, work_limit: (self.work_limit as f64 * share) as u64, ..self }
    }

    /// Says whether to go on, for a job that counts no work and asks often. A no is final.
    pub fn watch(self, reporter: &mut Reporter) -> impl FnMut() -> bool {
        let (mut calls, mut may_go_on) = (0_u32, true);
        move || {
            if calls.is_multiple_of(16) {
                may_go_on &= !self.is_overdue() && !reporter.wants_stop(|| Progress::rows(0, 0));
            }
            calls = calls.wrapping_add(1);
            may_go_on
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}
