use super::input::{Input, check_has_no_part};
use crate::error::Result;

/// The lines of a file that has a name on each. A spreadsheet's quotes around one do not count.
pub(crate) fn read_names(input: Input) -> Result<Vec<String>> {
    check_has_no_part(&input.file, input.part.as_deref())?;
    let text = input.into_text("text with one name on each line")?;
    let (meter, mut names) = (text.meter(), Vec::new());
    text.for_each_line(|_, line| {
        meter.check(line)?;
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
