//! Files by themselves, before they are part of a world.

use gridhop_formats::{
    FileName, ListKind, ListRequest, Result, Settings, entries_of_world_file, keys_of_maps,
};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::results::json_of;
use crate::failure::{Outcome, parse};
use crate::host::JsHost;

fn list_request(json: &str) -> Result<ListRequest> {
    #[derive(Deserialize)]
    struct Request {
        file: FileName,
        kind: ListKind,
        settings: Value,
        holds_links: bool,
    }
    let Request { file, kind, settings, holds_links } = parse(json)?;
    Ok(ListRequest { file, kind, settings: Settings::from_json(&settings.to_string())?, holds_links })
}

#[wasm_bindgen]
pub fn preview_rows(request: &str, host: &JsHost) -> Outcome<String> {
    Ok(json_of(&list_request(request)?.preview(host)?))
}

#[wasm_bindgen]
pub fn list_rows(request: &str, most_rows: usize, host: &JsHost) -> Outcome<String> {
    Ok(json_of(&list_request(request)?.list(most_rows, host.lend())?))
}

#[wasm_bindgen]
pub fn cell_keys(settings: &str, host: &JsHost) -> Outcome<String> {
    Ok(json_of(&keys_of_maps(&Settings::from_json(settings)?, host.lend())?))
}

#[wasm_bindgen]
pub fn world_entries(file: &str, host: &JsHost) -> Outcome<String> {
    Ok(entries_of_world_file(&file.into(), host)?.to_string())
}
