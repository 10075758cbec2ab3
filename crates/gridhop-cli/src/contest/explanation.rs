//! What both problems need to put a route into words.

use gridhop_formats::write::write_itinerary;
use gridhop_formats::{Host, Memory, Plan, Result, Scene, Settings, Silent, Supplied};

pub(super) fn itinerary(plan: &Plan, scene: &Scene) -> Result<String> {
    let mut text = Vec::new();
    write_itinerary(&mut text, plan, scene)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// A problem's world is made in memory, so there is no file to open or to warn of.
pub(super) fn scene_of(settings: Settings, supplied: Supplied) -> Result<Scene> {
    Scene::load(settings, supplied, Host { opener: &Memory::default(), listener: &Silent })
}
