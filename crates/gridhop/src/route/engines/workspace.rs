//! The memory of a query, kept for the next, so that a warm planner allocates nothing.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use crate::geometry::Point;
use crate::route::index::Trail;

#[derive(Default)]
pub(in crate::route) struct Workspace {
    /// One value for each type of search that has run here.
    searches: Vec<Box<dyn Any + Send>>,
    pub trail: Trail,
    /// For the walk that is being written.
    pub path: Vec<Point>,
}

impl Workspace {
    /// The search of type `S`, which `new` makes on first use, and the trail.
    #[inline]
    pub fn search<S: Any + Send>(&mut self, new: impl FnOnce() -> S) -> (&mut S, &mut Trail) {
        let place = self.searches.iter().position(|search| search.is::<S>()).unwrap_or_else(|| {
            self.searches.push(Box::new(new()));
            self.searches.len() - 1
        });
        (self.searches[place].downcast_mut().expect("it has that type"), &mut self.trail)
    }

    pub fn free_searches(&mut self) {
        self.searches.clear();
    }
}

/// The workspaces that no thread is using.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a loan then moves only a pointer")]
pub(in crate::route) struct Workspaces(Mutex<Vec<Box<Workspace>>>);

impl Workspaces {
    pub fn loan(&self) -> Loan<'_> {
        Loan { idle: self, workspace: None }
    }
}

/// One thread's workspace. It is fetched on first use, since the lock costs as much as the quickest queries.
pub(in crate::route) struct Loan<'a> {
    idle: &'a Workspaces,
    workspace: Option<Box<Workspace>>,
}

impl Loan<'_> {
    #[inline]
    pub fn workspace(&mut self) -> &mut Workspace {
        self.workspace.get_or_insert_with(|| {
            self.idle.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
        })
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(workspace) = self.workspace.take() {
            self.idle.0.lock().unwrap_or_else(PoisonError::into_inner).push(workspace);
        }
    }
}
