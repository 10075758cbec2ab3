//! Numbers as people and spreadsheets write them.

use gridhop::limits;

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
    const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// A finite number with a decimal point, such as `-12`, `+12.0` or `1.2E+03`.
pub fn parse_number(text: &str) -> Result<f64> {
    finite(text.trim()).ok_or_else(|| not_a_number(text.trim()))
}

fn finite(text: &str) -> Option<f64> {
    let parsed = text.parse::<f64>().or_else(|_| text.replace('−', "-").parse()).ok();
    parsed.filter(|number| number.is_finite())
}

#[cold]
pub(super) fn not_a_number(text: &str) -> Error {
    let is_time = text.contains(':') && text.split(':').all(is_number);
    let hint = if is_time { "; write a time as its number of seconds" } else { "" };
    Error::invalid(format!("{} is not a number{hint}", quoted(text)))
}

pub(crate) fn check_score(score: f64) -> Result<f64> {
    match score {
        0.0..=limits::SCORE => Ok(score.abs()),
        ..0.0 => Err(Error::invalid(format!("the score {score} is negative"))),
        _ => Err(Error::limit(format!("the score {score:e} is not within the limit of 10^12"))),
    }
}

/// Whether `text` is a number in any way of writing one.
pub(crate) fn is_number(text: &str) -> bool {
    Written::of(text).is_some()
}

/// Whether `whole` is digits with `separator` between their thousands.
fn is_grouped(whole: &str, separator: char) -> bool {
    let mut groups = whole.trim_start_matches(['+', '-', '−']).split(separator);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_first = |group: &str| (1..=3).contains(&group.len()) && !group.starts_with('0') && digits(group);
    groups.next().is_some_and(is_first) && groups.all(|group| group.len() == 3 && digits(group))
}

/// What a number says by itself.
enum Written {
    /// Its value, the decimal mark that it proves, and whether the other mark separates its thousands.
    Clear(f64, Option<DecimalMark>, bool),
    /// Such as `1,234`. The value is that in which the mark is the decimal one.
    Open(f64, DecimalMark),
}

impl Written {
    fn of(text: &str) -> Option<Self> {
        const BETWEEN_THOUSANDS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
        let last = text
            .rfind(['.', ','])
            .map(|place| (place, DecimalMark::BOTH[usize::from(text[place..].starts_with(','))]));
        let (whole, mark) = match last {
            Some((place, mark)) if !text[..place].contains(mark.character()) => (&text[..place], Some(mark)),
            _ => (text, None),
        };
        let with_point = |text: &str| {
            if mark == Some(DecimalMark::Comma) { finite(&text.replace(',', ".")) } else { finite(text) }
        };
        let Some(separator) = whole.chars().find(|character| BETWEEN_THOUSANDS.contains(character)) else {
            return Some(match mark {
                Some(mark) if is_grouped(text, mark.character()) => Self::Open(with_point(text)?, mark),
                _ => Self::Clear(with_point(text)?, mark, false),
            });
        };
        let value =
            is_grouped(whole, separator).then(|| whole.replace(separator, "") + &text[whole.len()..])?;
        let grouping = DecimalMark::BOTH.into_iter().find(|mark| mark.character() == separator);
        Some(Self::Clear(with_point(&value)?, grouping.map(DecimalMark::other).or(mark), grouping.is_some()))
    }
}

/// How one file writes its numbers. No answer depends on where in the file the proof lies: one that
/// comes too late for an earlier number is an error.
#[derive(Default)]
pub(super) struct Numbers {
    stated: Option<DecimalMark>,
    /// While no number proves a mark.
    presumed: Option<DecimalMark>,
    /// For each mark, whether it has stood before decimals, and whether between thousands.
    was_decimal: [bool; 2],
    was_grouping: [bool; 2],
    /// For each mark, the first open number with it, and whether the mark was taken for the decimal one.
    guesses: [Option<(String, bool)>; 2],
}

impl Numbers {
    pub fn new(stated: Option<DecimalMark>, presumed: Option<DecimalMark>) -> Self {
        Self { stated, presumed, ..Self::default() }
    }

    pub fn stated(&self) -> Option<DecimalMark> {
        self.stated
    }

    /// Takes note of a number that will be parsed later.
    pub fn preview(&mut self, text: &str) {
        if text.contains(['.', ','])
            && let Some(Written::Clear(_, Some(mark), is_grouped)) = Written::of(text)
        {
            self.note(mark, is_grouped);
        }
    }

    fn note(&mut self, mark: DecimalMark, is_grouped: bool) {
        self.was_decimal[mark as usize] = true;
        self.was_grouping[mark.other() as usize] |= is_grouped;
    }

    /// Whether the mark of an open number is the decimal one, if that is known.
    fn is_decimal(&self, mark: DecimalMark) -> Option<bool> {
        let decimal = match (self.stated, self.was_decimal) {
            (Some(stated), _) => return Some(stated == mark),
            (_, [false, false]) => self.presumed?,
            (_, [true, true]) => return None,
            (_, [_, is_comma]) => DecimalMark::BOTH[usize::from(is_comma)],
        };
        (decimal == mark || self.was_grouping[mark as usize]).then_some(decimal == mark)
    }

    #[inline]
    pub fn parse(&mut self, text: &str) -> Result<f64> {
        let is_settled = || {
            let may_be_open = matches!(text.as_bytes(), [.., b'.', _, _, _]);
            !may_be_open && (self.was_decimal[DecimalMark::Point as usize] || !text.contains('.'))
        };
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() && is_settled() => Ok(number),
            _ => self.parse_with_marks(text),
        }
    }

    fn parse_with_marks(&mut self, text: &str) -> Result<f64> {
        match Written::of(text).ok_or_else(|| not_a_number(text))? {
            Written::Clear(value, None, _) => Ok(value),
            Written::Clear(value, Some(mark), is_grouped) => {
                self.note(mark, is_grouped);
                for (mark, guess) in DecimalMark::BOTH.into_iter().zip(&self.guesses) {
                    if let Some((earlier, _)) =
                        guess.as_ref().filter(|guess| self.is_decimal(mark) != Some(guess.1))
                    {
                        return Err(ambiguous(format!(
                            "beside {}, the earlier {}",
                            quoted(text),
                            quoted(earlier)
                        )));
                    }
                }
                Ok(value)
            }
            Written::Open(value, mark) => {
                let is_decimal = self.is_decimal(mark).ok_or_else(|| ambiguous(quoted(text)))?;
                self.guesses[mark as usize].get_or_insert_with(|| (text.into(), is_decimal));
                Ok(if is_decimal { value } else { (1000.0 * value).round() })
            }
        }
    }
}

#[cold]
fn ambiguous(number: String) -> Error {
    let message = Message::from(number)
        .text(" is ambiguous: its mark may separate thousands or decimals; ")
        .text("say which is the decimal mark with ")
        .mention(Mention::set_to("decimal-mark", "point"))
        .text(" or ")
        .mention(Mention::set_to("decimal-mark", "comma"));
    Error::invalid(message)
}

/// True/false, yes/no or 1/0.
pub(super) fn parse_flag(text: &str) -> Result<bool> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_one_of(&["0", "false", "no", "n", "0.0"]) {
        Ok(false)
    } else if is_one_of(&["1", "true", "yes", "y", "1.0"]) {
        Ok(true)
    } else {
        Err(Error::invalid(format!("{} is not true/false, yes/no or 1/0", quoted(text))))
    }
}
