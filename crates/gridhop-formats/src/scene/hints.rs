//! What the user says about how files are written, and which file each saying is for.

use encoding_rs::Encoding;

use crate::error::{Error, Result};
use crate::message::{Location, Mention};
use crate::names::{key, quoted};
use crate::read::{Axes, ColumnChoice, Hint, Layout, Separator};
use crate::settings::WorldFile;

pub(super) struct Given<T> {
    pub typed: String,
    pub hint: Hint<T>,
    /// The world file's line, if it came from there.
    pub origin: Option<Location>,
}

/// All values of one setting. One for a stem beats one for all files, and a later one beats an earlier.
pub(super) struct Hints<T> {
    pub setting: &'static str,
    pub given: Vec<Given<T>>,
}

/// How a setting's text is read.
pub(super) trait Parse: Sized {
    const SETTING: &str;

    /// The stem, if there is one, and the value.
    fn parse(typed: &str) -> Result<(Option<&str>, Self)>;
}

impl<T: Parse> Hints<T> {
    pub fn parse(typed: &[String], world_file: Option<&WorldFile>) -> Result<Self> {
        let given = |typed: &String| {
            let mention = Mention::typed(T::SETTING, typed);
            let origin = world_file.and_then(|file| file.origin_of(&mention));
            let (stem, value) = T::parse(typed).map_err(|error| error.in_setting(mention))?;
            Ok(Given { typed: typed.clone(), hint: Hint::new(stem.map(key), value), origin })
        };
        Ok(Self { setting: T::SETTING, given: typed.iter().map(given).collect::<Result<_>>()? })
    }
}

impl<T> Hints<T> {
    /// Those for a file with these `stems`, which are keys, the weakest first.
    pub fn for_file<'s>(&'s self, stems: &[String]) -> Vec<&'s Hint<T>> {
        let rank = |hint: &Hint<T>| {
            hint.stem.as_ref().map_or(Some(0), |stem| Some(1 + stems.iter().position(|own| own == stem)?))
        };
        let mut hints: Vec<_> =
            self.given.iter().map(|given| &given.hint).filter(|hint| rank(hint).is_some()).collect();
        hints.sort_by_key(|hint| rank(hint));
        hints
    }

    /// The one that counts for such a file. Those that it beats have had their turn.
    pub fn strongest(&self, stems: &[String]) -> Option<&Hint<T>> {
        let mut hints = self.for_file(stems);
        let strongest = hints.pop();
        hints.iter().for_each(|hint| hint.mark_used());
        strongest
    }

    pub fn typed(&self) -> Vec<String> {
        self.given.iter().map(|given| given.typed.clone()).collect()
    }

    pub fn mark_all_used(&self) {
        self.given.iter().for_each(|given| given.hint.mark_used());
    }
}

fn split_stem(typed: &str) -> (Option<&str>, &str) {
    typed.rsplit_once('=').map_or((None, typed), |(stem, value)| (Some(stem), value))
}

impl Parse for Axes {
    const SETTING: &str = "axes";

    fn parse(typed: &str) -> Result<(Option<&str>, Self)> {
        let (stem, text) = split_stem(typed);
        let axes = Axes::parse(text)
            .ok_or_else(|| Error::invalid("expected two of x, y and z, such as x,z or x,-y"))?;
        Ok((stem, axes))
    }
}

impl Parse for ColumnChoice {
    const SETTING: &str = "column";

    fn parse(typed: &str) -> Result<(Option<&str>, Self)> {
        let (left, source) =
            typed.split_once('=').map_or((typed, None), |(left, source)| (left, Some(source)));
        let (stem, role) = left.rsplit_once(':').map_or((None, left), |(stem, role)| (Some(stem), role));
        if !Layout::ALL.iter().any(|layout| layout.has_role(role)) {
            return Err(Error::unknown(format!(
                "{} is no role; expected ROLE=SOURCE, where the roles are x, y, z and layer, the same with 1 or 2 \
                 after them, cost, one_way, two_way, name, tags, stay and after",
                quoted(role)
            )));
        }
        Ok((stem, Self { role: role.trim().into(), source: source.unwrap_or(role).trim().into() }))
    }
}

pub(super) type Titles = Vec<String>;

impl Parse for Titles {
    const SETTING: &str = "header";

    fn parse(typed: &str) -> Result<(Option<&str>, Self)> {
        let (stem, titles) = split_stem(typed);
        Ok((stem, titles.split(',').map(|title| title.trim().into()).collect()))
    }
}

impl Parse for Separator {
    const SETTING: &str = "separator";

    fn parse(typed: &str) -> Result<(Option<&str>, Self)> {
        // The character itself may be "=".
        let before_last = typed.char_indices().next_back().map_or(typed, |(last, _)| &typed[..last]);
        let (stem, text) = match before_last.rsplit_once('=') {
            Some((stem, _)) => (Some(stem), &typed[stem.len() + 1..]),
            None => (None, typed),
        };
        let separator = match (text.parse(), text.to_ascii_lowercase().as_str()) {
            (Ok('"' | '\n' | '\r'), _) => None,
            (Ok(character), _) => Some(Self::Character(character)),
            (_, "space") => Some(Self::Blanks),
            (_, "tab" | "\\t") => Some(Self::Character('\t')),
            _ => None,
        };
        Ok((
            stem,
            separator.ok_or_else(|| {
                Error::invalid("expected one character other than a quote, or space, or tab")
            })?,
        ))
    }
}

impl Parse for &'static Encoding {
    const SETTING: &'static str = "encoding";

    fn parse(typed: &str) -> Result<(Option<&str>, Self)> {
        let (stem, label) = split_stem(typed);
        let unknown = || {
            Error::unknown("expected an encoding such as windows-1252, latin1, shift_jis, gbk or utf-16le")
        };
        Ok((stem, Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?))
    }
}
