use gridhop_formats::{Report, Scene, calls};
use wasm_bindgen::prelude::*;

use crate::failure::Outcome;
use crate::shared::{Shared, layer_names};

/// A report, with the scene that it speaks of. A tour of TSPLIB cities has none.
#[wasm_bindgen]
pub struct Answer {
    pub(crate) report: Report,
    pub(crate) scene: Option<Shared>,
}

impl Answer {
    pub(crate) fn with_scene<T>(&self, job: impl FnOnce(Option<&Scene>) -> T) -> T {
        job(self.scene.as_ref().map(Shared::get).as_deref())
    }
}

#[wasm_bindgen]
impl Answer {
    /// The program's JSON.
    pub fn json(&self) -> Outcome<String> {
        Ok(self.with_scene(|scene| calls::json(&self.report, scene))?)
    }

    /// As "directions", "csv", "svg" or "html".
    pub fn render(&self, form: &str) -> Outcome<String> {
        Ok(self.with_scene(|scene| calls::render(&self.report, scene, form))?)
    }

    /// x, y and the layer's number in turn.
    pub fn cells(&self) -> Outcome<Vec<f64>> {
        Ok(self.with_scene(|scene| calls::cells(&self.report, scene, |number| number as f64))?)
    }

    pub fn layer_names(&self) -> String {
        self.with_scene(|scene| scene.map_or_else(|| "[]".into(), layer_names))
    }
}
