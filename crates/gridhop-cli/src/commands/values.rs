//! Values that several commands take.

use std::time::Duration;

use gridhop_formats::{GivenPlace, Listener, Location, Mention, Message, PlaceForm, Settings};

pub(super) fn typed_place(flag: &'static str, typed: String) -> GivenPlace {
    GivenPlace { form: PlaceForm::Typed(typed), role: Some(Location::Setting(Mention::of(flag))) }
}

/// For a command that prints only a table. Call it before the world file, which serves others too, is read.
pub(super) fn warn_of_idle_clock(flags: &Settings, listener: &dyn Listener) {
    if flags.clock {
        listener.warn(&Message::has_no_effect("clock", "the costs in a table stay numbers"));
    }
}

pub(super) fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds that is not negative")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
