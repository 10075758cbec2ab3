//! Numbers as people and spreadsheets write them.

use crate::error::{Error, Result};
use crate::message::{Mention, Message};
use crate::names::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    /// The mark in `text`, if it is a number with exactly one.
    fn of(text: &str) -> Option<Self> {
        let mark = if text.contains(',') { Self::Comma } else { Self::Point };
        (text.contains(mark.character()) && parse_number(&text.replace(',', ".")).is_ok()).then_some(mark)
    }

    /// The mark that `text` proves its file to use.
    pub(super) fn shown_by(text: &str) -> Option<Self> {
        Self::of(text).filter(|mark| !is_grouped(text, mark.character()))
    }
}

/// A finite number with a decimal point, such as `-12`, `+12.0` or `1.2E+03`.
pub fn parse_number(text: &str) -> Result<f64> {
    let text = text.trim();
    match text.parse::<f64>().or_else(|_| text.replace('−', "-").parse()) {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Error::invalid(format!("{} is not a number", quoted(text)))),
    }
}

/// Whether `text` reads as a whole number with `separator` between its thousands.
fn is_grouped(text: &str, separator: char) -> bool {
    let mut groups = text.trim_start_matches(['+', '-', '−']).split(separator);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.contains(separator)
        && groups
            .next()
            .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0') && digits(first))
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// How a table writes its numbers.
#[derive(Clone, Copy)]
pub(super) enum NumberStyle {
    /// The user has said so, which makes the other mark a separator of thousands.
    Stated(DecimalMark),
    /// The file's own numbers or separators show it, if anything does.
    Seen(Option<DecimalMark>),
}

impl NumberStyle {
    pub fn parse(self, text: &str) -> Result<f64> {
        if !text.contains(['.', ',']) {
            return parse_number(text);
        }
        let with_point = |text: &str| parse_number(&text.replace(',', "."));
        let not_a_number = |_| Error::invalid(format!("{} is not a number", quoted(text)));
        let has_thousands =
            |separator: char, mark: char| is_grouped(text.split(mark).next().unwrap_or(text), separator);
        match self {
            Self::Stated(DecimalMark::Point) if has_thousands(',', '.') => {
                with_point(&text.replace(',', "")).map_err(not_a_number)
            }
            Self::Stated(DecimalMark::Comma) if has_thousands('.', ',') => {
                with_point(&text.replace('.', "")).map_err(not_a_number)
            }
            Self::Stated(DecimalMark::Point) | Self::Seen(Some(DecimalMark::Point))
                if !text.contains(',') =>
            {
                parse_number(text)
            }
            Self::Stated(DecimalMark::Comma) | Self::Seen(Some(DecimalMark::Comma))
                if !text.contains('.') =>
            {
                with_point(text).map_err(not_a_number)
            }
            _ if has_thousands(',', '.') || has_thousands('.', ',') => Err(ambiguous(text)),
            _ => with_point(text).map_err(not_a_number),
        }
    }
}

#[cold]
fn ambiguous(text: &str) -> Error {
    let message = Message::from(quoted(text))
        .text(" is ambiguous: its mark may separate thousands or decimals; ")
        .text("say which is the decimal mark with ")
        .mention(Mention::set_to("decimal-mark", "point"))
        .text(" or ")
        .mention(Mention::set_to("decimal-mark", "comma"));
    Error::invalid(message)
}

/// True/false, yes/no or 1/0; empty is false.
pub(super) fn parse_flag(text: &str) -> Result<bool> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_one_of(&["", "0", "false", "no", "n", "0.0"]) {
        Ok(false)
    } else if is_one_of(&["1", "true", "yes", "y", "1.0"]) {
        Ok(true)
    } else {
        Err(Error::invalid(format!("{} is not true/false, yes/no or 1/0", quoted(text))))
    }
}
