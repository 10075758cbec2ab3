use super::wave::Wave;
use crate::geometry::Norm;
use crate::lanes::LANES;

/// What a search wants to hear of a frontier's work. Labels are negative once they are final.
pub(in crate::route) trait Watcher {
    /// A wave enters a box once the search has come this share of its way there.
    const LOOKAHEAD: f64;
    /// What A* adds to labels in the queue: for each port of a leaf, and at least for those under a tree
    /// node. It needs a world without junctions. Adding -0 compiles to nothing.
    #[inline(always)]
    fn port_estimates(&mut self, _leaf: usize) -> &[f64; LANES] {
        &[-0.0; LANES]
    }
    #[inline(always)]
    fn node_estimate(&mut self, _index: usize) -> f64 {
        -0.0
    }
    #[inline(always)]
    fn leaf_improved(&mut self, _mark: usize, _labels: &[f64; LANES]) {}
    #[inline(always)]
    fn node_improved(&mut self, _node: u32, _label: f64) {}
    #[inline(always)]
    fn wave_began(&mut self, _norm: impl Norm, _number: u32, _wave: &Wave) {}
    #[inline(always)]
    fn settled(&mut self, _node: u32) {}
}
