//! The dynamic programme over the sets of visits that can be done first. What is unlocked follows from the set.
//!
//! It is exact under any rules. With no gates it has 2ⁿ n states, but tight gates leave few sets even of
//! hundreds of visits, and so do a few groups whose members differ only in where they lie. A state that cannot beat
//! the best order is dropped.

mod programme;
mod turns;

pub(super) use programme::{may_fit, search};
