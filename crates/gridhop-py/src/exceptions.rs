use gridhop_formats::{Error, ErrorKind, Mention, Message};
use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(
    gridhop,
    InputError,
    PyValueError,
    "Bad input. The message is the program's, with keywords in place of its flags."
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

pub fn raised_for(error: Error) -> PyErr {
    let words = with_keywords(error.message());
    if error.kind() == ErrorKind::Stopped { Stopped::new_err(words) } else { InputError::new_err(words) }
}

pub fn with_keywords(message: &Message) -> String {
    message.spelled(&as_keyword)
}

fn as_keyword(mention: &Mention) -> String {
    let keyword = mention.setting.replace('-', "_");
    let is_by_layer = matches!(mention.setting, "map" | "map-origin");
    match &mention.values[..] {
        [] => keyword,
        [value] => match value.split_once('=').filter(|_| is_by_layer) {
            Some(("", own)) => format!("{keyword}={own:?}"),
            Some((layer, own)) => format!("{keyword}={{{layer:?}: {own:?}}}"),
            None => format!("{keyword}={value:?}"),
        },
        values => format!("{keyword}={values:?}"),
    }
}
