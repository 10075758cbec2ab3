//! What an error or a warning says, and where in the input it points.

use std::fmt;

use crate::file_name::FileName;
use crate::names::{quoted, shell_word};

/// A setting that a message speaks of. It displays as a flag; see [`Message::spelled`] for other ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// As in a world file, such as `map-origin`.
    pub setting: &'static str,
    /// Several, for a setting that repeats.
    pub values: Vec<String>,
    is_quoted: bool,
}

impl Mention {
    pub fn of(setting: &'static str) -> Self {
        Self { setting, values: Vec::new(), is_quoted: false }
    }

    /// With a value that is shown in quotes, such as the text that the user gave it.
    pub(crate) fn typed(setting: &'static str, value: &str) -> Self {
        Self { setting, values: vec![value.into()], is_quoted: true }
    }

    /// With a value to try. It is shown so that a shell would take it as it is.
    pub(crate) fn set_to(setting: &'static str, value: impl fmt::Display) -> Self {
        Self { setting, values: vec![value.to_string()], is_quoted: false }
    }

    /// Whether its values are ones to try, and not ones that were given.
    pub fn is_suggestion(&self) -> bool {
        !self.is_quoted && !self.values.is_empty()
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &String| if self.is_quoted { quoted(value) } else { shell_word(value) };
        let flags: Vec<_> =
            self.values.iter().map(|value| format!("--{} {}", self.setting, shown(value))).collect();
        if flags.is_empty() { write!(f, "--{}", self.setting) } else { f.write_str(&flags.join(" ")) }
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
    /// Of a level.
    Layer(String),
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

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.piece().spelled(&Mention::to_string))
    }
}

impl Location {
    fn piece(&self) -> Piece {
        Piece::Text(match self {
            Self::File(file) => file.label(),
            Self::Line(file, line) => format!("{}, line {line}", file.label()),
            Self::Row { list, row } => format!("{list}[{row}]"),
            Self::Feature(number) => format!("feature {number}"),
            Self::Column(title) => format!("column {}", quoted(title)),
            Self::Layer(name) => format!("layer {}", quoted(name)),
            Self::Property(title) => format!("property {}", quoted(title)),
            Self::Place { name, list: None } => quoted(name),
            Self::Place { name, list: Some(list) } => format!("{} from {list}", quoted(name)),
            Self::Setting(mention) => return Piece::Setting(mention.clone()),
            Self::Label(label) => (*label).into(),
        })
    }
}

/// A stretch of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Setting(Mention),
}

impl Piece {
    fn spelled(self, spell: &dyn Fn(&Mention) -> String) -> String {
        match self {
            Self::Text(text) => text,
            Self::Setting(mention) => spell(&mention),
        }
    }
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
    pub fn has_no_effect(setting: &'static str, reason: &str) -> Self {
        Self::default().mention(Mention::of(setting)).text(format!(" has no effect, as {reason}"))
    }

    /// Goes on with more text.
    #[must_use]
    pub(crate) fn text(mut self, text: impl Into<String>) -> Self {
        self.pieces.push(Piece::Text(text.into()));
        self
    }

    /// Goes on with a setting. Straight after the same setting, it adds a value to that.
    #[must_use]
    pub(crate) fn mention(mut self, mention: Mention) -> Self {
        match self.pieces.last_mut() {
            Some(Piece::Setting(last)) if last.setting == mention.setting => {
                last.values.extend(mention.values)
            }
            _ => self.pieces.push(Piece::Setting(mention)),
        }
        self
    }

    /// Goes on with the words of another.
    #[must_use]
    pub(crate) fn then(mut self, other: &Self) -> Self {
        self.pieces.extend_from_slice(&other.pieces);
        self
    }

    /// Adds a location around those that it has.
    #[must_use]
    pub(crate) fn at(mut self, location: Location) -> Self {
        self.locations.insert(0, location);
        self
    }

    /// All of it, locations first, for a front that shows settings as more than text.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let locations =
            self.locations.iter().flat_map(|location| [location.piece(), Piece::Text(": ".into())]);
        locations.chain(self.pieces.iter().cloned())
    }

    /// The whole text, with each setting as `spell` writes it.
    pub fn spelled(&self, spell: &dyn Fn(&Mention) -> String) -> String {
        self.pieces().map(|piece| piece.spelled(spell)).collect()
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
