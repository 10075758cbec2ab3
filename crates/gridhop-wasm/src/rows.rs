//! Rows and places, as `web/src/engine/requests.ts` describes them.

use gridhop_formats::read::Visit;
use gridhop_formats::{FileName, Filter, GivenPlace, Location, OwnedRow, PlaceForm, Source};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    x: f64,
    y: f64,
    layer: String,
    x2: Option<f64>,
    y2: Option<f64>,
    layer2: Option<String>,
    cost: Option<f64>,
    one_way: bool,
    name: String,
    tags: String,
    visit: Option<RowVisit>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RowVisit {
    stay: f64,
    after: String,
    group: String,
    score: Option<f64>,
}

impl From<Row> for OwnedRow {
    fn from(row: Row) -> Self {
        let other_layer = row.layer2.unwrap_or_else(|| row.layer.clone());
        let texts = [row.layer, other_layer, row.name, row.tags];
        Self {
            ends: [[row.x, row.y], [row.x2.unwrap_or(row.x), row.y2.unwrap_or(row.y)]],
            cost: row.cost,
            one_way: row.one_way,
            texts: texts.iter().any(|text| !text.is_empty()).then(|| Box::new(texts)),
            visit: row.visit.map(|RowVisit { stay, after, group, score }| {
                let has_other_end = row.x2.is_some();
                Box::new(Visit { stay, after: after.into(), has_other_end, group: group.into(), score })
            }),
        }
    }
}

/// A file, or rows with a label. An untagged enum would hold all rows twice over while it is read.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    file: Option<FileName>,
    label: String,
    rows: Vec<Row>,
}

impl From<Table> for Source {
    fn from(Table { file, label, rows }: Table) -> Self {
        match file {
            Some(file) => Self::File(file),
            None => Self::Rows { label, rows: rows.into_iter().map(Into::into).collect() },
        }
    }
}

pub fn sources(tables: Vec<Table>) -> Vec<Source> {
    tables.into_iter().map(Into::into).collect()
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Place {
    Typed(String),
    At { x: f64, y: f64, layer: Option<String> },
}

impl From<Place> for PlaceForm {
    fn from(place: Place) -> Self {
        match place {
            Place::Typed(typed) => Self::Typed(typed),
            Place::At { x, y, layer } => Self::At([x, y], layer.unwrap_or_default()),
        }
    }
}

pub fn forms(places: Vec<Place>) -> Vec<PlaceForm> {
    places.into_iter().map(Into::into).collect()
}

impl Place {
    /// `role` names it in an error.
    pub fn given_as(self, role: &'static str) -> GivenPlace {
        GivenPlace { form: self.into(), role: Some(Location::Label(role)) }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RowFilter {
    only: Vec<String>,
    skip: Vec<FileName>,
    skip_names: Vec<String>,
}

impl From<RowFilter> for Filter {
    fn from(RowFilter { only, skip, skip_names }: RowFilter) -> Self {
        Self { only, skip, skip_names }
    }
}
