use gridhop_formats::{FieldMap, calls};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::requests::FieldRequest;
use crate::rows::forms;
use crate::scene::Scene;

/// Each of its arrays is of the map with some index, row by row.
#[wasm_bindgen]
pub struct Field {
    field: gridhop_formats::Field,
    layout: String,
}

#[wasm_bindgen]
impl Scene {
    pub fn field(&self, request: &str, host: &JsHost) -> Outcome<Field> {
        let (scene, FieldRequest { goals, filter, blocked }) = (self.0.get(), parse(request)?);
        let goals = calls::read_field(&scene, goals.map(Into::into), &filter.into(), host.lend())?;
        let field = scene.field(&goals, &scene.blocked_cells(forms(blocked), host.lend())?)?;
        let frame = |&FieldMap { corner, width, height }| json!({"layer": corner.layer(), "origin": [corner.x(), corner.y()], "width": width, "height": height});
        let layout = json!({
            "maps": Vec::from_iter(field.maps.iter().map(frame)),
            "layerNames": scene.layer_names(),
            "home": goals.first().map(|goal| goal.point.layer()),
        });
        Ok(Field { field, layout: layout.to_string() })
    }
}

#[wasm_bindgen]
impl Field {
    /// As JSON: where the maps lie, the layers' names, and the layer of the first goal.
    pub fn layout(&self) -> String {
        self.layout.clone()
    }

    pub fn costs(&self, map: usize) -> Outcome<Vec<f64>> {
        Ok(self.field.costs(self.field.maps[map])?)
    }

    /// x and y in turn.
    pub fn next_cells(&self, map: usize) -> Outcome<Vec<f64>> {
        Ok(self.field.next_cells(self.field.maps[map], |number| number as f64)?)
    }

    pub fn next_layers(&self, map: usize) -> Outcome<Vec<u32>> {
        Ok(self.field.next_layers(self.field.maps[map])?)
    }

    pub fn teleports(&self, map: usize) -> Outcome<Vec<i32>> {
        Ok(self.field.teleports(self.field.maps[map])?)
    }
}
