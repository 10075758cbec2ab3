//! A plan as one self-contained page. The plan goes in as JSON, and the page's script shows it as text.

mod layer_view;
mod plan_view;
mod script;

use serde::Serialize;

pub use layer_view::{LayerView, bare_layer_views, layer_views};
pub use plan_view::{PlanView, plan_view};

use super::layers::layers_of;
use crate::scene::{Plan, Scene};

/// Other programs read it out of old pages, so it is only ever added to. `shared/view.js` describes it.
#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    plan: PlanView,
    layers: Vec<LayerView>,
}

pub fn page(plan: &Plan, scene: &Scene) -> String {
    let numbers = layers_of(plan);
    let places = numbers.iter().copied().zip(0..).collect();
    let data = Data {
        plan: PlanView::new(plan, scene, &places, true),
        layers: LayerView::of_layers(scene, plan.world(scene), &numbers),
    };
    // With no `<` in it, the data cannot end its script element or begin a comment.
    let data = serde_json::to_string(&data).expect("the data is plain").replace('<', "\\u003c");
    let style = concat!(include_str!("shared/shared.css"), include_str!("page.css"));
    format!(include_str!("page.html"), style = style, data = data, script = script::script())
}
