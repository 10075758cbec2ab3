//! `--skip` and `--unlocked`: on each line a name, a place, or both.

use std::collections::BTreeSet;

use super::layers::Layers;
use super::places::Places;
use super::reader::Reader;
use super::words::Words;
use crate::error::Result;
use crate::file_name::FileName;
use crate::host::{Listener, Opener};
use crate::message::{Mention, Message};
use crate::names::{key, one_line, quoted};
use crate::read::read_names;

pub(super) fn read_name_list(
    (files, more): (&[FileName], &[String]),
    (places, layers): (&Places, &Layers),
    reader: &Reader,
    opener: &dyn Opener,
) -> Result<Words> {
    let (mut lines, mut keys) = (more.to_vec(), BTreeSet::new());
    for file in files {
        lines.extend(read_names(reader.open(file, opener)?)?);
    }
    Ok(Words::new(lines.iter().map(String::as_str).filter(|line| keys.insert(key(line))), places, layers))
}

/// Of lines that fit no row, or rows in several places.
pub(super) fn warn_of_doubtful_lines(
    list: &Words,
    setting: &'static str,
    what: &str,
    listener: &dyn Listener,
) {
    const LISTED: usize = 10;
    let warn = |words: String| listener.warn(&Message::default().mention(Mention::of(setting)).text(words));
    let mut unmatched = list.all.iter().filter(|word| !word.is_matched() && !word.is_comment());
    for word in unmatched.by_ref().take(LISTED) {
        warn(format!(
            " lists {}, but no {what} has that name or place{}",
            quoted(&word.typed),
            list.suggestion(word)
        ));
    }
    if let more @ 1.. = unmatched.count() {
        warn(format!(" lists {more} more names that no {what} has"));
    }
    let mut spread = list.all.iter().filter(|word| word.is_spread);
    for word in spread.by_ref().take(LISTED) {
        let one = quoted(&format!("{} ({})", one_line(&word.typed), word.first_namesake));
        let (name, count) = (quoted(&word.typed), word.namesakes);
        warn(format!(" lists {name}, which counts for all {count} rows of that name; for one, write {one}"));
    }
    if let more @ 1.. = spread.count() {
        warn(format!(" lists {more} more names that each count for several rows"));
    }
}
