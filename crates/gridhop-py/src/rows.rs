//! Rows, places and maps, in the plain forms to which the Python half reduces them.

use std::path::PathBuf;

use gridhop::Map;
use gridhop_formats::read::array_of;
use gridhop_formats::read::{Frame, Visit};
use gridhop_formats::{CostArray, GivenPlace, Location, OwnedRow, PlaceForm, Source, calls};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::exceptions::{input_error, raised_for};

/// Both ends, the cost, whether it is one-way, both layers with the name and the tags, and a target's visit.
type Row = ([[f64; 2]; 2], Option<f64>, bool, Option<[String; 4]>, Option<RowVisit>);

/// The stay, what it comes after, whether the second end counts, the group and the score.
type RowVisit = (f64, String, bool, String, Option<f64>);

#[derive(FromPyObject)]
pub enum Table<'py> {
    /// A label, the number of ends, and their coordinates with perhaps a cost after them.
    Numbers(String, usize, PyReadonlyArray2<'py, f64>),
    /// A label, titles with their cells, and for an array the roles that go by position.
    Frame(String, Vec<(String, Vec<String>)>, Option<Vec<String>>),
    Rows(String, Vec<Row>),
    File(PathBuf),
}

impl Table<'_> {
    pub fn into_source(self) -> Source {
        match self {
            Self::File(path) => Source::File(path.into()),
            Self::Frame(label, columns, positions) => Source::Frame(Frame { label, columns, positions }),
            Self::Rows(label, rows) => {
                let owned = |(ends, cost, one_way, texts, visit): Row| OwnedRow {
                    ends,
                    cost,
                    one_way,
                    texts: texts.map(Box::new),
                    visit: visit.map(|(stay, after, has_other_end, group, score)| {
                        Box::new(Visit {
                            stay,
                            after: after.into(),
                            has_other_end,
                            group: group.into(),
                            score,
                        })
                    }),
                };
                Source::Rows { label, rows: rows.into_iter().map(owned).collect() }
            }
            Self::Numbers(label, ends, numbers) => {
                let numbers = numbers.as_array();
                let rows = numbers.rows().into_iter().map(|row| OwnedRow {
                    ends: [0, 2 * ends - 2].map(|x| [row[x], row[x + 1]]),
                    cost: row.get(2 * ends).copied(),
                    ..OwnedRow::default()
                });
                Source::Rows { label, rows: rows.collect() }
            }
        }
    }
}

#[derive(FromPyObject)]
pub enum Place {
    At(f64, f64, String),
    Typed(String),
}

impl Place {
    pub fn into_form(self) -> PlaceForm {
        match self {
            Self::At(x, y, layer) => PlaceForm::At([x, y], layer),
            Self::Typed(typed) => PlaceForm::Typed(typed),
        }
    }

    /// `role` names it in an error.
    pub fn given_as(self, role: &'static str) -> GivenPlace {
        GivenPlace { form: self.into_form(), role: Some(Location::Label(role)) }
    }
}

pub fn costs(costs: &PyReadonlyArray2<'_, f64>) -> PyResult<CostArray> {
    let costs = costs.as_array();
    let copy = array_of(costs.len(), costs.iter().copied()).map_err(raised_for)?;
    Ok(CostArray { shape: [costs.nrows(), costs.ncols()], costs: copy })
}

#[derive(FromPyObject)]
pub enum Cells<'py> {
    Walls(PyReadonlyArray2<'py, bool>),
    /// In the order of C.
    Costs(PyReadonlyArray2<'py, f64>),
}

impl Cells<'_> {
    pub fn to_map(&self, layer: &str) -> PyResult<Map> {
        match self {
            Self::Walls(walls) => {
                let walls = walls.as_array();
                Map::from_fn(walls.ncols(), walls.nrows(), |x, y| walls[[y, x]]).map_err(input_error)
            }
            Self::Costs(costs) => {
                let (height, width) = costs.as_array().dim();
                calls::map_of_costs(layer, [width, height], costs.as_slice()?).map_err(raised_for)
            }
        }
    }
}

pub fn forms(places: Vec<Place>) -> Vec<PlaceForm> {
    places.into_iter().map(Place::into_form).collect()
}
