//! What every reader of points or links gives.

use std::borrow::Cow;

use super::visit::Visit;
use crate::error::Result;
use crate::message::Message;

/// A point or a link, as read. A point uses only the first of `ends` and `layers`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    /// Where it begins in a file or a sheet, from 1; in the caller's memory, its index.
    pub line: u64,
    /// A row of the caller's that keeps its number, but has no coordinates.
    pub is_missing: bool,
    pub ends: [[f64; 2]; 2],
    pub layers: [Cow<'a, str>; 2],
    pub cost: Option<f64>,
    pub one_way: bool,
    pub name: Cow<'a, str>,
    /// Separated by commas.
    pub tags: Cow<'a, str>,
    /// The JSON keys on the way to it. Each is one more tag, whatever commas it holds.
    pub keys: &'a [String],
    pub visit: Visit<'a>,
}

impl Row<'_> {
    /// A copy that outlives its reader.
    pub fn without_tags(&self) -> Row<'static> {
        let owned = |text: &Cow<str>| Cow::Owned(text.to_string());
        let (layers, name) = (self.layers.each_ref().map(owned), owned(&self.name));
        Row { layers, name, tags: "".into(), keys: &[], visit: self.visit.to_static(), ..*self }
    }

    /// How many of `ends` a point has.
    pub fn ends_of_visit(&self) -> usize {
        1 + usize::from(self.visit.has_other_end)
    }
}

/// Takes one row. A reader adds the file and the line to its error.
pub(crate) type RowSink<'s> = &'s mut dyn FnMut(&Row<'_>) -> Result<()>;

/// Takes a warning, and adds the file to it.
pub(crate) type Warn<'w> = &'w dyn Fn(Message);
