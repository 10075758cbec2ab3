//! Changing a world. Each change tells what it fell on, so that it can be made again after a trap.

use gridhop_formats::PlaceForm;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::rows::Place;
use crate::scene::Scene;

#[wasm_bindgen]
impl Scene {
    /// As JSON: the cell, and the cost that it had, which is null for a wall.
    pub fn set_cell(&self, at: &str, cost: f64, host: &JsHost) -> Outcome<String> {
        let cell = self.0.get().cell(&parse::<Place>(at)?.given_as("at"), host.lend())?;
        let old = self.0.to_change()?.set_cell(cell, cost)?;
        let layer = self.0.get().layer_name(cell.layer());
        Ok(json!([{"x": cell.x(), "y": cell.y(), "layer": layer}, old]).to_string())
    }

    /// The numbers of the teleports that a word or a place means.
    pub fn teleports_called(&self, which: &str, host: &JsHost) -> Outcome<Vec<usize>> {
        let word = match parse::<Place>(which)?.into() {
            PlaceForm::Typed(word) => word,
            PlaceForm::At([x, y], layer) if layer.is_empty() => format!("{x},{y}"),
            PlaceForm::At([x, y], layer) => format!("{x},{y}@{layer}"),
        };
        Ok(self.0.get().teleports_called(&word, host.lend())?)
    }

    /// The number is a float, so that one past 2³² does not wrap round to a teleport that exists.
    pub fn switch_teleport(&self, number: f64, on: bool) -> Outcome<()> {
        Ok(self.0.to_change()?.switch_teleport(number as usize, on)?)
    }

    pub fn set_prepares_by_itself(&self, allowed: bool) -> Outcome<()> {
        self.0.to_change()?.set_prepares_by_itself(allowed);
        Ok(())
    }
}
