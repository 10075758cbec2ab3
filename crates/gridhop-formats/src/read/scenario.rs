//! Moving AI scenarios: `bucket map width height x1 y1 x2 y2 length` on each line.

use super::number::parse_number;
use super::row::{Row, RowSink};
use super::text::Text;
use crate::error::{Error, Result};
use crate::names::quoted;

pub(crate) fn is_scenario(text: &Text) -> bool {
    let head = String::from_utf8_lossy(text.head());
    let first_line: Vec<_> =
        head.trim_start().lines().next().unwrap_or_default().split_whitespace().collect();
    let has_version = matches!(first_line[..], [word, number] if word.eq_ignore_ascii_case("version") && parse_number(number).is_ok());
    let ends_in = |ending: &str| text.file().has_ending(ending);
    ends_in("scen") || has_version && !ends_in("csv") && !ends_in("tsv")
}

pub(crate) fn read_scenario(text: Text, sink: RowSink) -> Result<()> {
    if text.head().trim_ascii().is_empty() {
        return Err(Error::invalid("the file is empty").in_file(text.file()));
    }
    text.for_each_line(|_, line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [word, ..] if word.starts_with('#') || word.eq_ignore_ascii_case("version") => Ok(()),
        // Counted from the right, since the map's path may hold spaces.
        [_, _, .., width, height, x1, y1, x2, y2, _] => {
            parse_number(width).and(parse_number(height))?;
            let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(parse_number);
            sink(Row { ends: [[x1?, y1?], [x2?, y2?]], ..Row::default() })
        }
        _ => Err(Error::invalid(format!(
            "{} does not have the nine fields of a scenario's line",
            quoted(line)
        ))),
    })
}
