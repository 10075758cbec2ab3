//! Cells that hold several values, such as `3 64 0` or `(3, 64, 0)`.

use super::row::Warn;
use crate::message::{Mention, Message};
use crate::names::{listed, quoted};
use crate::read::number::DecimalMark;

/// Two commas have an empty item between them.
pub(crate) fn items(text: &str, splits_at_commas: bool) -> impl Iterator<Item = &str> {
    let bare = text.trim_start_matches(['(', '[', '{', '<']).trim_end_matches([')', ']', '}', '>']);
    // Beside a plainer separator, a space that does not break is one between thousands.
    let has_plain_gaps = !bare.is_ascii() && bare.contains([' ', ';']);
    let is_gap = move |c: char| if has_plain_gaps { c.is_ascii_whitespace() } else { c.is_whitespace() };
    bare.split(move |c| c == ';' || c == ',' && splits_at_commas).flat_map(move |part| {
        let words = part.split(is_gap).map(str::trim).filter(|word| !word.is_empty());
        words.map(|word| word.trim_end_matches(',')).chain(part.trim().is_empty().then_some(""))
    })
}

/// What follows each comma that stands between two digits.
fn after_inner_commas(text: &str) -> impl Iterator<Item = &[u8]> {
    let (bytes, is_digit) = (text.as_bytes(), |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit));
    let commas = (1..bytes.len()).filter(move |&place| bytes[place] == b',');
    commas
        .filter(move |&place| is_digit(bytes.get(place - 1)) && is_digit(bytes.get(place + 1)))
        .map(move |place| &bytes[place + 1..])
}

/// Splits one file's cells, and warns once if an item may not be the one that was meant.
pub(super) struct Unpacker<'w> {
    stated: Option<DecimalMark>,
    warn: Warn<'w>,
    has_warned: bool,
    /// For each coordinate, how many items its first cell had.
    counts: [Option<usize>; 4],
}

impl<'w> Unpacker<'w> {
    pub fn new(stated: Option<DecimalMark>, warn: Warn<'w>) -> Self {
        Self { stated, warn, has_warned: false, counts: [None; 4] }
    }

    pub fn item<'t>(&mut self, text: &'t str, index: usize) -> &'t str {
        self.split(text).nth(index).unwrap_or_default()
    }

    /// Looks for signs that the items of a `coordinate`'s cell are out of step.
    pub fn compare(&mut self, coordinate: usize, text: &str) {
        if self.has_warned || text.is_empty() {
            return;
        }
        let tally = |(count, has_divider), item| (count + 1, has_divider || matches!(item, "/" | "|"));
        let (count, has_divider) = self.split(text).fold((0, false), tally);
        let first = *self.counts[coordinate].get_or_insert(count);
        let doubt = if count != first {
            format!("where an earlier cell has {first}")
        } else if has_divider {
            "and each of them counts".into()
        } else {
            return;
        };
        let items = listed(self.split(text));
        self.doubt(format!("{} has the items {items}, {doubt}", quoted(text)).into());
    }

    fn split<'t>(&mut self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        let is_doubtful = after_inner_commas(text).next().is_some()
            && text.contains(|c: char| c == ';' || c.is_whitespace());
        let has_thousands = || {
            let digits = |rest: &[u8]| rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            text.contains(", ") && after_inner_commas(text).all(|rest| digits(rest) == 3)
        };
        let keeps_commas = match self.stated.filter(|_| is_doubtful) {
            Some(DecimalMark::Comma) => true,
            Some(DecimalMark::Point) => has_thousands(),
            None => false,
        };
        if is_doubtful && self.stated.is_none() && !self.has_warned {
            let (meaning, mark) = if has_thousands() {
                ("separate thousands", "point")
            } else {
                ("are decimal marks", "comma")
            };
            let words = format!("{} is split at its commas too; if they {meaning}, pass ", quoted(text));
            self.doubt(Message::from(words).mention(Mention::set_to("decimal-mark", mark)));
        }
        items(text, !keeps_commas)
    }

    fn doubt(&mut self, warning: Message) {
        if !std::mem::replace(&mut self.has_warned, true) {
            (self.warn)(warning);
        }
    }
}
