//! World files, which are TOML.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use toml::{Spanned, Value};

use super::entry::Entry;
use super::text::Text;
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
    let mut text = String::new();
    Text::open(file, opener)?.read_to_string(&mut text).map_err(|error| Error::from(error).in_file(file))?;
    let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64;
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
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
        let (entry, line) = (Entry::new(key.get_ref(), value), line_at(key.span().start));
        if !seen.insert(entry.key.clone()) {
            return Err(Error::invalid(format!("{} is set twice", entry.key)).at_line(file, line));
        }
        take(entry, line).map_err(|error| error.at_line(file, line))?;
    }
    Ok(())
}
