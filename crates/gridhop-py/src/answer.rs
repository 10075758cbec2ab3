use gridhop_formats::{Report, Result, Scene, calls};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::exceptions::raised_for;
use crate::shared::Shared;

/// A report, with the scene that it speaks of. A tour of TSPLIB cities has none.
#[pyclass(frozen, module = "gridhop._native")]
pub struct Answer {
    pub report: Report,
    pub scene: Option<Shared>,
}

impl Answer {
    fn with_scene<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Option<&Scene>) -> Result<T> + Send,
    ) -> PyResult<T> {
        match &self.scene {
            Some(shared) => shared.ask(py, None, |scene, _| job(Some(&scene))),
            None => py.detach(|| job(None)).map_err(raised_for),
        }
    }
}

#[pymethods]
impl Answer {
    /// The program's JSON, or all of it but the legs and the points.
    fn json(&self, py: Python<'_>, with_legs: bool) -> PyResult<String> {
        if with_legs {
            self.with_scene(py, |scene| calls::json(&self.report, scene))
        } else {
            calls::json(&self.report, None).map_err(raised_for)
        }
    }

    /// As "directions", "csv", "svg" or "html".
    fn render(&self, py: Python<'_>, form: &str) -> PyResult<String> {
        self.with_scene(py, |scene| calls::render(&self.report, scene, form))
    }

    /// x, y and the layer's number in turn, and the layers' names.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyArray1<i64>>, Vec<String>)> {
        let (numbers, layers) = self.with_scene(py, |scene| {
            let layers = scene.map(Scene::layer_names).unwrap_or_default();
            Ok((calls::cells(&self.report, scene, |number| number)?, layers))
        })?;
        Ok((numbers.into_pyarray(py), layers))
    }
}
