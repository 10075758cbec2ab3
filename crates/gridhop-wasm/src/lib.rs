//! The WebAssembly half of `web/src/engine`: conversions only. Requests and messages cross as JSON.

mod answer;
mod changes;
mod failure;
mod field;
mod host;
mod keywords;
mod panics;
mod planner;
mod reach;
mod requests;
mod rows;
mod scene;
mod shared;
