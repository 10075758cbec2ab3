use std::sync::Arc;

use gridhop_formats::{Report, Scene, calls};
use pyo3::prelude::*;

use crate::exceptions::raised_for;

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
        py.detach(|| calls::json(&self.report, self.scene.as_deref().filter(|_| with_legs)))
            .map_err(raised_for)
    }

    /// As "directions", "csv", "svg" or "html".
    fn render(&self, py: Python<'_>, form: &str) -> PyResult<String> {
        py.detach(|| calls::render(&self.report, self.scene.as_deref(), form)).map_err(raised_for)
    }
}
