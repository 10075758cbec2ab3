use super::text::Text;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::names::quoted;

/// The names in a file that has one on each line. A spreadsheet's quotes around a name do not count.
pub(crate) fn read_names(file: &FileName, opener: &dyn Opener) -> Result<Vec<String>> {
    let mut names = Vec::new();
    Text::open(file, opener)?.for_each_line(|_, line| {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::invalid(format!(
                "{} is not UTF-8 text; save the file as UTF-8",
                quoted(line)
            )));
        }
        let line = line.trim();
        let unquoted = line
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .map(|name| name.replace("\"\"", "\""));
        names.extend(Some(unquoted.unwrap_or_else(|| line.to_owned())).filter(|name| !name.is_empty()));
        Ok(())
    })?;
    Ok(names)
}
