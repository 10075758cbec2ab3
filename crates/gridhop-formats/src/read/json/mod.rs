//! JSON, JSON Lines and GeoJSON, as a stream, so that memory does not grow with the file.
//!
//! The parser appends values to a tape. A walk follows it, and waits at each object until that is whole:
//! only then is it known whether the object is a row, a feature, or just the way to some.

mod geojson;
mod keys;
mod notes;
mod parse;
mod preview;
mod shapes;
mod tape;
mod trail;
mod walk;

pub(super) use parse::{looks_like_json, parse_whole, read_json};
pub(super) use preview::preview_json;
