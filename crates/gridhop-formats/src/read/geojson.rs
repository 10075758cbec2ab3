//! GeoJSON, one feature at a time, so that memory does not grow with the file.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufReader};
use std::rc::Rc;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::columns::{Column, gives_way};
use super::number::{DecimalMark, NumberStyle, parse_flag, parse_number};
use super::row::{Expected, Row, RowSink};
use super::text::{Meter, Text};
use crate::error::{Error, Result};
use crate::message::Location;
use crate::names::{counted, quoted};

/// A title such as `[My portals]` above a table begins with a bracket too.
pub(super) fn looks_like_json(head: &[u8]) -> bool {
    let mut marks = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!((marks.next(), marks.next()), (Some(b'{'), _) | (Some(b'['), Some(b'{' | b'[' | b']')))
}

pub(super) fn read_geojson(
    text: Text,
    expected: Expected,
    warn: &dyn Fn(String),
    sink: RowSink,
) -> Result<()> {
    let file = text.file().clone();
    let mut features = Features {
        expected,
        sink,
        meter: text.meter(),
        meanings: HashMap::new(),
        count: 0,
        skipped: 0,
        refusal: None,
    };
    let mut parser = serde_json::Deserializer::from_reader(BufReader::new(text));
    (&mut features).deserialize(&mut parser).and_then(|()| parser.end()).map_err(|error| {
        let line = error.line().max(1) as u64;
        features.refusal.take().unwrap_or_else(|| parse_failure(error)).at_line(&file, line)
    })?;
    let Features { meanings, skipped, .. } = features;
    if skipped > 0 {
        let wanted = if expected.layout.ends() == 2 { "a line" } else { "a point" };
        warn(format!("skipped {} whose geometry is not {wanted}", counted(skipped, "feature")));
    }
    let is_present = |column: Column| meanings.values().any(|meaning| *meaning == Some(column));
    let unknown = meanings.iter().filter(|(_, meaning)| meaning.is_none());
    let mut hints: Vec<_> =
        unknown.filter_map(|(title, _)| expected.layout.near_miss(title, is_present)).collect();
    hints.sort();
    hints.iter().for_each(|hint| warn(format!("the property {hint}")));
    Ok(())
}

fn parse_failure(error: serde_json::Error) -> Error {
    if error.is_io() {
        return io::Error::from(error).into();
    }
    // The parser offers its words only with the position after them.
    let position = format!(" at line {} column {}", error.line(), error.column());
    let words = error.to_string().replace(&position, "");
    if error.is_data() {
        Error::invalid(words)
    } else {
        Error::invalid(format!("not valid JSON at column {}: {words}", error.column()))
    }
}

struct Features<'s> {
    expected: Expected,
    sink: RowSink<'s>,
    meter: Rc<Meter>,
    /// What each property's title means, worked out once.
    meanings: HashMap<String, Option<Column>>,
    count: usize,
    skipped: usize,
    /// Why a feature was refused. It waits here, as the parser's own error can carry only text.
    refusal: Option<Error>,
}

