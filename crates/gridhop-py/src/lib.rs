//! `gridhop._native`: conversions only. The Python half gives it a friendly face.

mod answer;
mod rows;
mod scene;
mod watch;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(
    gridhop,
    InputError,
    PyValueError,
    "Bad input. The message is the one that the program gives."
);
create_exception!(
    gridhop,
    Stopped,
    PyRuntimeError,
    "The progress callback asked to stop before there was an answer."
);
create_exception!(
    gridhop,
    InputWarning,
    PyUserWarning,
    "Input that was read, but may not be what was meant."
);

fn input_error(error: impl std::fmt::Display) -> PyErr {
    InputError::new_err(error.to_string())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("InputError", module.py().get_type::<InputError>())?;
    module.add("InputWarning", module.py().get_type::<InputWarning>())?;
    module.add("Stopped", module.py().get_type::<Stopped>())?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<scene::Scene>()?;
    module.add_function(wrap_pyfunction!(scene::tour_tsplib, module)?)
}
