//! Lengths among teleports and walls, for more sites than there is time to make a table of.
//!
//! On open ground with few teleports, every way is a walk or goes by one of a few [`pivots`], and all lengths are exact.
//! Anywhere else, short searches give the [`balls`] around the sites. The local search then takes any longer way to
//! go by a pivot, which can only overstate it, and the bound has the balls grow as far as it needs.

mod balls;
mod lengths;
mod pivots;
mod setup;
#[cfg(test)]
mod tests;

pub(in crate::tour) use setup::order_without_a_table;
