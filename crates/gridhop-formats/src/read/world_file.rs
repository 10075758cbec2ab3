//! World files, which are TOML.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Spanned, Value};

use super::entry::Entry;
use super::text::{RECORD_LIMIT, Text, line_at};
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::names::quoted;

/// Calls `take(entry, line)` for each entry, and adds the file and the line to its errors.
pub(crate) fn read_world_file(
    file: &FileName,
    opener: &dyn Opener,
    mut take: impl FnMut(Entry, u64) -> Result<()>,
) -> Result<()> {
    let text = Text::open(file, opener)?;
    let (meter, mut toml) = (text.meter(), String::new());
    text.for_each_line(|_, line| {
        toml.extend([line, "\n"]);
        let is_within_limit = toml.len() <= RECORD_LIMIT;
        is_within_limit
            .then_some(())
            .ok_or_else(|| Error::limit("the file is longer than the limit of 8 MiB"))
    })?;
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&toml).map_err(|error| {
        let line = line_at(&toml, error.span().map_or(0, |span| span.start));
        let typed = toml.lines().nth(line as usize - 1).unwrap_or_default();
        let has_escape = typed.split('"').skip(1).step_by(2).any(|in_quotes| in_quotes.contains('\\'));
        let cause = if has_escape {
            "between double quotes a backslash begins an escape; put the path in single quotes"
        } else {
            error.message()
        };
        Error::invalid(format!("{} is not valid TOML: {cause}", quoted(typed))).at_line(file, line)
    })?;
    let mut seen = BTreeSet::new();
    for (key, value) in table {
        let (entry, line) = (Entry::new(key.get_ref(), value), line_at(&toml, key.span().start));
        let outcome = match entry.texts().unwrap_or_default().iter().find(|text| meter.is_garbled(text)) {
            Some(text) => Err(Error::invalid(format!("{} is not UTF-8, as TOML must be", quoted(text)))),
            None if !seen.insert(entry.key.clone()) => {
                Err(Error::invalid(format!("{} is set twice", entry.key)))
            }
            None => take(entry, line),
        };
        outcome.map_err(|error| error.at_line(file, line))?;
    }
    Ok(())
}
