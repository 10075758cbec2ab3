use std::{fmt, io};

use crate::file_name::FileName;
use crate::message::{Location, Mention, Message};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A file, a value or a combination of settings has no meaning.
    Invalid,
    /// A value, a size or a count is past a limit, or an answer is too large for memory.
    Limit,
    /// Nothing has the name, tag or key that was given.
    Unknown,
    /// A point is in a wall, off its map, or on a layer that lacks one.
    Misplaced,
    /// The system could not open, read, write or start something.
    Io,
    /// The user asked to stop before there was an answer.
    Stopped,
}

impl ErrorKind {
    pub(crate) fn of(error: &gridhop::Error) -> Self {
        use gridhop::ErrorKind::{InWall, Limit, NoMap, OffMap, Stopped};
        match error.kind() {
            Limit => Self::Limit,
            InWall | OffMap | NoMap => Self::Misplaced,
            Stopped => Self::Stopped,
            _ => Self::Invalid,
        }
    }
}

/// Bad input, a failed write, or work that was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    /// Boxed, so that the `Result` of each cell of a large table stays small.
    message: Box<Message>,
}

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: Box::new(message.into()) }
    }

    pub fn invalid(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn lack_of_memory(what: impl fmt::Display, bytes: u64) -> Self {
        let megabytes = bytes.div_ceil(1_000_000);
        Self::limit(format!("{what} takes {megabytes} MB, and there is not that much memory"))
    }

    pub(crate) fn unknown(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Unknown, message)
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The widest first: a file's line, say, and then a column.
    pub fn locations(&self) -> &[Location] {
        &self.message.locations
    }

    /// Adds a location around those that it has.
    #[cold]
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self::new(self.kind, self.message.at(location))
    }

    #[must_use]
    pub(crate) fn without_widest_location(mut self) -> Self {
        self.message.locations.remove(0);
        self
    }

    #[must_use]
    pub fn in_file(self, file: &FileName) -> Self {
        self.at(Location::File(file.clone()))
    }

    /// Unless it names a file already.
    #[must_use]
    pub(crate) fn or_in_file(self, file: &FileName) -> Self {
        if matches!(self.locations(), [Location::File(_) | Location::Line(..), ..]) {
            self
        } else {
            self.in_file(file)
        }
    }

    #[must_use]
    pub fn at_line(self, file: &FileName, line: u64) -> Self {
        self.at(Location::Line(file.clone(), line))
    }

    #[must_use]
    pub fn in_setting(self, mention: Mention) -> Self {
        self.at(Location::Setting(mention))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<gridhop::Error> for Error {
    fn from(error: gridhop::Error) -> Self {
        Self::new(ErrorKind::of(&error), error.to_string())
    }
}

/// One of our own errors that had to pass through [`io::Read`] comes out as it went in.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io, error.to_string()))
    }
}
