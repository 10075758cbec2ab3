//! Memory for what is large, asked for in a way that can be refused.

use std::fmt;

use crate::error::Error;

/// Whether so many bytes can be had just now. It serves what is made of many small parts, none of which may fail.
pub(crate) fn is_there(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_there = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // The compiler may take memory that is never used for granted.
    std::hint::black_box(&trial);
    is_there
}

/// An empty list that can hold `count` items.
pub(crate) fn for_items<T>(count: usize) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).ok().map(|()| list)
}

pub(crate) fn lack(what: impl fmt::Display, bytes: u64) -> Error {
    let megabytes = bytes.div_ceil(1_000_000);
    Error::limit(format_args!("{what} takes {megabytes} MB, and there is not that much memory"))
}
