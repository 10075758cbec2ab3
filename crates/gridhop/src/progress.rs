use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

/// How far a long job has come. A callback gets one about twenty times a second.
///
/// A batch or a matrix counts finished rows. So does a tour while it computes its costs; after
/// that it has a best [`cost`](Self::cost) and a [`lower_bound`](Self::lower_bound), or under a budget a
/// [`score`](Self::score) and its bound. A [preparation](crate::Planner::prepare_with) counts thousandths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    done: usize,
    total: usize,
    tour: Option<(f64, f64)>,
    scores: Option<[f64; 2]>,
    prepared: Option<f64>,
}

impl Progress {
    pub(crate) fn rows(done: usize, total: usize) -> Self {
        Self { done, total, tour: None, scores: None, prepared: None }
    }

    pub(crate) fn while_preparing(self, share: f64) -> Self {
        Self { prepared: Some(share), ..self }
    }

    pub(crate) fn tour(cost: f64, lower_bound: f64) -> Self {
        Self { tour: Some((cost, lower_bound)), ..Self::rows(0, 0) }
    }

    /// With the score and its bound.
    pub(crate) fn scoring(cost: f64, scores: [f64; 2]) -> Self {
        Self { scores: Some(scores), ..Self::tour(cost, 0.0) }
    }

    /// The rows that are finished.
    pub fn done(&self) -> usize {
        self.done
    }

    /// The rows in all, or 0 while no rows are being counted.
    pub fn total(&self) -> usize {
        self.total
    }

    /// While a job prepares, the share of that which is done, from 0 to 1. Its rows wait meanwhile.
    pub fn prepared(&self) -> Option<f64> {
        self.prepared
    }

    /// The cost of the best tour so far.
    pub fn cost(&self) -> Option<f64> {
        self.tour.map(|(cost, _)| cost)
    }

    /// A cost that no tour can beat. There is none under a budget.
    pub fn lower_bound(&self) -> Option<f64> {
        self.tour.filter(|_| self.scores.is_none()).map(|(_, bound)| bound)
    }

    /// Under a [budget](crate::TourRules::budget), the score of the best tour so far.
    pub fn score(&self) -> Option<f64> {
        self.scores.map(|[score, _]| score)
    }

    /// Under a budget, a score that no tour can beat.
    pub fn score_bound(&self) -> Option<f64> {
        self.scores.map(|[_, bound]| bound)
    }
}

type Callback<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// Calls the user's callback at a steady pace, and remembers a request to stop.
#[derive(Default)]
pub(crate) struct Reporter<'a> {
    callback: Option<Callback<'a>>,
    last: Option<Instant>,
    stopped: bool,
    /// What every tour costs besides its steps.
    pub stays: f64,
}

impl<'a> Reporter<'a> {
    pub const INTERVAL: Duration = Duration::from_millis(50);

    pub fn new(callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { callback: Some(Box::new(callback)), last: None, stopped: false, stays: 0.0 }
    }

    /// Reports if it is time to, and says whether the job should stop.
    pub fn wants_stop(&mut self, progress: impl FnOnce() -> Progress) -> bool {
        if let Some(callback) = &mut self.callback
            && !self.stopped
            && self.last.is_none_or(|last| last.elapsed() >= Self::INTERVAL)
        {
            let mut progress = progress();
            progress.tour = progress.tour.map(|(cost, bound)| (cost + self.stays, bound + self.stays));
            self.stopped = callback(progress).is_break();
            self.last = Some(Instant::now());
        }
        self.stopped
    }

    pub fn is_watched(&self) -> bool {
        self.callback.is_some()
    }

    pub fn has_stopped(&self) -> bool {
        self.stopped
    }
}
