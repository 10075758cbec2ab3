//! Settings from a front that has keywords in place of flags.

use super::declarations::Settings;
use super::group::Group;
use super::value::Form;
use crate::error::Result;
use crate::read::entries_of_json;

impl Settings {
    /// Each keyword, and what it takes.
    pub const KEYWORDS: &[(&str, Form)] = Self::FIELDS;

    /// From an object whose keys are among [`Self::KEYWORDS`]. A null leaves its setting unset.
    pub fn from_json(json: &str) -> Result<Self> {
        let mut settings = Self::default();
        for entry in entries_of_json(json)? {
            if settings.add_beneath(&entry, None)?.is_none() {
                return Err(entry.unknown(Self::KEYWORDS.iter().map(|(keyword, _)| *keyword)));
            }
        }
        Ok(settings)
    }
}
