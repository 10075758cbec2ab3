use std::collections::BTreeMap;

use gridhop_formats::{Form, Settings};
use pyo3::prelude::*;

/// The keywords of a world, and the form in which `Scene.load` takes each.
#[pyfunction]
pub fn keywords() -> BTreeMap<&'static str, &'static str> {
    let name = |form: Form| match form {
        Form::Flag => "flag",
        Form::Number => "number",
        Form::Text => "text",
        Form::Texts => "texts",
        Form::File => "file",
        Form::Files => "files",
    };
    Settings::KEYWORDS.iter().map(|&(keyword, form)| (keyword, name(form))).collect()
}
