use gridhop::Point;
use gridhop_formats::{Reached, calls};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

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
    fn columns<'py>(&self, py: Python<'py>) -> Columns<'py> {
        let entries = || self.reach.entries();
        let rows = match &self.reach.reached {
            Reached::Cells(_) => None,
            Reached::Targets(targets) => Some(targets.iter().map(|(place, _)| place.row).collect()),
        };
        let xy = |(point, ..): (Point, _, _)| [point.x(), point.y()];
        (
            entries().flat_map(xy).collect::<Vec<_>>().into_pyarray(py),
            PyArray1::from_iter(py, entries().map(|(point, ..)| point.layer())),
            PyArray1::from_iter(py, entries().map(|(_, cost, _)| cost)),
            rows,
        )
    }

    fn render(&self, py: Python<'_>, form: &str) -> PyResult<String> {
        self.scene.ask(py, None, |scene, _| calls::render_reach(&self.reach, &scene, form))
    }
}
