//! Ctrl-C as a request to wind up. A second one ends the program at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridhop_formats::{Error, ErrorKind, Result};

use crate::outcome::Outcome;

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    let handler = || {
        if REQUESTED.swap(true, Relaxed) {
            std::process::exit(Outcome::Interrupted as i32);
        }
    };
    ctrlc::set_handler(handler)
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot listen for Ctrl-C: {error}")))
}

pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}
