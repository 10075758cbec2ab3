//! Features and geometries (RFC 7946).

use super::keys::cell;
use super::tape::{Kind, Value};
use crate::error::{Error, Result};
use crate::names::quoted;
use crate::read::columns::{Cell, Expected};
use crate::read::number::parse_number;

fn has_type(object: Value, types: &[&str]) -> bool {
    object
        .member("type")
        .is_some_and(|found| types.iter().any(|name| found.text().eq_ignore_ascii_case(name)))
}

const SHAPES: [&str; 6] = ["Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"];

/// Plain rows have keys such as `type` and `geometry` too, so it takes two signs.
fn is_geometry(object: Value) -> bool {
    has_type(object, &SHAPES) && object.member("coordinates").is_some_and(|found| !found.is_object())
        || has_type(object, &["GeometryCollection"])
}

/// A bare geometry counts as one.
pub(super) fn is_feature(object: Value) -> bool {
    let properties = object.member("properties");
    match object.member("geometry") {
        Some(geometry) if geometry.is_object() && geometry.member("x").is_some() => false,
        Some(geometry) if is_geometry(geometry) => true,
        Some(geometry) if properties.is_some() && *geometry.kind() == Kind::Null => true,
        geometry => {
            is_geometry(object) || has_type(object, &["Feature"]) && geometry.or(properties).is_some()
        }
    }
}

pub(super) fn is_collection(object: Value) -> bool {
    let features = object.member("features");
    has_type(object, &["FeatureCollection"])
        || features.is_some_and(|list| list.is_array() && list.members().next().is_some_and(is_feature))
}

/// Calls `take` with the ends of each point or line that a feature has, and with `None` for each part that
/// is empty or of another kind.
pub(super) fn for_each_part(
    feature: Value,
    expected: &Expected,
    take: &mut dyn FnMut(Option<[[f64; 2]; 2]>) -> Result<()>,
) -> Result<()> {
    let geometry = feature.member("geometry").unwrap_or(feature);
    let [single, multiple] =
        if expected.layout.ends() == 1 { [SHAPES[0], SHAPES[1]] } else { [SHAPES[2], SHAPES[3]] };
    let coordinates = geometry.member("coordinates").filter(|found| !is_empty(*found));
    if has_type(geometry, &[single]) {
        take(coordinates.map(|part| ends(part, expected)).transpose()?)
    } else if let Some(parts) = coordinates.filter(|_| has_type(geometry, &[multiple])) {
        list(parts)?.try_for_each(|part| take((!is_empty(part)).then(|| ends(part, expected)).transpose()?))
    } else if let Some(parts) = geometry.member("geometries").filter(|parts| !is_empty(*parts)) {
        list(parts)?.try_for_each(|part| for_each_part(part, expected, take))
    } else if has_type(geometry, &SHAPES)
        || has_type(geometry, &["Feature", "GeometryCollection"])
        || is_empty(geometry)
    {
        take(None)
    } else {
        Err(Error::invalid(format!("{} is not a GeoJSON feature or geometry", shown(geometry))))
    }
}

/// Null, `[]`, or a list of such, as some programs write an empty point.
fn is_empty(value: Value) -> bool {
    *value.kind() == Kind::Null || value.is_array() && value.members().all(is_empty)
}

fn shown(value: Value) -> String {
    quoted(&value.to_json().to_string())
}

fn list(value: Value<'_>) -> Result<impl Iterator<Item = Value<'_>>> {
    let members = value.is_array().then(|| value.members());
    members.ok_or_else(|| Error::invalid(format!("expected a list, but found {}", shown(value))))
}

fn ends(coordinates: Value, expected: &Expected) -> Result<[[f64; 2]; 2]> {
    if expected.layout.ends() == 1 {
        return Ok([position(coordinates, expected)?, [0.0; 2]]);
    }
    let mut positions = list(coordinates)?;
    match (positions.next(), positions.last()) {
        (Some(first), Some(last)) => Ok([position(first, expected)?, position(last, expected)?]),
        _ => Err(Error::invalid(format!("the line {} has fewer than two positions", shown(coordinates)))),
    }
}

fn position(position: Value, expected: &Expected) -> Result<[f64; 2]> {
    let axes = expected.axes.unwrap_or_default();
    let [x, y] = [0, 1].map(|axis| {
        let ordinate = axes.ordinates[axis];
        let value = position.members().nth(ordinate).filter(|_| position.is_array());
        let number = match cell(value.map(|value| (value, None))) {
            Cell::Number(number) => Ok(number),
            Cell::Text("") => Err(Error::invalid(format!(
                "the position {} has no {}",
                shown(position),
                ["x", "y", "z"][ordinate]
            ))),
            Cell::Text(text) | Cell::Item(text, _) => parse_number(text),
            Cell::Spelled(text) => parse_number(&text),
        };
        number.map(|number| axes.signs[axis] * number)
    });
    Ok([x?, y?])
}
