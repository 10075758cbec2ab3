//! A report as text. One that has no scene is of TSPLIB's cities.

use super::text::text_of;
use crate::error::{Error, Result};
use crate::scene::{Reach, Report, Scene};
use crate::write;

pub fn json(report: &Report, scene: Option<&Scene>) -> Result<String> {
    text_of(|out| write::write_json(out, report, scene))
}

/// As "directions", "csv", "svg" or "html".
pub fn render(report: &Report, scene: Option<&Scene>, form: &str) -> Result<String> {
    let plan = report.as_ref().map_err(|reason| Error::invalid(format!("there is no route: {reason}")))?;
    match (form, scene) {
        ("directions", None) => text_of(|out| write::write_city_order(out, plan)),
        (_, None) => Err(Error::invalid("a tour of TSPLIB cities has an order, but no legs")),
        ("directions", Some(scene)) => text_of(|out| write::write_itinerary(out, plan, scene)),
        ("csv", Some(scene)) => text_of(|out| write::write_legs(out, plan, scene)),
        ("svg", Some(scene)) => Ok(write::picture(plan, scene)),
        (_, Some(scene)) => Ok(write::page(plan, scene)),
    }
}

/// As "csv", "svg", "html" or "json".
pub fn render_reach(reach: &Reach, scene: &Scene, form: &str) -> Result<String> {
    match form {
        "csv" => text_of(|out| write::write_reach(out, reach, scene)),
        "svg" => Ok(write::reach_picture(reach, scene)),
        "html" => Ok(write::reach_page(reach, scene)),
        _ => text_of(|out| write::write_reach_json(out, reach, scene)),
    }
}
