//! The first of those objects that are likeliest to be rows, even if they lack the keys that are expected.

use std::collections::BTreeMap;

use super::geojson::is_feature;
use super::keys::{cell, follow, is_number_at, sources};
use super::parse::tape_of_head;
use super::tape::Value;
use crate::read::columns::{Cell, Preview};
use crate::read::text::Text;

pub(crate) fn preview_json(text: Text) -> Preview {
    let tape = tape_of_head(text);
    let objects = tape.values().filter(|value| value.is_object() && value.end().is_some());
    let features = objects.clone().filter(|&object| is_feature(object));
    let mut rows: Vec<_> = features.filter_map(|feature| feature.member("properties")).collect();
    if rows.is_empty() {
        rows = likeliest_rows(objects);
    }
    let mut keys: Vec<String> = Vec::new();
    for key in rows.iter().take(50).flat_map(|&row| sources(row, 2, true)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let cells = |&row: &Value| keys.iter().map(|key| text_of(cell(follow(row, key)))).collect();
    let rows = rows.iter().take(Preview::ROWS).map(cells).collect();
    Preview { sheets: Vec::new(), sources: keys, rows }
}

/// The objects with two numbers at the least depth that has at least a third as many as any other. A row's
/// `from` and `to` outnumber the rows, and so do not win by that.
fn likeliest_rows<'t>(objects: impl Iterator<Item = Value<'t>>) -> Vec<Value<'t>> {
    let has_numbers = |&object: &Value| {
        sources(object, 1, true).iter().filter(|source| is_number_at(object, source)).nth(1).is_some()
    };
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    objects.filter(has_numbers).for_each(|object| by_depth.entry(object.depth()).or_default().push(object));
    let most = by_depth.values().map(Vec::len).max().unwrap_or(0);
    by_depth.into_values().find(|objects| 3 * objects.len() >= most).unwrap_or_default()
}

fn text_of(cell: Cell) -> String {
    match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) | Cell::Item(text, _) => text.into(),
        Cell::Spelled(text) => text,
    }
}
