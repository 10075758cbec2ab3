//! The WebAssembly half of `web/src/engine`: conversions only. Requests and messages cross as JSON.

mod answer;
mod failure;
mod host;
mod keywords;
mod panics;
mod planner;
mod requests;
mod rows;
mod scene;
