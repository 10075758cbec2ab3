//! Errors and warnings as JSON. Settings stay apart from the text, as the package and the page spell them differently.

use gridhop_formats::{Error, ErrorKind, Message, Piece};
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::JsValue;

/// It is thrown as a string, which tells it from a trap.
pub struct Failure(Error);

pub type Outcome<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let kind = match error.kind() {
            ErrorKind::Invalid => "invalid",
            ErrorKind::Limit => "limit",
            ErrorKind::Unknown => "unknown",
            ErrorKind::Misplaced => "misplaced",
            ErrorKind::Io => "io",
            ErrorKind::Stopped => "stopped",
        };
        message_json(kind, error.message()).to_string().into()
    }
}

pub fn message_json(kind: &str, message: &Message) -> serde_json::Value {
    let part = |piece| match piece {
        Piece::Text(text) => json!(text),
        Piece::Setting(mention) => {
            json!({"setting": mention.setting, "values": mention.values, "isSuggestion": mention.is_suggestion()})
        }
    };
    json!({"kind": kind, "parts": message.pieces().map(part).collect::<Vec<_>>()})
}

pub fn parse<T: DeserializeOwned>(request: &str) -> Result<T, Error> {
    serde_json::from_str(request).map_err(|error| Error::invalid(error.to_string()))
}
