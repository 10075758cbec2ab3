//! Values that several commands take.

use std::time::Duration;

use gridhop_formats::{GivenPlace, Location, Mention, PlaceForm};

pub(super) fn typed_place(flag: &'static str, typed: String) -> GivenPlace {
    GivenPlace { form: PlaceForm::Typed(typed), role: Some(Location::Setting(Mention::of(flag))) }
}

pub(super) fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds that is not negative")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
