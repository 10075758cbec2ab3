//! What an error or a warning says, and where in the input it points.

use std::fmt;

use crate::file_name::FileName;
use crate::names::quoted;

/// A setting that a message speaks of. It displays as a flag; see [`Message::spelled`] for other ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// As in a world file, such as `map-origin`.
    pub setting: &'static str,
    pub value: Option<String>,
    is_quoted: bool,
}

impl Mention {
    pub fn of(setting: &'static str) -> Self {
        Self { setting, value: None, is_quoted: false }
    }

    /// With a value that is shown in quotes, such as the text that the user gave it.
    pub(crate) fn typed(setting: &'static str, value: &str) -> Self {
        Self { setting, value: Some(value.into()), is_quoted: true }
    }

    /// With a value that is shown as it is, such as one to try.
    pub(crate) fn set_to(setting: &'static str, value: impl fmt::Display) -> Self {
        Self { setting, value: Some(value.to_string()), is_quoted: false }
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.setting)?;
        match self.value.as_deref() {
            None => Ok(()),
            Some(value) if self.is_quoted => write!(f, " {}", quoted(value)),
            Some(value) => write!(f, " {value}"),
        }
    }
}

/// One step on the way to a fault in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    File(FileName),
    /// Counted from 1.
    Line(FileName, u64),
    /// Of a list that the caller holds in memory, counted from 0.
    Row {
        list: String,
        row: usize,
    },
    /// Of GeoJSON, counted from 1.
    Feature(usize),
    Column(String),
    Property(String),
    /// A place that has a name, and the list that it is from if no other step says so.
    Place {
        name: String,
        list: Option<String>,
    },
    Setting(Mention),
    /// An argument or a stream, in the caller's own words.
    Label(&'static str),
}

impl Location {
    fn spelled(&self, spell: &dyn Fn(&Mention) -> String) -> String {
        match self {
            Self::File(file) => file.label(),
            Self::Line(file, line) => format!("{}, line {line}", file.label()),
            Self::Row { list, row } => format!("{list}[{row}]"),
            Self::Feature(number) => format!("feature {number}"),
            Self::Column(title) => format!("column {}", quoted(title)),
            Self::Property(title) => format!("property {}", quoted(title)),
            Self::Place { name, list: None } => quoted(name),
            Self::Place { name, list: Some(list) } => format!("{} from {list}", quoted(name)),
            Self::Setting(mention) => spell(mention),
            Self::Label(label) => (*label).into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Setting(Mention),
}

/// Words for the person who has to fix the input. Settings are kept apart from the text around them,
/// because each front has its own way to write one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// The widest first.
    pub(crate) locations: Vec<Location>,
    pieces: Vec<Piece>,
}

impl Message {
    /// Goes on with more text.
    #[must_use]
    pub(crate) fn text(mut self, text: impl Into<String>) -> Self {
        self.pieces.push(Piece::Text(text.into()));
        self
    }

    /// Goes on with a setting.
    #[must_use]
    pub(crate) fn mention(mut self, mention: Mention) -> Self {
        self.pieces.push(Piece::Setting(mention));
        self
    }

    /// Adds a location around those that it has.
    #[must_use]
    pub(crate) fn at(mut self, location: Location) -> Self {
        self.locations.insert(0, location);
        self
    }

    /// The whole text, with each setting as `spell` writes it.
    pub fn spelled(&self, spell: &dyn Fn(&Mention) -> String) -> String {
        let locations = self.locations.iter().map(|location| location.spelled(spell) + ": ");
        let pieces = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Setting(mention) => spell(mention),
        });
        locations.chain(pieces).collect()
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self::default().text(text)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(&Mention::to_string))
    }
}
