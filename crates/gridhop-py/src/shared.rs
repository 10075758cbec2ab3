//! A scene that any thread may ask or change.
//!
//! The lock is taken only without the GIL, since whoever holds it may need the GIL for a callback.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use gridhop_formats::{Error, Result, Scene};
use parking_lot::{ArcRwLockReadGuard, RawRwLock, RwLock};
use pyo3::prelude::*;

use crate::watch::Watch;

/// While one exists, the scene stays as it is.
pub type Loan = ArcRwLockReadGuard<RawRwLock, Scene>;

#[derive(Clone)]
pub struct Shared(Arc<RwLock<Scene>>);

thread_local! {
    /// The scenes of the calls that this thread is inside. A callback or a signal's handler may call again.
    static IN_USE: RefCell<Vec<*const RwLock<Scene>>> = const { RefCell::new(Vec::new()) };
}

/// Marks a scene as in use, also up to a panic.
struct Use;

impl Drop for Use {
    fn drop(&mut self) {
        IN_USE.with_borrow_mut(Vec::pop);
    }
}

/// A wait for the lock hears Ctrl-C this often.
const PATIENCE: Duration = Duration::from_millis(50);

impl Shared {
    pub fn new(scene: Scene) -> Self {
        Self(Arc::new(RwLock::new(scene)))
    }

    fn is_in_use(&self) -> bool {
        IN_USE.with_borrow(|scenes| scenes.contains(&Arc::as_ptr(&self.0)))
    }

    fn begin_use(&self) -> Use {
        IN_USE.with_borrow_mut(|scenes| scenes.push(Arc::as_ptr(&self.0)));
        Use
    }

    /// Like [`Watch::run`]. It waits for any change that came first.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        progress: Option<Py<PyAny>>,
        job: impl FnOnce(Loan, &Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        Watch::run(py, progress, |watch| {
            // A change that waits for this thread's outer call must not hold up its inner one.
            let loan = match self.is_in_use() {
                true => self.0.read_arc_recursive(),
                false => watch.retry(|| self.0.try_read_arc_for(PATIENCE))?,
            };
            let _use = self.begin_use();
            job(loan, watch)
        })
    }

    /// Waits for the questions that are under way. `find` may warn and hear signals, so it only reads.
    pub fn change<Found: Send, T: Send>(
        &self,
        py: Python<'_>,
        find: impl FnOnce(&Scene, &Watch) -> Result<Found> + Send,
        change: impl FnOnce(&mut Scene, Found) -> Result<T> + Send,
    ) -> PyResult<T> {
        let found = self.ask(py, None, |scene, watch| find(&scene, watch))?;
        Watch::run(py, None, |watch| {
            if self.is_in_use() {
                return Err(Error::invalid("a world cannot change from inside one of its own calls"));
            }
            change(&mut *watch.retry(|| self.0.try_write_for(PATIENCE))?, found)
        })
    }
}
