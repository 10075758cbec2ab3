//! Standard output for results; standard error for warnings and, on a terminal, one line of progress.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use gridhop::{BatchOptions, Progress};
use gridhop_formats::write::{amount, cost_in_words, gap_percent};
use gridhop_formats::{Error, FileName, Listener, Location, Message, Result};
use indicatif::{ProgressBar, ProgressStyle};

/// A job that is over sooner shows no progress.
const QUIET: Duration = Duration::from_millis(250);

pub struct Console {
    pub began: Instant,
    line: RefCell<Option<ProgressBar>>,
    /// Once a result has begun while the work goes on, whether that may reach the screen.
    shares_screen: Cell<Option<bool>>,
}

impl Console {
    pub fn new() -> Self {
        Self { began: Instant::now(), line: RefCell::new(None), shares_screen: Cell::new(None) }
    }

    /// Replaces the line of progress.
    pub fn show(&self, message: String) {
        if self.began.elapsed() > QUIET && self.shares_screen.get() != Some(true) {
            let style =
                || ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
            let mut line = self.line.borrow_mut();
            let line = line.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
            line.set_message(message);
            line.tick();
        }
    }

    pub fn show_progress(&self, progress: Progress, clock: bool) {
        if let Some(share) = progress.prepared() {
            return self.show(format!("Preparing: {:.0}%", 100.0 * share));
        }
        let scores = progress.score().zip(progress.score_bound());
        let figures = match (scores, progress.cost().zip(progress.lower_bound())) {
            (Some((score, bound)), _) => format!("best score {}, bound {}", amount(score), amount(bound)),
            (_, Some((cost, bound))) => {
                let gap = gap_percent(cost, bound).map_or_else(|| "unknown".into(), |gap| format!("{gap}%"));
                format!(
                    "best {}, bound {}, gap {gap}",
                    cost_in_words(cost, clock),
                    cost_in_words(bound, clock)
                )
            }
            _ if progress.total() == 0 => return self.show("Looking for a first order".into()),
            _ => return self.show(format!("Computing costs: {} of {}", progress.done(), progress.total())),
        };
        self.show(format!("{} s: {figures} (Ctrl-C stops here)", self.began.elapsed().as_secs()));
    }

    pub fn batch_options(&self, threads: usize) -> BatchOptions<'_> {
        BatchOptions::new().threads(threads).on_progress(|progress| {
            self.show_progress(progress, false);
            ControlFlow::Continue(())
        })
    }

    /// Call before each part of a result that is printed while the work goes on. Progress would run into it, so
    /// that ends, unless the result goes to a file. A pipe may well lead to the screen, as through `head`.
    pub fn make_way(&self) {
        if self.shares_screen.get().is_none() {
            let target = std::fs::metadata("/dev/stdout");
            let is_shared = target.map_or_else(|_| io::stdout().is_terminal(), |target| !target.is_file());
            self.shares_screen.set(Some(is_shared));
            self.clear();
        }
    }

    pub fn clear(&self) {
        self.line.take().inspect(|line| line.finish_and_clear());
    }

    /// Writes a line to standard error. If that is closed, there is nobody left to tell.
    pub fn say(&self, message: &str) {
        self.clear();
        writeln!(io::stderr(), "{message}").ok();
    }

    /// Writes a result. A reader that has had enough, such as `head`, is no error.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.clear();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::from(error).at(Location::Label("standard output")))
            }
            _ => Ok(()),
        }
    }
}

impl Listener for Console {
    fn warn(&self, warning: &Message) {
        self.say(&format!("warning: {warning}"));
    }

    fn reading(&self, file: &FileName, share: Option<f64>) -> Result<()> {
        self.show(format!(
            "Reading {}{}",
            file.label(),
            share.map_or_else(String::new, |share| format!(": {:.0}%", 100.0 * share))
        ));
        Ok(())
    }
}
