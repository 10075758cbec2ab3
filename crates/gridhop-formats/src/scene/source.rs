//! Where rows come from: a file, or the caller's memory.

use gridhop::Map;

use crate::error::Result;
use crate::file_name::FileName;
use crate::host::Opener;
use crate::message::Location;
use crate::names::key;
use crate::read::{Frame, Row, Visit, file_and_part};

pub enum Source {
    File(FileName),
    /// Read as a file would be.
    Frame(Frame),
    /// `label` names them in messages. They are in ground coordinates already, so no axes apply.
    Rows {
        label: String,
        rows: Vec<OwnedRow>,
    },
}

/// A row that owns its text.
#[derive(Clone, Debug, Default)]
pub struct OwnedRow {
    pub ends: [[f64; 2]; 2],
    pub cost: Option<f64>,
    pub one_way: bool,
    /// Both layers, the name and the tags. Most rows have none.
    pub texts: Option<Box<[String; 4]>>,
    /// For a target.
    pub visit: Option<Box<Visit<'static>>>,
}

impl OwnedRow {
    pub(super) fn as_row(&self, index: usize) -> Row<'_> {
        let [first, second, name, tags] =
            self.texts.as_ref().map_or([""; 4], |texts| texts.each_ref().map(String::as_str)).map(Into::into);
        let Self { ends, cost, one_way, .. } = *self;
        let visit = self.visit.as_deref().cloned().unwrap_or_default();
        Row {
            line: index as u64,
            ends,
            layers: [first, second],
            cost,
            one_way,
            name,
            tags,
            visit,
            ..Row::default()
        }
    }
}

/// What a caller hands over beside the [`Settings`](crate::Settings).
#[derive(Default)]
pub struct Supplied {
    pub teleports: Vec<Source>,
    pub waypoints: Vec<Source>,
    pub stations: Vec<Source>,
    pub places: Vec<Source>,
    pub maps: Vec<(String, Map)>,
    pub unlocked: Option<Vec<String>>,
    /// In place of the world file's, unless there are none.
    pub targets: Vec<FileName>,
}

/// The keys by which a user can mean a file: its stem, and then its sheet.
pub(super) fn stems_of(file: &FileName, part: Option<&str>) -> Vec<String> {
    [key(&file.stem())].into_iter().chain(part.map(key)).collect()
}

impl Source {
    pub(super) fn file(&self) -> Option<&FileName> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    /// None for the caller's memory.
    pub(super) fn stems(&self, opener: &dyn Opener) -> Result<Vec<String>> {
        let Some(name) = self.file() else { return Ok(Vec::new()) };
        file_and_part(name, opener).map(|(file, part)| stems_of(&file, part.as_deref()))
    }

    pub(super) fn label(&self) -> String {
        match self {
            Self::File(file) => file.label(),
            Self::Frame(Frame { label, .. }) | Self::Rows { label, .. } => label.clone(),
        }
    }

    /// For speaking of a row after it was read.
    pub(super) fn location_of(&self, line: u64) -> Location {
        match self {
            Self::File(file) => Location::Line(file.clone(), line),
            _ => Location::Row { list: self.label(), row: line as usize },
        }
    }
}
