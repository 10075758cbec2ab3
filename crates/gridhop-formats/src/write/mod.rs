//! One writer for each form of output. Users' text stays text in all of them.

mod decimal;
mod itinerary;
mod json;
mod layers;
mod matrix;
mod page;
mod picture;
mod range;
mod raster;
mod reach;
mod shading;
mod subject;
mod tables;
mod terrain;
mod walls;
mod words;

pub use itinerary::{write_city_order, write_itinerary};
pub use json::write_json;
pub use matrix::MatrixWriter;
pub use page::{LayerView, PlanView, bare_layer_views, layer_views, page, plan_view, reach_page, reach_view};
pub use picture::{picture, reach_picture};
pub use reach::{write_reach, write_reach_json};
pub use tables::{write_costs, write_legs};

pub use crate::figures::{amount, cost_in_words, gap_percent};
