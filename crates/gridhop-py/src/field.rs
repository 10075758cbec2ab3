use gridhop_formats::{FieldMap, Result};
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::exceptions::raised_for;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A map's layer, its origin and its shape.
type Frame = (u32, (i64, i64), (usize, usize));

/// Its arrays are flat, and each is of the map with some index.
#[pyclass(frozen, module = "gridhop._native")]
pub struct Field {
    pub field: gridhop_formats::Field,
    /// By their numbers.
    #[pyo3(get)]
    pub layers: Vec<String>,
    /// The layer of the first goal.
    #[pyo3(get)]
    pub home: u32,
}

impl Field {
    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        index: usize,
        make: impl FnOnce(FieldMap) -> Result<Vec<T>> + Send,
    ) -> PyResult<Array<'py, T>> {
        let &map = self.field.maps.get(index).ok_or_else(|| PyIndexError::new_err("there is no such map"))?;
        Ok(py.detach(|| make(map)).map_err(raised_for)?.into_pyarray(py))
    }
}

#[pymethods]
impl Field {
    fn maps(&self) -> Vec<Frame> {
        let frame =
            |&FieldMap { corner, width, height }| (corner.layer(), (corner.x(), corner.y()), (height, width));
        self.field.maps.iter().map(frame).collect()
    }

    fn costs<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, f64>> {
        self.array(py, index, |map| self.field.costs(map))
    }

    fn next_cells<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, i64>> {
        self.array(py, index, |map| self.field.next_cells(map, |number| number))
    }

    fn next_layers<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, u32>> {
        self.array(py, index, |map| self.field.next_layers(map))
    }

    fn teleports<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, i32>> {
        self.array(py, index, |map| self.field.teleports(map))
    }
}
