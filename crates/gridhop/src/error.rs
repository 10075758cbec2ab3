use std::fmt;

/// Input that was refused, or work that was stopped. The message names the offending value.
///
/// A goal that cannot be reached is no error: see [`Answer`](crate::Answer).
///
/// ```
/// use gridhop::{ErrorKind, Moves, World};
///
/// let error = World::builder(Moves::King).link((0.5, 0.0), (9, 9), 10.0).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert!(error.to_string().contains("0.5"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value or a combination of settings has no meaning, such as a negative cost.
    Invalid,
    /// A value or a count is past one of the [`limits`](crate::limits), or an answer is too large for the memory
    /// that can be had.
    Limit,
    /// A point is inside a wall.
    InWall,
    /// A point is outside its layer's map.
    OffMap,
    /// The world has maps, but a point's layer has none and was not declared open. Or the question needs a
    /// map where there is none.
    NoMap,
    /// The progress callback asked to stop before there was an answer.
    Stopped,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string().into() }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "stopped before there was an answer")
    }

    /// The same, with the name of what is at fault in front.
    pub(crate) fn of(self, subject: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{subject}: {self}"))
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
