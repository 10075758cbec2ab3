use gridhop_formats::FieldMap;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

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
    fn map(&self, index: usize) -> PyResult<FieldMap> {
        self.field.maps.get(index).copied().ok_or_else(|| PyIndexError::new_err("there is no such map"))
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
        Ok(PyArray1::from_slice(py, self.field.costs(self.map(index)?)))
    }

    fn next_cells<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, i64>> {
        let map = self.map(index)?;
        let mut cells = Vec::with_capacity(2 * map.width * map.height);
        py.detach(|| self.field.next_cells(map).for_each(|cell| cells.extend([cell.x(), cell.y()])));
        Ok(cells.into_pyarray(py))
    }

    fn next_layers<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, u32>> {
        let map = self.map(index)?;
        Ok(py
            .detach(|| self.field.next_cells(map).map(|cell| cell.layer()).collect::<Vec<_>>())
            .into_pyarray(py))
    }

    fn teleports<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Array<'py, i32>> {
        let map = self.map(index)?;
        Ok(py.detach(|| self.field.teleports(map).collect::<Vec<_>>()).into_pyarray(py))
    }
}
