use std::fmt;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or a failed write, worded for the person who has to fix it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// Says where it happened: in which flag or row, say.
    #[must_use]
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self(format!("{context}: {}", self.0))
    }

    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.within(file_label(path))
    }

    #[must_use]
    pub fn at_line(self, path: &Path, line: u64) -> Self {
        self.within(format_args!("{}, line {line}", file_label(path)))
    }
}

pub(crate) fn file_label(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<gridhop::Error> for Error {
    fn from(error: gridhop::Error) -> Self {
        Self::new(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

/// Builds an [`Error`] as `format!` builds a string.
#[macro_export]
macro_rules! fault {
    ($($words:tt)*) => { $crate::Error::new(format_args!($($words)*)) };
}
