//! Where rows come from: a file, or the caller's memory.

use gridhop::Map;

use super::axes::AxesByStem;
use crate::error::Result;
use crate::file_name::FileName;
use crate::host::{Host, Stream};
use crate::message::Location;
use crate::read::{DecimalMark, Expected, Layout, Row, RowSink, Text, is_scenario, read_rows, read_scenario};

pub enum Source {
    File(FileName),
    /// Read as a file called `label` would be.
    Csv {
        label: String,
        text: String,
    },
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
}

/// Parts of a world that a caller hands over beside the [`Settings`](crate::Settings).
#[derive(Default)]
pub struct Supplied {
    pub teleports: Vec<Source>,
    pub waypoints: Vec<Source>,
    pub stations: Vec<Source>,
    pub places: Vec<Source>,
    pub maps: Vec<(String, Map)>,
    pub unlocked: Option<Vec<String>>,
}

impl Source {
    pub(super) fn file(&self) -> Option<&FileName> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    pub(super) fn label(&self) -> String {
        match self {
            Self::File(file) => file.label(),
            Self::Csv { label, .. } | Self::Rows { label, .. } => label.clone(),
        }
    }
}

/// The settings that bear on every file.
pub(super) struct Reader {
    pub axes: AxesByStem,
    pub decimal_mark: Option<DecimalMark>,
}

impl Reader {
    pub fn read(&self, source: &Source, layout: Layout, host: Host, sink: RowSink) -> Result<()> {
        match source {
            Source::File(file) => {
                let text = Text::open(file, host.opener)?;
                if layout == Layout::Queries && is_scenario(&text) {
                    return read_scenario(text, sink);
                }
                let expected =
                    Expected { layout, axes: self.axes.for_file(file), decimal_mark: self.decimal_mark };
                read_rows(text, expected, host.listener, sink)
            }
            Source::Csv { label, text } => {
                let file = &FileName::from(label);
                let expected = Expected {
                    layout,
                    axes: self.axes.for_file(file),
                    decimal_mark: Some(DecimalMark::Point),
                };
                read_rows(Text::new(file, Stream::of(text.clone()))?, expected, host.listener, sink)
            }
            Source::Rows { label, rows } => rows.iter().enumerate().try_for_each(|(number, row)| {
                let [first, second, name, tags] =
                    row.texts.as_ref().map_or([""; 4], |texts| texts.each_ref().map(String::as_str));
                let row = Row {
                    ends: row.ends,
                    layers: [first, second],
                    cost: row.cost,
                    one_way: row.one_way,
                    name,
                    tags,
                };
                sink(row).map_err(|error| error.at(Location::Row { list: label.clone(), row: number }))
            }),
        }
    }
}
