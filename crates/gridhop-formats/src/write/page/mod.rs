//! A plan or a range as one self-contained page. It goes in as JSON, and the page's script shows it as text.

mod layer_view;
mod plan_view;
mod point;
mod range_view;
mod script;

use serde::Serialize;

pub use layer_view::{LayerView, bare_layer_views, layer_views};
pub use plan_view::{PlanView, plan_view, reach_view};

use super::layers::layers_of;
use super::range::Range;
use super::subject::Subject;
use crate::scene::{Plan, Reach, Scene};

/// Other programs read it out of old pages, so it is only ever added to. `shared/view.js` describes it.
#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    plan: PlanView,
    layers: Vec<LayerView>,
}

pub fn page(plan: &Plan, scene: &Scene) -> String {
    page_of(plan.into(), scene)
}

pub fn reach_page(reach: &Reach, scene: &Scene) -> String {
    page_of((&Range::new(reach, scene)).into(), scene)
}

fn page_of(subject: Subject, scene: &Scene) -> String {
    let numbers = layers_of(subject);
    let places = numbers.iter().copied().zip(0..).collect();
    let data = Data {
        plan: PlanView::new(subject, scene, &places, true),
        layers: LayerView::of_layers(scene, subject.plan.world(scene), &numbers, Some(subject)),
    };
    // With no `<` in it, the data cannot end its script element or begin a comment.
    let data = serde_json::to_string(&data).expect("the data is plain").replace('<', "\\u003c");
    let style = concat!(include_str!("shared/shared.css"), include_str!("page.css"));
    format!(include_str!("page.html"), style = style, data = data, script = script::script())
}
