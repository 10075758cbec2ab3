//! What the page shows, as JSON. `web/src/planner/project/answer.ts` describes a result, and stores it.

use std::collections::BTreeMap;

use gridhop_formats::write::{
    LayerView, PlanView, bare_layer_views, layer_views, plan_view, reach_view, write_costs,
};
use gridhop_formats::{Error, Report, Result, Source, calls};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::answer::Answer;
use crate::failure::Outcome;
use crate::host::JsHost;
use crate::reach::Reach;
use crate::scene::Scene;

pub(super) fn json_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the data is plain")
}

#[derive(Serialize)]
struct View {
    #[serde(flatten)]
    plan: PlanView,
    layers: Vec<LayerView>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shown {
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    csv: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    is_optimal: bool,
    certainty: Option<f64>,
}

/// A sketch lacks the totals, which take a search of their own.
pub(super) fn result_of(
    report: &Report,
    scene: Option<&gridhop_formats::Scene>,
    is_sketch: bool,
) -> Result<String> {
    let plan = match report {
        Ok(plan) => plan,
        Err(reason) => return Ok(json!({ "reason": reason }).to_string()),
    };
    let render = |form| calls::render(report, scene, form);
    Ok(json_of(&Shown {
        view: scene
            .map(|scene| View { plan: plan_view(plan, scene, !is_sketch), layers: bare_layer_views(scene) }),
        csv: scene.map(|_| render("csv")).transpose()?,
        text: scene.is_none().then(|| render("directions")).transpose()?,
        is_optimal: plan.optimal,
        certainty: plan.certainty(),
    }))
}

#[wasm_bindgen]
impl Answer {
    pub fn result(&self, is_sketch: bool) -> Outcome<String> {
        Ok(self.with_scene(|scene| result_of(&self.report, scene, is_sketch))?)
    }
}

#[wasm_bindgen]
impl Reach {
    /// A sketch lacks the table, which may be far larger than the picture.
    pub fn result(&self, is_sketch: bool) -> Outcome<String> {
        let scene = &*self.scene.get();
        Ok(json_of(&Shown {
            view: Some(View { plan: reach_view(&self.reach, scene), layers: bare_layer_views(scene) }),
            csv: (!is_sketch).then(|| calls::render_reach(&self.reach, scene, "csv")).transpose()?,
            text: None,
            is_optimal: true,
            certainty: None,
        }))
    }
}

#[wasm_bindgen]
impl Scene {
    /// The layers, and by file those of the first `most_rows` rows that are teleports of this world.
    pub fn ground(&self, most_rows: u32) -> String {
        let (scene, mut live) = (self.0.get(), BTreeMap::<_, Vec<_>>::new());
        for (file, row) in scene.teleport_rows().filter(|&(_, row)| row < most_rows) {
            live.entry(file).or_default().push(row);
        }
        json!({"layers": layer_views(&scene), "live": Vec::from_iter(live)}).to_string()
    }

    pub fn result_of_queries(&self, file: &str, host: &JsHost) -> Outcome<String> {
        let scene = self.0.get();
        let queries = scene.read_queries(&Source::File(file.into()), host.lend())?;
        let (costs, mut csv) = (scene.costs(&queries, host.batch_options())?, Vec::new());
        write_costs(&mut csv, &queries.rows, &costs, &scene).map_err(Error::from)?;
        Ok(json!({"csv": String::from_utf8_lossy(&csv)}).to_string())
    }
}
