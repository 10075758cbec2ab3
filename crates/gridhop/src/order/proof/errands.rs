use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard};

use crate::order::clock::Clock;

type Errand = Box<dyn FnOnce(&mut Clock) + Send>;

/// Pieces of the prover's work that any thread may do. The prover itself does those that nobody has taken by
/// the time it needs them, so it never waits for a thread that is busy with something else, or for none.
#[derive(Default)]
pub(in crate::order) struct Errands(Mutex<VecDeque<Errand>>);

impl Errands {
    fn waiting(&self) -> MutexGuard<'_, VecDeque<Errand>> {
        self.0.lock().expect("no thread panics")
    }

    pub(super) fn post<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Clock) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, receiver) = channel();
        // The prover may have lost interest.
        self.waiting().push_back(Box::new(move |clock| _ = sender.send(errand(clock))));
        receiver
    }

    pub(super) fn withdraw_all(&self) {
        self.waiting().clear();
    }

    /// Until none is waiting.
    pub fn run(&self, clock: &mut Clock) {
        let next = || self.waiting().pop_front();
        std::iter::from_fn(next).for_each(|errand| errand(clock));
    }
}
