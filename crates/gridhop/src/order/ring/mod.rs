//! A tour that can be changed quickly, and the ways to take parts of one tour into another.

mod array;
mod patch;
#[cfg(test)]
mod tests;

pub(super) use array::{FIXED, Ring};
pub(super) use patch::{Patch, differences};
