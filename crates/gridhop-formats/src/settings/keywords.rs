//! Settings from a front that has keywords in place of flags.

use super::declarations::{ReachSettings, Settings, TourSettings};
use super::group::Group;
use super::value::Form;
use crate::error::Result;
use crate::read::entries_of_json;

impl Settings {
    /// Each keyword, and what it takes.
    pub const KEYWORDS: &[(&str, Form)] = Self::FIELDS;

    /// From an object whose keys are among [`Self::KEYWORDS`]. A null leaves its setting unset.
    pub fn from_json(json: &str) -> Result<Self> {
        group_of_json(json)
    }
}

impl TourSettings {
    pub const KEYWORDS: &[(&str, Form)] = Self::FIELDS;

    pub fn from_json(json: &str) -> Result<Self> {
        group_of_json(json)
    }

    /// Together with those of a world file.
    pub(crate) fn over(mut self, of_file: &Self) -> Self {
        self.lay_over(of_file.clone());
        self
    }
}

impl ReachSettings {
    /// Text as the flag takes it.
    pub fn parse_within(typed: &str) -> Result<f64> {
        let settings = Self::from_json(&serde_json::json!({"within": typed}).to_string())?;
        Ok(settings.within.expect("it was given").into())
    }

    pub fn from_json(json: &str) -> Result<Self> {
        group_of_json(json)
    }
}

fn group_of_json<G: Group + Default>(json: &str) -> Result<G> {
    let mut group = G::default();
    for entry in entries_of_json(json)? {
        if group.add_beneath(&entry, None)?.is_none() {
            return Err(entry.unknown(G::FIELDS.iter().map(|(keyword, _)| *keyword)));
        }
    }
    Ok(group)
}
