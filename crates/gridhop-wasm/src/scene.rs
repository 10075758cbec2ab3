//! A world and the questions about it.

use std::rc::Rc;

use gridhop_formats::{GivenPlace, PlaceForm, Report, calls};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::answer::Answer;
use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::requests::{NearestRequest, RouteRequest, TourRequest, WorldRequest};
use crate::rows::Table;

#[wasm_bindgen]
pub struct Scene(pub(crate) Rc<gridhop_formats::Scene>);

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
    pub fn load(request: &str, walls: &[u8], host: &JsHost) -> Outcome<Scene> {
        let (settings, supplied) = parse::<WorldRequest>(request)?.into_parts(walls)?;
        Ok(Self(gridhop_formats::Scene::load(settings, supplied, host.lend())?.into()))
    }

    pub fn prepare(&self) {
        self.0.planner().prepare();
    }

    /// As JSON: the coordinates, the layer and the name.
    pub fn place(&self, typed: String, host: &JsHost) -> Outcome<String> {
        let place = self.0.place(&GivenPlace { form: PlaceForm::Typed(typed), role: None }, host.lend())?;
        let (point, layer) = (place.point, self.0.layer_name(place.point.layer()));
        Ok(json!({"x": point.x(), "y": point.y(), "layer": layer, "name": place.name}).to_string())
    }

    pub fn route(&self, request: &str, host: &JsHost) -> Outcome<Answer> {
        let RouteRequest { start, to, via } = parse(request)?;
        let question = gridhop_formats::RouteQuestion {
            ends: [start.given_as("start"), to.given_as("to")],
            via: via.into_iter().map(Into::into).collect(),
            closest: false,
            blocked: Vec::new(),
        };
        Ok(self.answer(self.0.solve_route(calls::read_route(&self.0, question, host.lend())?)?))
    }

    pub fn nearest(&self, request: &str, host: &JsHost) -> Outcome<Answer> {
        let NearestRequest { start, goals, filter } = parse(request)?;
        let (start, goals) =
            calls::read_nearest(&self.0, start.into(), goals.map(Into::into), &filter.into(), host.lend())?;
        Ok(self.answer(self.0.nearest(start, &goals, &[])?))
    }

    pub fn queries(&self, pairs: &str, host: &JsHost) -> Outcome<Vec<f64>> {
        let pairs = parse::<Option<Table>>(pairs)?.map(Into::into);
        Ok(calls::queries(&self.0, pairs, host.batch_options(), host.lend())?)
    }

    pub fn matrix(&self, sides: &str, host: &JsHost) -> Outcome<Matrix> {
        let sides = parse::<[Option<Table>; 2]>(sides)?.map(|side| side.map(Into::into));
        let (shape, costs) = calls::matrix(&self.0, sides, host.batch_options(), host.lend())?;
        Ok(Matrix { shape, costs })
    }

    pub fn tour(&self, request: &str, costs: Vec<f64>, host: &JsHost) -> Outcome<Answer> {
        let (question, search) = parse::<TourRequest>(request)?.into_parts(costs)?;
        Ok(self.answer(calls::tour(
            &self.0,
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
