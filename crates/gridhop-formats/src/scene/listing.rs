//! One list by itself, for a front that shows rows and lets people edit them.

use serde::{Deserialize, Serialize};

use super::hints::Hints;
use super::reader::Reader;
use super::source::Source;
use crate::error::Result;
use crate::file_name::FileName;
use crate::host::{Host, Opener};
use crate::read::{Layout, Preview, Row};
use crate::settings::Settings;

/// What a list is read as. Each is the name of a setting.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListKind {
    Teleports,
    Waypoints,
    Stations,
    Places,
    Targets,
    Nearest,
    Queries,
}

pub struct ListRequest {
    pub file: FileName,
    pub kind: ListKind,
    /// Only those count that say how files are written.
    pub settings: Settings,
    /// Whether the world has the same file for its links.
    pub holds_links: bool,
}

#[derive(Serialize)]
pub struct Listing {
    pub count: usize,
    /// None if there are too many.
    pub rows: Vec<ListedRow>,
    /// Each setting, and value, that had a say in how the file was read.
    pub used: Vec<(&'static str, String)>,
}

/// In ground coordinates, with a field for each role.
#[derive(Debug, PartialEq, Serialize)]
pub struct ListedRow {
    pub x: f64,
    pub y: f64,
    pub layer: String,
    pub x2: Option<f64>,
    pub y2: Option<f64>,
    pub layer2: String,
    pub cost: Option<f64>,
    pub one_way: bool,
    pub name: String,
    pub tags: Vec<String>,
    pub stay: f64,
    pub after: String,
    pub group: String,
    pub score: Option<f64>,
}

impl ListedRow {
    fn of(row: &Row, layout: Layout) -> Self {
        let [[x, y], other_end] = row.ends;
        let [x2, y2] =
            other_end.map(|value| (layout.ends() == 2 || row.visit.has_other_end).then_some(value));
        let tags = row.tags.split(',').chain(row.keys.iter().map(String::as_str));
        Self {
            x,
            y,
            layer: row.layers[0].to_string(),
            x2,
            y2,
            layer2: row.layers[1].to_string(),
            cost: row.cost,
            one_way: row.one_way,
            name: row.name.to_string(),
            tags: tags.map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect(),
            stay: row.visit.stay,
            after: row.visit.after.to_string(),
            group: row.visit.group.to_string(),
            score: row.visit.score,
        }
    }
}

impl ListRequest {
    fn layout(&self) -> Layout {
        match self.kind {
            ListKind::Teleports => Layout::Links,
            ListKind::Waypoints | ListKind::Stations => Layout::PricedPoints,
            ListKind::Places | ListKind::Nearest => Layout::Points,
            ListKind::Targets => Layout::Targets,
            ListKind::Queries => Layout::Queries,
        }
    }

    pub fn preview(&self, opener: &dyn Opener) -> Result<Preview> {
        Reader::new(&self.settings, None)?.preview(&self.file, self.layout(), opener)
    }

    /// A list of more than `most_rows` is only checked and counted.
    pub fn list(&self, most_rows: usize, host: Host) -> Result<Listing> {
        let (reader, layout) = (Reader::new(&self.settings, None)?, self.layout());
        reader.history().link_files.extend(self.holds_links.then(|| self.file.clone()));
        let (mut rows, mut count) = (Vec::new(), 0);
        reader.read(&Source::File(self.file.clone()), layout, host, &mut |row| {
            count += 1;
            if count <= most_rows {
                rows.push(ListedRow::of(row, layout))
            } else {
                rows = Vec::new()
            }
            Ok(())
        })?;
        let Reader { axes, columns, headers, separators, encodings, .. } = &reader;
        let used = [used(axes), used(columns), used(headers), used(separators), used(encodings)].concat();
        Ok(Listing { count, rows, used })
    }
}

fn used<T>(hints: &Hints<T>) -> Vec<(&'static str, String)> {
    let used = hints.given.iter().filter(|given| given.hint.is_used());
    used.map(|given| (hints.setting, given.typed.clone())).collect()
}
