use web_time::Instant;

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
    pub(in crate::order) fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}
