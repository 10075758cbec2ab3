//! The Held–Karp bound, by subgradient ascent.
//!
//! Without the edge between its end and its start, a tour is a spanning tree in which each terminal
//! has a known degree. So whatever penalty each terminal adds to its edges, the lightest spanning
//! tree, less the penalties, is a lower bound. The ascent looks for good penalties on a sparse graph;
//! a bound is reported only from a tree over *all* edges.
//!
//! In a directed instance, an edge from the hub replaces every edge that costs as much. A departure may
//! then lead to the hub for nothing, and does so where its penalty is negative.

mod alpha;
mod ascent;
mod circuit;
mod penalties;
mod ramps;
mod rides;
mod strides;
mod tree;

pub(super) use alpha::by_nearness;
pub(super) use ascent::Ascent;
pub(super) use strides::Strides;
pub(super) use tree::{Nodes, SparseTree, edge_key, sparse_tree};

/// The rounds of an [`Ascent`]: how many steps, and their first and last size. Each ends in a pricing.
pub(super) const ROUNDS: [(usize, [f64; 2]); 5] = [
    (40, [0.25, 0.06]),
    (50, [0.08, 0.03]),
    (50, [0.04, 0.015]),
    (60, [0.018, 0.006]),
    (100, [0.007, 0.002]),
];

/// The same for an ascent by [`Strides`] alone.
pub(super) const ASCENT: [(usize, [f64; 2]); 3] =
    [(40, [0.3, 0.03]), (150, [0.2, 0.01]), (500, [0.2, 0.003])];
