//! Hub labels (Cohen, Halperin, Kaplan and Zwick, 2002), which answer a query without a search.
//!
//! Each node has a *signpost*: its lengths to some *beacons*. Between any two nodes, some best way passes a beacon
//! that is on both their signposts. A graph too large for that is first [contracted](contraction) to a *core*.

mod contraction;
mod posts;
mod prepared;
mod ranking;
mod shortcuts;

pub(super) use posts::Sign;
pub(super) use prepared::Signposts;
