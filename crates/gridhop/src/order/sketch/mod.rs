//! A few hundred targets that stand for a long list in towns or along roads.
//!
//! There, most of a tour's length is decided by the order of the towns, which no local change can mend. A sketch is
//! small enough to be solved nearly exactly, and the other targets are then filled in. And as skipping targets makes no
//! tour longer, a bound on the sketch is one on the whole. Along roads it can pass Held and Karp's, which may go along
//! a road one and a half times.

mod fill;
mod sample;
mod steps;

#[cfg(test)]
pub(super) use fill::filled_in;
pub(super) use sample::Sketch;
