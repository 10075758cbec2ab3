//! An object's members as a row's cells.

use super::tape::{Kind, Value};
use crate::read::columns::{Cell, cuts, is_same_title};
use crate::read::number::is_number;

/// What lies at the end of `path` from `value`, and the number of the item if that is a part of a text.
#[inline]
pub(super) fn follow<'t>(value: Value<'t>, path: &str) -> Option<(Value<'t>, Option<usize>)> {
    if path.is_empty() {
        return Some((value, None));
    }
    value.member(path).map(|member| (member, None)).or_else(|| follow_steps(value, path))
}

fn follow_steps<'t>(value: Value<'t>, path: &str) -> Option<(Value<'t>, Option<usize>)> {
    match value.kind() {
        Kind::Object => cuts(path).find_map(|(key, rest)| {
            let like = || value.members().find(|member| is_same_title(member.key(), key));
            follow(value.member(key).or_else(like)?, rest)
        }),
        Kind::Array => {
            let (index, rest) = path.split_once('.').unwrap_or((path, ""));
            follow(value.members().nth(index.parse().ok()?)?, rest)
        }
        Kind::Text => Some((value, Some(path.parse().ok()?))),
        _ => None,
    }
}

#[inline]
pub(super) fn cell<'t>(found: Option<(Value<'t>, Option<usize>)>) -> Cell<'t> {
    /// Past this, the digits of a name or a layer would change.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let Some((value, item)) = found else { return Cell::Text("") };
    match (value.kind(), item) {
        (Kind::Text, Some(index)) => Cell::Item(value.text().trim(), index),
        (Kind::Text | Kind::Null, _) => Cell::Text(value.text().trim()),
        (Kind::Flag(flag), _) => Cell::Text(if *flag { "true" } else { "false" }),
        (Kind::Number(number), _) => match number.as_f64() {
            Some(float) if float.abs() < EXACT || number.is_f64() => Cell::Number(float),
            _ => Cell::Spelled(number.to_string()),
        },
        _ => Cell::Spelled(spelled(value)),
    }
}

/// A list's items are joined by commas, as tags are.
fn spelled(value: Value) -> String {
    match value.kind() {
        Kind::Text | Kind::Null => value.text().trim().into(),
        Kind::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Kind::Array => value.members().map(spelled).collect::<Vec<_>>().join(","),
        _ => value.to_json().to_string(),
    }
}

/// Whether it is an object, or a list of such: a way to rows, and never a value of one.
pub(super) fn holds_objects(value: Value) -> bool {
    value.is_object() || value.is_array() && value.members().next().is_some_and(holds_objects)
}

/// What a choice could name in an object, such as `name`, `position.x` and, `with_items`, `origin.0`.
/// It looks into objects that many `levels` down.
pub(super) fn sources(object: Value, levels: usize, with_items: bool) -> Vec<String> {
    const MOST: usize = 200;
    let of_member = |member: Value| {
        let is_numeric = |item: Value| matches!(item.kind(), Kind::Number(_));
        let paths = match member.kind() {
            Kind::Object if levels > 0 => sources(member, levels - 1, with_items),
            Kind::Array if with_items && member.members().all(is_numeric) => {
                (0..member.members().take(4).count()).map(|index| index.to_string()).collect()
            }
            _ if holds_objects(member) => return Vec::new(),
            _ => return vec![member.key().into()],
        };
        paths.into_iter().map(|path| format!("{}.{path}", member.key())).collect()
    };
    object.members().flat_map(of_member).take(MOST).collect()
}

pub(super) fn is_number_at(object: Value, source: &str) -> bool {
    match cell(follow(object, source)) {
        Cell::Number(_) => true,
        Cell::Text(text) => is_number(text),
        _ => false,
    }
}
