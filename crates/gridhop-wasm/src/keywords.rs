use std::collections::BTreeMap;

use gridhop_formats::{Form, Settings, TourSettings};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// As JSON: the keywords of a world and of a tour, each with the form that it takes.
#[wasm_bindgen]
pub fn keywords() -> String {
    let forms = |keywords: &[(&'static str, Form)]| -> BTreeMap<_, _> {
        keywords.iter().map(|&(keyword, form)| (keyword, form.name())).collect()
    };
    json!({"world": forms(Settings::KEYWORDS), "tour": forms(TourSettings::KEYWORDS)}).to_string()
}
