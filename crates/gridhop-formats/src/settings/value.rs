//! The types that a setting can have: how each is read from an entry, and how two values combine.

use std::str::FromStr;

use gridhop::Moves;

use super::files::{Anchor, MapFile};
use super::quantities::{Budget, Count, Expectation};
use crate::error::Result;
use crate::file_name::FileName;
use crate::read::{DecimalMark, Entry};

/// What a front must hand over for a setting, as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Flag,
    Number,
    NumberOrText,
    Text,
    Texts,
    File,
    Files,
}

impl Form {
    /// What the halves of the packages that are not Rust call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Number => "number",
            Self::NumberOrText => "number or text",
            Self::Text => "text",
            Self::Texts => "texts",
            Self::File => "file",
            Self::Files => "files",
        }
    }
}

pub(super) trait Combine {
    /// Takes in a value that ranks below this one, and says whether it counts.
    fn combine(&mut self, lower: Self) -> bool;
}

impl<T> Combine for Option<T> {
    fn combine(&mut self, lower: Self) -> bool {
        let counts = self.is_none();
        *self = self.take().or(lower);
        counts
    }
}

impl<T> Combine for Vec<T> {
    fn combine(&mut self, lower: Self) -> bool {
        self.splice(..0, lower);
        true
    }
}

impl Combine for bool {
    fn combine(&mut self, lower: Self) -> bool {
        let counts = !*self;
        *self |= lower;
        counts
    }
}

pub(super) trait FromEntry: Sized {
    const FORM: Form;

    /// Without an anchor, the names of files stay as they are.
    fn from_entry(entry: &Entry, anchor: Option<Anchor>) -> Result<Self>;
}

impl FromEntry for bool {
    const FORM: Form = Form::Flag;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        entry.flag()
    }
}

impl FromEntry for Option<f64> {
    const FORM: Form = Form::Number;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        entry.number().map(Some)
    }
}

impl FromEntry for Option<Count> {
    const FORM: Form = Form::Number;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        quantity(entry).map(Some)
    }
}

impl FromEntry for Option<Budget> {
    const FORM: Form = Form::NumberOrText;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        quantity(entry).map(Some)
    }
}

fn quantity<T: FromStr<Err = Expectation>>(entry: &Entry) -> Result<T> {
    entry.as_typed().unwrap_or_default().parse().map_err(|Expectation(what)| entry.expected(what))
}

impl FromEntry for Vec<String> {
    const FORM: Form = Form::Texts;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        entry.texts()
    }
}

impl FromEntry for Option<Moves> {
    const FORM: Form = Form::Text;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        Ok(Some(entry.text()?.parse()?))
    }
}

#[cfg(feature = "clap")]
pub(super) fn moves_parser() -> impl clap::builder::TypedValueParser<Value = Moves> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(Moves::ALL.iter().map(|moves| moves.name())).try_map(|name| name.parse())
}

impl FromEntry for Option<DecimalMark> {
    const FORM: Form = Form::Text;

    fn from_entry(entry: &Entry, _: Option<Anchor>) -> Result<Self> {
        match entry.text()?.to_lowercase().as_str() {
            "point" => Ok(Some(DecimalMark::Point)),
            "comma" => Ok(Some(DecimalMark::Comma)),
            _ => Err(entry.expected("\"point\" or \"comma\"")),
        }
    }
}

/// A flag may replace it, so the file need not exist until it is read.
impl FromEntry for Option<FileName> {
    const FORM: Form = Form::File;

    fn from_entry(entry: &Entry, anchor: Option<Anchor>) -> Result<Self> {
        offered_file(&entry.text()?, anchor).map(Some)
    }
}

impl FromEntry for Option<Vec<FileName>> {
    const FORM: Form = Form::Files;

    fn from_entry(entry: &Entry, anchor: Option<Anchor>) -> Result<Self> {
        let files =
            entry.texts()?.iter().map(|name| offered_file(name, anchor)).collect::<Result<Vec<_>>>()?;
        Ok(Some(files).filter(|files| !files.is_empty()))
    }
}

fn offered_file(name: &str, anchor: Option<Anchor>) -> Result<FileName> {
    anchor.map_or_else(|| Ok(name.into()), |anchor| anchor.offered_file(name))
}

impl FromEntry for Vec<FileName> {
    const FORM: Form = Form::Files;

    fn from_entry(entry: &Entry, anchor: Option<Anchor>) -> Result<Self> {
        let file = |name: String| match anchor {
            Some(anchor) => anchor.existing_file(&name),
            None => Ok(name.into()),
        };
        entry.texts()?.into_iter().map(file).collect()
    }
}

impl FromEntry for Vec<MapFile> {
    const FORM: Form = Form::Texts;

    fn from_entry(entry: &Entry, anchor: Option<Anchor>) -> Result<Self> {
        let map = |typed: String| match anchor {
            Some(anchor) => anchor.existing_map(&typed),
            None => Ok(typed.into()),
        };
        entry.texts()?.into_iter().map(map).collect()
    }
}
