use gridhop_formats::calls;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::exceptions::raised_for;
use crate::shared::Shared;

/// The flat coordinates, the layers' numbers, the costs, and for targets their rows.
type Columns<'py> = (Array<'py, f64>, Array<'py, u32>, Array<'py, f64>, Option<Vec<usize>>);

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, module = "gridhop._native")]
pub struct Reach {
    pub reach: gridhop_formats::Reach,
    pub scene: Shared,
    /// By their numbers.
    #[pyo3(get)]
    pub layers: Vec<String>,
}

#[pymethods]
impl Reach {
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Columns<'py>> {
        Ok((
            self.reach.points().map_err(raised_for)?.into_pyarray(py),
            self.reach.layers().map_err(raised_for)?.into_pyarray(py),
            self.reach.costs().map_err(raised_for)?.into_pyarray(py),
            self.reach.rows(),
        ))
    }

    fn render<'py>(&self, py: Python<'py>, form: &str) -> PyResult<Bound<'py, PyString>> {
        let text = self.scene.ask(py, None, |scene, _| calls::render_reach(&self.reach, &scene, form))?;
        // Returning the `String` would panic if Python has no room for its copy.
        PyString::from_bytes(py, text.as_bytes())
    }
}
