//! Hands the caller the best answer so far, while the search goes on.

use web_time::Instant;

use crate::progress::{Progress, Reporter};

/// Where drafts go, if anywhere. Each step of a tour [wraps](Self::made_from) that of the step after it.
pub(crate) struct Drafts<'a, T> {
    receiver: Option<Box<dyn FnMut(T) + 'a>>,
    /// The figures of the last draft, and when the next may follow.
    last: Option<(Progress, Instant)>,
}

impl<T> Default for Drafts<'_, T> {
    fn default() -> Self {
        Self { receiver: None, last: None }
    }
}

impl<'a, T> Drafts<'a, T> {
    pub fn to(receiver: impl FnMut(T) + 'a) -> Self {
        Self { receiver: Some(Box::new(receiver)), last: None }
    }

    /// A draft of which `make` makes nothing is dropped.
    pub fn made_from<'b, S>(&'b mut self, mut make: impl FnMut(S) -> Option<T> + 'b) -> Drafts<'b, S> {
        self.receiver.as_mut().map_or_else(Drafts::default, |receiver| {
            Drafts::to(move |draft| make(draft).into_iter().for_each(&mut *receiver))
        })
    }

    /// Sends a draft if the figures are new, and if that keeps drafts to a tenth of the time.
    pub fn offer(&mut self, figures: impl FnOnce() -> Progress, draft: impl FnOnce() -> T) {
        let Some(receiver) = &mut self.receiver else { return };
        let (figures, began) = (figures(), Instant::now());
        if figures.cost().is_some() && self.last.is_none_or(|(last, due)| last != figures && began >= due) {
            receiver(draft());
            self.last = Some((figures, began + Reporter::INTERVAL.max(10 * began.elapsed())));
        }
    }
}
