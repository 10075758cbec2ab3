//! Work without the GIL that still hears Ctrl-C, and passes on progress and warnings.

use std::cell::RefCell;
use std::ops::ControlFlow;

use gridhop::{BatchOptions, Progress};
use gridhop_formats::{Disk, Error, ErrorKind, FileName, Host, Listener, Message, Result};
use pyo3::prelude::*;

use crate::exceptions::{InputWarning, Stopped, input_error};

pub struct Watch {
    progress: Option<Py<PyAny>>,
    raised: RefCell<Option<PyErr>>,
    disk: Disk,
    warnings: RefCell<Vec<String>>,
}

impl Watch {
    /// An exception from a signal or from `progress` ends `job`, and is raised in place of its result.
    pub fn run<T: Send>(
        py: Python<'_>,
        progress: Option<Py<PyAny>>,
        job: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (result, watch) = py.detach(|| {
            let watch = Self {
                progress,
                raised: RefCell::default(),
                disk: Disk::default(),
                warnings: RefCell::default(),
            };
            (job(&watch), watch)
        });
        if let Some(raised) = watch.raised.into_inner() {
            return Err(raised);
        }
        for warning in watch.warnings.into_inner() {
            py.import("warnings")?.call_method1("warn", (warning, py.get_type::<InputWarning>(), 2))?;
        }
        result.map_err(|error| {
            if error.kind() == ErrorKind::Stopped {
                Stopped::new_err(error.to_string())
            } else {
                input_error(error)
            }
        })
    }

    pub fn host(&self) -> Host<'_> {
        Host { opener: &self.disk, listener: self }
    }

    /// Says whether to stop.
    fn ask(&self, question: impl FnOnce(Python<'_>) -> PyResult<bool>) -> bool {
        let answer = Python::attach(|py| py.check_signals().and_then(|()| question(py)));
        answer.map_err(|raised| self.raised.replace(Some(raised))).unwrap_or(true)
    }

    pub fn report(&self, progress: Progress) -> ControlFlow<()> {
        let figures = (progress.done(), progress.total(), progress.cost(), progress.lower_bound());
        let stop = self.ask(|py| {
            self.progress.as_ref().map_or(Ok(false), |callback| callback.call1(py, figures)?.is_truthy(py))
        });
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn batch_options(&self, threads: usize) -> BatchOptions<'_> {
        BatchOptions::new().threads(threads).on_progress(|progress| self.report(progress))
    }
}

impl Listener for Watch {
    fn warn(&self, warning: &Message) {
        self.warnings.borrow_mut().push(warning.to_string());
    }

    fn reading(&self, _file: &FileName, _share: Option<f64>) -> Result<()> {
        if self.ask(|_| Ok(false)) { Err(Error::new(ErrorKind::Stopped, "interrupted")) } else { Ok(()) }
    }
}
