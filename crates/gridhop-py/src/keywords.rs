use std::collections::BTreeMap;

use gridhop_formats::{Form, Settings, TourSettings};
use pyo3::prelude::*;

type Forms = BTreeMap<&'static str, &'static str>;

/// The keywords of a world, and the form in which `Scene.load` takes each.
#[pyfunction]
pub fn keywords() -> Forms {
    forms(Settings::KEYWORDS)
}

/// Likewise, the rules that `Scene.tour` takes.
#[pyfunction]
pub fn tour_keywords() -> Forms {
    forms(TourSettings::KEYWORDS)
}

fn forms(keywords: &[(&'static str, Form)]) -> Forms {
    keywords.iter().map(|&(keyword, form)| (keyword, form.name())).collect()
}
