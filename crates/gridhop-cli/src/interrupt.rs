//! Ctrl-C, or a signal to end, as a request to wind up. A second one ends the program at once.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use gridhop_formats::{Error, ErrorKind, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::outcome::Outcome;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn listen() -> Result<()> {
    let listen_to = |signal: c_int| {
        flag::register_conditional_shutdown(signal, Outcome::Interrupted as c_int, REQUESTED.clone())?;
        flag::register(signal, REQUESTED.clone()).map(drop)
    };
    let mut signals = [SIGINT, SIGTERM].into_iter().chain(heeded_hang_up());
    signals
        .try_for_each(listen_to)
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot listen for Ctrl-C: {error}")))
}

pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}

/// The signal of a hang-up, unless the program was started to ignore it, as by `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe wrapper reads a signal's disposition")]
fn heeded_hang_up() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills `current` in.
    let current = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        current
    };
    (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn heeded_hang_up() -> Option<c_int> {
    None
}
