//! A key and its value, before anything is known of what the key means.

use std::collections::BTreeMap;

use toml::Value;

use super::number::parse_number;
use crate::error::{Error, Result};
use crate::names::{quoted, suggestion};

pub(crate) struct Entry {
    /// In lower case, and with `-` for `_`.
    pub key: String,
    value: Value,
}

/// The members of a JSON object, less those that are null.
pub(crate) fn entries_of_json(json: &str) -> Result<Vec<Entry>> {
    let members: BTreeMap<String, Option<Value>> =
        serde_json::from_str(json).map_err(|error| Error::invalid(error.to_string()))?;
    Ok(members.into_iter().filter_map(|(key, value)| Some(Entry::new(&key, value?))).collect())
}

impl Entry {
    pub(super) fn new(key: &str, value: Value) -> Self {
        Self { key: key.to_lowercase().replace('_', "-"), value }
    }

    /// The error for a key that is none of `keys`.
    pub fn unknown<'a>(&self, keys: impl Iterator<Item = &'a str> + Clone) -> Error {
        let hint = Some(suggestion(&self.key, keys.clone())).filter(|hint| !hint.is_empty());
        let hint = hint.unwrap_or_else(|| format!("; the keys are {}", keys.collect::<Vec<_>>().join(", ")));
        Error::unknown(format!("unknown key {}{hint}", quoted(&self.key)))
    }

    /// The error for a value that is not `what` the key needs.
    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.value {
            Value::String(text) => quoted(text),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Datetime(time) => time.to_string(),
            Value::Boolean(flag) => flag.to_string(),
            other => format!("this {}", other.type_str()),
        };
        Error::invalid(format!("{} must be {what}, not {found}", self.key))
    }

    pub fn number(&self) -> Result<f64> {
        match &self.value {
            Value::Integer(number) => Ok(*number as f64),
            Value::Float(number) => Ok(*number),
            Value::String(text) => parse_number(text).map_err(|_| self.expected("a number")),
            _ => Err(self.expected("a number")),
        }
    }

    /// A value of any simple type, as a flag would have it.
    pub fn as_typed(&self) -> Option<String> {
        match &self.value {
            Value::String(text) => Some(text.clone()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Float(number) => Some(number.to_string()),
            Value::Datetime(time) => Some(time.to_string()),
            _ => None,
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Datetime(time) => time.to_string().into(),
            value => serde_json::json!(value),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn texts(&self) -> Result<Vec<String>> {
        let values = self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice);
        let texts: Option<_> = values.iter().map(|value| value.as_str().map(str::to_owned)).collect();
        texts.ok_or_else(|| self.expected("text in quotes, or an array of such"))
    }

    pub fn text(&self) -> Result<String> {
        self.texts()
            .ok()
            .filter(|texts| texts.len() == 1)
            .and_then(|mut texts| texts.pop())
            .ok_or_else(|| self.expected("one text in quotes"))
    }
}
