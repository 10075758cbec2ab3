//! A playable tour as a spanning tree, for the bound and the local search of large courses.
//!
//! Join each visit to its parent: the visit before it, or the one that unlocked its ride. Only a visit with a
//! stop can then have more than two edges, and each further one costs a fee. Any such tree can be played, depth
//! first. So the order, which makes unlocking hard, need not be known. Gates and directions are left out: with
//! them the bound is still true, and a tree is a wish that has to be mended.

mod absence;
mod bound;
mod exchange;
mod gain;
mod graph;
mod kick;
mod moats;
mod multipliers;
mod orders;
mod prim;
mod prizes;
mod pruning;
mod region;
mod search;

pub(super) use bound::Ascent;
pub(super) use graph::Graph;
pub(super) use prizes::PrizeAscent;
pub(super) use search::TreeSearch;
