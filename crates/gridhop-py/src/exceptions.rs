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

pub fn input_error(error: impl std::fmt::Display) -> PyErr {
    InputError::new_err(error.to_string())
}
