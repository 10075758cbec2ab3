//! The numbers from 1 by which a file knows its cities and its sets.

use crate::error::{Error, Result};
use crate::names::quoted;

/// Counted from 0, among the `count` that the `key` states.
pub(super) fn index_of(id: &str, key: &str, count: usize) -> Result<usize> {
    let index = id.parse::<usize>().ok().and_then(|id| id.checked_sub(1)).filter(|&index| index < count);
    index.ok_or_else(|| {
        Error::invalid(format!("the id {} is not between 1 and the {key}, {count}", quoted(id)))
    })
}

pub(super) fn city_of(id: &str, size: usize) -> Result<usize> {
    index_of(id, "DIMENSION", size)
}

/// It ends a list of cities.
pub(super) const END: &str = "-1";
