use std::sync::Arc;

use gridhop_formats::{Report, Scene, write};
use pyo3::prelude::*;

use crate::exceptions::input_error;

/// A report, with the scene that it speaks of. A tour of TSPLIB cities has none.
#[pyclass(frozen, module = "gridhop._native")]
pub struct Answer {
    pub report: Report,
    pub scene: Option<Arc<Scene>>,
}

#[pymethods]
impl Answer {
    /// The program's JSON, or all of it but the legs.
    fn json(&self, py: Python<'_>, with_legs: bool) -> PyResult<String> {
        let mut text = Vec::new();
        py.detach(|| {
            write::write_json(&mut text, &self.report, self.scene.as_deref().filter(|_| with_legs))
        })?;
        Ok(String::from_utf8(text)?)
    }

    /// As "directions", "csv", "svg" or "html".
    fn render(&self, py: Python<'_>, form: &str) -> PyResult<String> {
        let plan = self
            .report
            .as_ref()
            .map_err(|reason| input_error(format_args!("there is no route: {reason}")))?;
        let mut text = Vec::new();
        match (form, self.scene.as_deref()) {
            ("directions", None) => write::write_city_order(&mut text, plan)?,
            (_, None) => return Err(input_error("a tour of TSPLIB cities has an order, but no legs")),
            ("directions", Some(scene)) => py.detach(|| write::write_itinerary(&mut text, plan, scene))?,
            ("csv", Some(scene)) => py.detach(|| write::write_legs(&mut text, plan, scene))?,
            ("svg", Some(scene)) => return Ok(py.detach(|| write::picture(plan, scene))),
            (_, Some(scene)) => return Ok(py.detach(|| write::page(plan, scene))),
        }
        Ok(String::from_utf8(text)?)
    }
}