impl Features<'_> {
    /// Takes a feature or a bare geometry.
    fn take<E: de::Error>(&mut self, feature: &Value) -> Result<(), E> {
        self.meter.begin_record();
        self.count += 1;
        self.rows_of(feature).map_err(|error| {
            self.refusal = Some(error.at(Location::Feature(self.count)));
            E::custom("a feature was refused")
        })
    }

    fn rows_of(&mut self, feature: &Value) -> Result<()> {
        let values = self.properties(feature.get("properties"))?;
        let mut row = Row::default();
        for (column, title, text) in &values {
            let in_property = |error: Error| error.at(Location::Property((*title).into()));
            match column {
                Column::Cost => {
                    let numbers =
                        self.expected.decimal_mark.filter(|_| feature["properties"][title].is_string());
                    let numbers =
                        numbers.map_or(NumberStyle::Seen(Some(DecimalMark::Point)), NumberStyle::Stated);
                    row.cost = Some(numbers.parse(text).map_err(in_property)?);
                }
                Column::OneWay => row.one_way = parse_flag(text).map_err(in_property)?,
                Column::Layer { end } => row.layers[*end] = text,
                Column::Name => row.name = text,
                Column::Tags => row.tags = text,
                Column::Ordinate { .. } => {}
            }
        }
        self.geometry(feature.get("geometry").unwrap_or(feature), row)
    }

    /// The properties that mean something and are not empty: what each means, its title and its text.
    fn properties<'v>(&mut self, properties: Option<&'v Value>) -> Result<Vec<(Column, &'v str, String)>> {
        /// Past this many titles, a file is using them as data.
        const REMEMBERED: usize = 1000;
        let mut values: Vec<(Column, &str, String)> = Vec::new();
        for (title, value) in properties.and_then(Value::as_object).into_iter().flatten() {
            let meaning = self.meanings.get(title).copied().unwrap_or_else(|| {
                let meaning = self.expected.layout.column(title);
                if self.meanings.len() < REMEMBERED {
                    self.meanings.insert(title.clone(), meaning);
                }
                meaning
            });
            let Some(column) = meaning.filter(|column| !matches!(column, Column::Ordinate { .. })) else {
                continue;
            };
            let text = as_text(value);
            match values.iter_mut().find(|known| known.0 == column) {
                _ if text.is_empty() => {}
                None => values.push((column, title, text)),
                Some(known) if gives_way(known.1, title) => *known = (column, title, text),
                Some(known) if gives_way(title, known.1) || known.2 == text => {}
                Some(known) => {
                    let meant = self.expected.layout.title(column);
                    return Err(Error::invalid(format!(
                        "the properties {} and {} could both be {meant}",
                        quoted(known.1),
                        quoted(title)
                    )));
                }
            }
        }
        Ok(values)
    }

    fn geometry(&mut self, geometry: &Value, row: Row) -> Result<()> {
        let kind = geometry["type"].as_str().unwrap_or_default().to_ascii_lowercase();
        let coordinates = &geometry["coordinates"];
        match (kind.as_str(), self.expected.layout.ends()) {
            ("point", 1) | ("linestring", 2) => self.emit(coordinates, row),
            ("multipoint", 1) | ("multilinestring", 2) => {
                list(coordinates)?.iter().try_for_each(|part| self.emit(part, row))
            }
            ("geometrycollection", _) => {
                list(&geometry["geometries"])?.iter().try_for_each(|part| self.geometry(part, row))
            }
            (
                "point" | "multipoint" | "linestring" | "multilinestring" | "polygon" | "multipolygon"
                | "feature",
                _,
            ) => {
                self.skipped += 1;
                Ok(())
            }
            _ if geometry.is_null() => {
                self.skipped += 1;
                Ok(())
            }
            _ => Err(Error::invalid(format!(
                "{} is not a GeoJSON feature or geometry",
                quoted(&geometry.to_string())
            ))),
        }
    }

    fn emit(&mut self, coordinates: &Value, mut row: Row) -> Result<()> {
        if self.expected.layout.ends() == 1 {
            row.ends[0] = self.position(coordinates)?;
        } else if let [first, .., last] = list(coordinates)? {
            row.ends = [self.position(first)?, self.position(last)?];
        } else {
            return Err(Error::invalid(format!("the line {coordinates} has fewer than two positions")));
        }
        (self.sink)(row)
    }

    fn position(&self, position: &Value) -> Result<[f64; 2]> {
        let axes = self.expected.axes.unwrap_or_default();
        let [x, y] = [0, 1].map(|axis| {
            let ordinate = axes.ordinates[axis];
            let number = match &position[ordinate] {
                Value::Null => Err(Error::invalid(format!(
                    "the position {} has no {}",
                    quoted(&position.to_string()),
                    ["x", "y", "z"][ordinate]
                ))),
                value => value.as_f64().map_or_else(|| parse_number(&as_text(value)), Ok),
            };
            number.map(|number| axes.signs[axis] * number)
        });
        Ok([x?, y?])
    }
}

fn list(value: &Value) -> Result<&[Value]> {
    value
        .as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| Error::invalid(format!("expected a list, but found {}", quoted(&value.to_string()))))
}

/// A property as a table's cell would hold it.
fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

impl<'de> DeserializeSeed<'de> for &mut Features<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Features<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("GeoJSON features")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(feature) = items.next_element::<Value>()? {
            self.take(&feature)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (mut members, mut is_collection) = (Map::new(), false);
        while let Some(key) = entries.next_key::<String>()? {
            if key == "features" {
                entries.next_value_seed(&mut *self)?;
                is_collection = true;
            } else {
                members.insert(key, entries.next_value()?);
            }
        }
        if is_collection { Ok(()) } else { self.take(&Value::Object(members)) }
    }
}
