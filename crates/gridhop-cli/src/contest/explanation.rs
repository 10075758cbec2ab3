//! What both problems need to put a route into words.

use gridhop_formats::write::write_itinerary;
use gridhop_formats::{Listener, Plan, Result, Scene};

pub(super) fn itinerary(plan: &Plan, scene: &Scene) -> Result<String> {
    let mut text = Vec::new();
    write_itinerary(&mut text, plan, scene)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// For scenes that are made in memory, where no file can give cause for a warning.
pub(super) struct Silent;

impl Listener for Silent {
    fn warn(&self, _: &str) {}
}
