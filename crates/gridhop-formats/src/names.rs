//! Comparing, suggesting and showing the words that users type.

use unicode_normalization::UnicodeNormalization;

/// What two spellings of a name share: letter case, runs of white space, and whether an accent is a
/// character of its own do not count.
pub fn key(name: &str) -> String {
    let is_tidy =
        name.split(' ').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()));
    if is_tidy {
        return name.to_ascii_lowercase();
    }
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect()
}

/// The [`key`] of what was probably meant: in plain letters, without the punctuation around it.
pub(crate) fn bare_key(name: &str) -> String {
    key(name.nfkc().collect::<String>().trim_matches(|c: char| c.is_ascii_punctuation() || c.is_whitespace()))
}

/// A name on one line, without control characters that a terminal would obey or XML refuse.
pub fn one_line(name: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    name.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A value for a message: in quotes, escaped, and cut short if it is long.
pub fn quoted(value: &str) -> String {
    match value.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &value[..end]),
        None => format!("{value:?}"),
    }
}

/// The most values that a message lists.
pub const LISTED: usize = 40;

/// Values for a message, each [`quoted`], with commas between them.
pub fn listed(values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut values = values.into_iter();
    let shown: Vec<_> = values.by_ref().take(LISTED).map(|value| quoted(value.as_ref())).collect();
    match values.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// For a command that a message suggests. It may hold a file's own words, which no shell must obey.
pub fn shell_word(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "=,.:/@_+-".contains(c);
    if !value.is_empty() && value.chars().all(is_plain) {
        value.into()
    } else {
        format!("'{}'", value.replace('\'', r"'\''"))
    }
}

/// `; did you mean "x"?` with the closest few of `known`, or nothing if none is close.
pub fn suggestion<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wanted = key(wanted);
    let closeness = |name: &str| {
        let name = key(name);
        let contained = if wanted.len() > 2 && name.contains(&wanted) { 0.6 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&wanted, &name).max(contained)
    };
    let mut close: Vec<_> =
        known.into_iter().map(|name| (closeness(name), name)).filter(|&(score, _)| score >= 0.55).collect();
    close.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    close.dedup();
    let names: Vec<_> = close.iter().take(3).map(|(_, name)| quoted(name)).collect();
    if names.is_empty() { String::new() } else { format!("; did you mean {}?", names.join(" or ")) }
}

/// "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
