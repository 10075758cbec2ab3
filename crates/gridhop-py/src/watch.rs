//! Work without the GIL that still hears Ctrl-C, and passes on progress and warnings.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gridhop::{BatchOptions, Progress};
use gridhop_formats::{Disk, Error, ErrorKind, FileName, Host, Listener, Message, Result};
use pyo3::prelude::*;

use crate::exceptions::{InputWarning, raised_for, with_keywords};

enum News<T> {
    Progress(Progress),
    Done(Result<T>),
}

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
        result.map_err(raised_for)
    }

    /// For a `job` that cannot be stopped at all times. It gets a thread of its own, so that a signal ends the wait
    /// for it. Its progress is reported on this thread, and it is told to stop once nobody waits.
    pub fn wait_for<T: Send + 'static>(
        &self,
        job: impl FnOnce(BatchOptions) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((sender, news), (answers, answer)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("gridhop search".into()).spawn(move || {
            let options = BatchOptions::new().on_progress(|progress| {
                sender.send(News::Progress(progress)).ok();
                answer.recv().unwrap_or(ControlFlow::Break(()))
            });
            sender.send(News::Done(job(options))).ok();
        })?;
        loop {
            match news.recv_timeout(Duration::from_millis(50)) {
                Ok(News::Done(result)) => return result,
                Ok(News::Progress(progress)) => _ = answers.send(self.report(progress)),
                Err(RecvTimeoutError::Timeout) => self.heed_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(thread.join().expect_err("only a panic leaves no result"))
                }
            }
        }
    }

    /// For an `attempt` that waits a little and then gives up.
    pub fn retry<T>(&self, mut attempt: impl FnMut() -> Option<T>) -> Result<T> {
        loop {
            match attempt() {
                Some(done) => return Ok(done),
                None => self.heed_signals()?,
            }
        }
    }

    fn heed_signals(&self) -> Result<()> {
        if self.ask(|_| Ok(false)) { Err(Error::new(ErrorKind::Stopped, "interrupted")) } else { Ok(()) }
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
        let figures = (
            progress.done(),
            progress.total(),
            progress.cost(),
            progress.lower_bound(),
            progress.score(),
            progress.score_bound(),
            progress.prepared(),
        );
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
        self.warnings.borrow_mut().push(with_keywords(warning));
    }

    fn reading(&self, _file: &FileName, _share: Option<f64>) -> Result<()> {
        self.heed_signals()
    }
}
