//! Values that several commands take.

use std::time::Duration;

use gridhop_formats::{Mention, Place, Result, Scene};

pub(super) fn typed_place(
    scene: &Scene,
    flag: &'static str,
    typed: Option<&String>,
) -> Result<Option<Place>> {
    typed.map(|typed| scene.place(typed).map_err(|error| error.in_setting(Mention::of(flag)))).transpose()
}

pub(super) fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds that is not negative")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
