//! Moving AI scenarios: `bucket map width height x1 y1 x2 y2 length` on each line.

use super::columns::{Row, RowSink, Warn};
use super::number::parse_number;
use super::text::Text;
use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::quoted;

pub(super) fn is_scenario(text: &Text) -> bool {
    let first_line = text.head().trim_start().split(['\n', '\r']).next().unwrap_or_default();
    let words: Vec<_> = first_line.split_whitespace().collect();
    let has_version = matches!(words[..], [word, number] if word.eq_ignore_ascii_case("version") && parse_number(number).is_ok());
    let ends_in = |ending: &str| text.file().has_ending(ending);
    ends_in("scen") || has_version && !ends_in("csv") && !ends_in("tsv")
}

/// `map_size` is that of the map on which the queries will be asked.
pub(super) fn read_scenario(
    text: Text,
    map_size: Option<[usize; 2]>,
    warn: Warn,
    sink: RowSink,
) -> Result<()> {
    if text.head().trim_ascii().is_empty() {
        return Err(Error::invalid("the file is empty").in_file(text.file()));
    }
    let mut has_warned = false;
    text.for_each_line(|number, line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [word, ..] if word.starts_with('#') || word.eq_ignore_ascii_case("version") => Ok(()),
        // Counted from the right, since the map's path may hold spaces.
        [_, _, .., width, height, x1, y1, x2, y2, _] => {
            let stated = [parse_number(width)?, parse_number(height)?];
            let is_for_this_map = map_size.is_some_and(|size| size.map(|side| side as f64) == stated);
            if !is_for_this_map && !std::mem::replace(&mut has_warned, true) {
                let actual =
                    map_size.map_or("none".into(), |[width, height]| format!("one of {width} x {height}"));
                let words =
                    format!("line {number} is for a map of {} x {} cells, but ", stated[0], stated[1]);
                warn(Message::from(words).mention(Mention::of("map")).text(format!(" gives {actual}")));
            }
            let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(parse_number);
            sink(&Row { line: number, ends: [[x1?, y1?], [x2?, y2?]], ..Row::default() })
        }
        _ => Err(Error::invalid(format!(
            "{} does not have the nine fields of a scenario's line",
            quoted(line)
        ))),
    })
}
