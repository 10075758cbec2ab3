//! Memory for what is large, asked for in a way that can be refused.

use std::fmt::Display;

use crate::error::{Error, Result};

/// An empty list that can hold `count` items, which together are `what`.
pub(crate) fn room_for<T>(what: impl Display, count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    let refusal = |_| Error::lack_of_memory(what, count as u64 * size_of::<T>() as u64);
    list.try_reserve_exact(count).map_err(refusal).map(|()| list)
}

/// An empty list for the costs between `size` points.
pub(crate) fn room_for_table(size: usize) -> Result<Vec<f64>> {
    room_for(format_args!("a table of {size} x {size} costs"), size.saturating_mul(size))
}

/// The `count` numbers in one piece.
pub fn array_of<T>(count: usize, numbers: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut array = room_for(format_args!("an array of {count} numbers"), count)?;
    numbers.into_iter().for_each(|number| array.push(number));
    Ok(array)
}
