//! Tours that hand over each draft whole, so that ending the worker loses nothing.

use std::time::Duration;

use gridhop_formats::calls::{self, Search};
use gridhop_formats::read::read_tsplib;
use gridhop_formats::{Plan, Result, plan_of_tsplib, tour_of_tsplib};
use wasm_bindgen::prelude::*;

use super::results::result_of;
use crate::answer::Answer;
use crate::failure::{Outcome, parse};
use crate::host::JsHost;
use crate::requests::TourRequest;
use crate::scene::Scene;

#[wasm_bindgen]
extern "C" {
    /// It must not throw.
    #[wasm_bindgen(typescript_type = "{ receive(result: string): void }")]
    pub type Drafts;

    #[wasm_bindgen(method)]
    fn receive(this: &Drafts, result: &str);
}

impl Drafts {
    /// Whatever is wrong with a draft is wrong with the answer too, which then says so.
    fn send(&self, plan: Result<Plan>, scene: Option<&gridhop_formats::Scene>) {
        if let Ok(result) = plan.and_then(|plan| result_of(&Ok(plan), scene, true)) {
            self.receive(&result);
        }
    }
}

#[wasm_bindgen]
impl Scene {
    pub fn draft_tour(&self, request: &str, host: &JsHost, drafts: &Drafts) -> Outcome<Answer> {
        let (scene, (question, search)) =
            (&*self.0.get(), parse::<TourRequest>(request)?.into_parts(Vec::new())?);
        let problem = calls::read_tour(scene, question, host.lend())?;
        let options = (search.options(Duration::ZERO)?.on_progress(|progress| host.report(progress)))
            .on_draft(|draft| drafts.send(scene.plan_of_draft(draft, &problem), Some(scene)));
        Ok(self.answer(scene.tour(&problem, options, host)?))
    }
}

#[wasm_bindgen]
pub fn draft_tsplib(file: &str, search: &str, host: &JsHost, drafts: &Drafts) -> Outcome<Answer> {
    let problem = read_tsplib(&file.into(), host)?;
    let options = (parse::<Search>(search)?.options(Duration::ZERO)?)
        .on_draft(|draft| drafts.send(Ok(plan_of_tsplib(&draft, &problem)), None));
    let report = tour_of_tsplib(&problem, options, host)?;
    Ok(Answer { report, scene: None })
}
