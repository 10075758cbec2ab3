use gridhop_formats::calls;
use wasm_bindgen::prelude::*;

use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::requests::ReachRequest;
use crate::scene::Scene;
use crate::shared::{Shared, layer_names};

/// Cells or targets, in columns, with the scene that they lie in.
#[wasm_bindgen]
pub struct Reach {
    pub(crate) reach: gridhop_formats::Reach,
    pub(crate) scene: Shared,
}

#[wasm_bindgen]
impl Scene {
    pub fn reach(&self, request: &str, host: &JsHost) -> Outcome<Reach> {
        let (scene, question) = (self.0.get(), parse::<ReachRequest>(request)?.into_question()?);
        let reach = scene.reach(calls::read_reach(&scene, question, host.lend())?)?;
        Ok(Reach { reach, scene: self.0.clone() })
    }
}

#[wasm_bindgen]
impl Reach {
    /// x and y in turn.
    pub fn points(&self) -> Outcome<Vec<f64>> {
        Ok(self.reach.points()?)
    }

    pub fn layers(&self) -> Outcome<Vec<u32>> {
        Ok(self.reach.layers()?)
    }

    pub fn layer_names(&self) -> String {
        layer_names(&self.scene.get())
    }

    pub fn costs(&self) -> Outcome<Vec<f64>> {
        Ok(self.reach.costs()?)
    }

    pub fn rows(&self) -> Option<Vec<usize>> {
        self.reach.rows()
    }

    /// As "json", "csv", "svg" or "html".
    pub fn render(&self, form: &str) -> Outcome<String> {
        Ok(calls::render_reach(&self.reach, &self.scene.get(), form)?)
    }
}
