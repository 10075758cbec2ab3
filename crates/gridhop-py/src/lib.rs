//! `gridhop._native`: conversions only. The Python half gives it a friendly face.

mod answer;
mod exceptions;
mod field;
mod keywords;
mod reach;
mod rows;
mod scene;
mod shared;
mod watch;

use pyo3::prelude::*;

use crate::exceptions::{InputError, InputWarning, Stopped};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("InputError", module.py().get_type::<InputError>())?;
    module.add("InputWarning", module.py().get_type::<InputWarning>())?;
    module.add("Stopped", module.py().get_type::<Stopped>())?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<field::Field>()?;
    module.add_class::<reach::Reach>()?;
    module.add_class::<scene::Scene>()?;
    module.add_function(wrap_pyfunction!(keywords::keywords, module)?)?;
    module.add_function(wrap_pyfunction!(keywords::tour_keywords, module)?)?;
    module.add_function(wrap_pyfunction!(scene::tour_tsplib, module)?)
}
