use std::rc::Rc;

use gridhop_formats::{Report, Scene, calls};
use wasm_bindgen::prelude::*;

use crate::failure::Outcome;

/// A report, with the scene that it speaks of. A tour of TSPLIB cities has none.
#[wasm_bindgen]
pub struct Answer {
    pub(crate) report: Report,
    pub(crate) scene: Option<Rc<Scene>>,
}

#[wasm_bindgen]
impl Answer {
    /// The program's JSON.
    pub fn json(&self) -> Outcome<String> {
        Ok(calls::json(&self.report, self.scene.as_deref())?)
    }

    /// As "directions", "csv", "svg" or "html".
    pub fn render(&self, form: &str) -> Outcome<String> {
        Ok(calls::render(&self.report, self.scene.as_deref(), form)?)
    }
}
