//! Runs somebody's solution on one input, and says how it fails.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use gridhop_formats::{Error, ErrorKind, Result};

use super::family::Family;
use crate::interrupt;

/// No answer comes near this many bytes.
const OUTPUT_LIMIT: usize = 1 << 20;

const NOTHING: &str = "(nothing)";

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    WrongAnswer,
    Crash(ExitStatus),
    TimeOut(Duration),
    EndlessOutput,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer => write!(f, "Wrong answer"),
            Self::Crash(status) => write!(f, "Crash ({status})"),
            Self::TimeOut(limit) => write!(f, "Time-out (still running after {} s)", limit.as_secs_f64()),
            Self::EndlessOutput => write!(f, "Endless output (more than 1 MiB)"),
        }
    }
}

pub struct Failure {
    pub fault: Fault,
    /// The beginnings of standard output and standard error, fit to show.
    pub printed: String,
    pub complaints: String,
}

impl Failure {
    pub fn gave_no_answer(&self) -> bool {
        self.fault != Fault::WrongAnswer || self.printed == NOTHING
    }
}

pub struct Solution<'a> {
    command: &'a [OsString],
    timeout: Duration,
}

impl<'a> Solution<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Self {
        Self { command, timeout }
    }

    /// `None` if it prints the words of `expected`. After Ctrl-C the result means nothing.
    pub fn check(&self, input: &str, expected: &str) -> Result<Option<Failure>> {
        // A file, as judges use: a program that reads none of it cannot block the writer.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes()).and_then(|()| file.rewind())?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command).map_err(|error| {
            let is_one_string = self.command[0].to_string_lossy().contains(' ');
            let hint = if is_one_string {
                "; there is no shell, so put no quotes around the whole command"
            } else {
                ""
            };
            Error::new(ErrorKind::Io, format!("cannot start {:?}: {error}{hint}", self.command[0]))
        })?;
        let output = collect(family.0.stdout.take().expect("it is piped"), false);
        let errors = collect(family.0.stderr.take().expect("it is piped"), true);

        let (began, mut printed) = (Instant::now(), None);
        let is_endless =
            |printed: &Option<Vec<u8>>| printed.as_ref().is_some_and(|bytes| bytes.len() > OUTPUT_LIMIT);
        let status = loop {
            let status = family.0.try_wait()?;
            printed = printed.or_else(|| output.try_recv().ok());
            if status.is_some()
                || is_endless(&printed)
                || began.elapsed() > self.timeout
                || interrupt::is_requested()
            {
                break status;
            }
            std::thread::sleep((began.elapsed() / 10).min(Duration::from_millis(10)));
        };
        drop(family);
        let rest = |receiver: Receiver<Vec<u8>>| receiver.recv_timeout(Duration::from_secs(1)).ok();
        let printed = printed.or_else(|| rest(output));
        let text = String::from_utf8_lossy(printed.as_deref().unwrap_or_default());
        let fault = match status {
            _ if is_endless(&printed) => Fault::EndlessOutput,
            None => Fault::TimeOut(self.timeout),
            Some(status) if !status.success() => Fault::Crash(status),
            Some(_) if text.split_whitespace().eq(expected.split_whitespace()) => return Ok(None),
            Some(_) => Fault::WrongAnswer,
        };
        let printed =
            Some(excerpt(&text)).filter(|excerpt| !excerpt.is_empty()).unwrap_or_else(|| NOTHING.into());
        Ok(Some(Failure {
            fault,
            printed,
            complaints: excerpt(&String::from_utf8_lossy(&rest(errors).unwrap_or_default())),
        }))
    }
}

/// Sends a stream's bytes once it ends or passes the limit. With `drain`, the writer may go on past that.
fn collect(mut stream: impl Read + Send + 'static, drain: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        stream.by_ref().take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes).ok();
        sender.send(bytes).ok();
        drain.then(|| io::copy(&mut stream, &mut io::sink()))
    });
    receiver
}

/// The first lines, without anything that a terminal would obey.
fn excerpt(text: &str) -> String {
    const LINES: usize = 12;
    let tidy = |line: &str| {
        line.chars().take(200).map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c }).collect()
    };
    let mut lines: Vec<String> = text.trim_end().lines().take(LINES + 1).map(tidy).collect();
    if lines.len() > LINES {
        lines[LINES] = "...".into();
    }
    lines.join("\n")
}
