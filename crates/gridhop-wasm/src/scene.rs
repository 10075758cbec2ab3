//! A world and the questions about it.

use gridhop_formats::{Error, GivenPlace, PlaceForm, Report, calls};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::answer::Answer;
use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::requests::{NearestRequest, RouteRequest, TourRequest, WorldRequest};
use crate::rows::{Table, forms};
use crate::shared::Shared;

#[wasm_bindgen]
pub struct Scene(pub(crate) Shared);

#[wasm_bindgen]
pub struct Matrix {
    shape: [usize; 2],
    costs: Vec<f64>,
}

#[wasm_bindgen]
impl Matrix {
    pub fn rows(&self) -> usize {
        self.shape[0]
    }

    /// One at a time, as there may be no room for a second copy of all.
    pub fn row(&self, row: usize) -> Vec<f64> {
        self.costs[row * self.shape[1]..][..self.shape[1]].to_vec()
    }
}

impl Scene {
    pub(crate) fn answer(&self, report: Report) -> Answer {
        Answer { report, scene: Some(self.0.clone()) }
    }
}

#[wasm_bindgen]
impl Scene {
    pub fn load(request: &str, walls: &[u8], costs: &[f64], host: &JsHost) -> Outcome<Scene> {
        let (settings, supplied) = parse::<WorldRequest>(request)?.into_parts(walls, costs)?;
        Ok(Self(Shared::new(gridhop_formats::Scene::load(settings, supplied, host.lend())?)))
    }

    pub fn prepare(&self, host: &JsHost) -> Outcome<()> {
        Ok(self.0.get().planner().prepare_with(host.batch_options()).map_err(Error::from)?)
    }

    pub fn prepare_for_changes(&self, host: &JsHost) -> Outcome<()> {
        Ok(self.0.get().planner().prepare_for_changes_with(host.batch_options()).map_err(Error::from)?)
    }

    /// As JSON: the coordinates, the layer and the name.
    pub fn place(&self, typed: String, host: &JsHost) -> Outcome<String> {
        let place =
            self.0.get().place(&GivenPlace { form: PlaceForm::Typed(typed), role: None }, host.lend())?;
        let (point, layer) = (place.point, self.0.get().layer_name(place.point.layer()));
        Ok(json!({"x": point.x(), "y": point.y(), "layer": layer, "name": place.name}).to_string())
    }

    pub fn route(&self, request: &str, host: &JsHost) -> Outcome<Answer> {
        let (scene, question) = (self.0.get(), parse::<RouteRequest>(request)?.into());
        Ok(self.answer(scene.solve_route(calls::read_route(&scene, question, host.lend())?)?))
    }

    pub fn nearest(&self, request: &str, host: &JsHost) -> Outcome<Answer> {
        let (scene, NearestRequest { start, goals, filter, blocked }) = (self.0.get(), parse(request)?);
        let (start, goals) =
            calls::read_nearest(&scene, start.into(), goals.map(Into::into), &filter.into(), host.lend())?;
        Ok(self.answer(scene.nearest(start, &goals, &scene.blocked_cells(forms(blocked), host.lend())?)?))
    }

    pub fn queries(&self, pairs: &str, host: &JsHost) -> Outcome<Vec<f64>> {
        let pairs = parse::<Option<Table>>(pairs)?.map(Into::into);
        Ok(calls::queries(&self.0.get(), pairs, host.batch_options(), host.lend())?)
    }

    pub fn matrix(&self, sides: &str, host: &JsHost) -> Outcome<Matrix> {
        let sides = parse::<[Option<Table>; 2]>(sides)?.map(|side| side.map(Into::into));
        let (shape, costs) = calls::matrix(&self.0.get(), sides, host.batch_options(), host.lend())?;
        Ok(Matrix { shape, costs })
    }

    pub fn tour(&self, request: &str, costs: Vec<f64>, host: &JsHost) -> Outcome<Answer> {
        let (question, search) = parse::<TourRequest>(request)?.into_parts(costs)?;
        Ok(self.answer(calls::tour(
            &self.0.get(),
            question,
            search,
            |progress| host.report(progress),
            host.lend(),
        )?))
    }
}

#[wasm_bindgen]
pub fn tour_tsplib(file: &str, search: &str, host: &JsHost) -> Outcome<Answer> {
    let report =
        calls::tour_tsplib(&file.into(), parse(search)?, |progress| host.report(progress), host.lend())?;
    Ok(Answer { report, scene: None })
}
