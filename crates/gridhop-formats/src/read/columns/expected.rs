//! What is known about a file before it is read.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::axes::Axes;
use super::role::{Layout, Role, is_same_title};
use crate::read::number::DecimalMark;

/// Something that the user said about one file, or about all that it fits.
pub(crate) struct Hint<T> {
    pub value: T,
    /// As a key.
    pub stem: Option<String>,
    is_used: AtomicBool,
}

impl<T> Hint<T> {
    pub fn new(stem: Option<String>, value: T) -> Self {
        Self { value, stem, is_used: AtomicBool::new(false) }
    }

    pub fn mark_used(&self) {
        self.is_used.store(true, Relaxed);
    }

    pub fn is_used(&self) -> bool {
        self.is_used.load(Relaxed)
    }
}

/// Which column plays a role.
pub(crate) struct ColumnChoice {
    pub role: String,
    /// Empty if none does.
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Character(char),
    /// Any run of them.
    Blanks,
}

pub(crate) struct Expected<'a> {
    pub layout: Layout,
    pub axes: Option<Axes>,
    pub decimal_mark: Option<DecimalMark>,
    /// Only those whose role the layout has. A later one beats an earlier.
    pub columns: Vec<&'a Hint<ColumnChoice>>,
    pub header: Option<&'a Hint<Vec<String>>>,
    pub separator: Option<&'a Hint<Separator>>,
    /// The width and the height of the unnamed layer's map.
    pub map_size: Option<[usize; 2]>,
    /// Here the reader leaves the file's columns or keys, for a message about a source that no file has.
    pub sources: RefCell<Vec<String>>,
}

impl Expected<'_> {
    /// Whether the user has said that no column fills `role`.
    pub fn waives(&self, role: Role) -> bool {
        let waivers = self.columns.iter().filter(|hint| hint.value.source.is_empty());
        waivers
            .flat_map(|hint| self.layout.roles_called(&hint.value.role))
            .any(|waived| waived.fills() == role)
    }
}

impl Hint<ColumnChoice> {
    /// Whether it holds even for a file that lacks its source.
    pub fn is_binding(&self) -> bool {
        self.stem.is_some() || self.value.source.is_empty()
    }

    /// Whether it gives the links of every file their second end, from a column with another name.
    pub fn renames_second_ends(&self) -> bool {
        let ColumnChoice { role, source } = &self.value;
        let is_of_other_end = Layout::Targets.roles_called(role).iter().any(|role| role.is_of_other_end());
        is_of_other_end && !self.is_binding() && !is_same_title(role, source)
    }

    pub fn is_for_coordinate(&self, layout: Layout) -> bool {
        matches!(layout.roles_called(&self.value.role)[..], [Role::Ordinate { .. }])
    }
}
