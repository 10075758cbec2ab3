//! How the solver finds light edges among all there are, whatever the costs come from.

use super::instance::Instance;
use super::lengths::Lengths;
use super::terminals::Edge;

/// Lengths that can be searched.
pub(crate) trait CostSource: Lengths {
    fn edge_finder<'a>(instance: &'a Instance<'a, Self>) -> Box<dyn EdgeFinder + 'a>;
}

/// An edge's *weight* is its cost plus the penalties of its ends. Edges within a group are passed over, as
/// are those that are not useful, and those at a terminal whose penalty is infinite.
#[derive(Clone, Copy)]
pub(crate) struct Weighing<'a> {
    pub penalties: &'a [f64],
    pub groups: &'a [u32],
}

/// Hears of work that is done, and says whether to go on.
pub(crate) type Spend<'a> = &'a mut dyn FnMut(u64) -> bool;

/// The lightest edge known so far, and its weight.
pub(crate) type Lightest = (f64, Edge);

pub(crate) trait EdgeFinder {
    /// Each terminal's `count` lightest edges, or those found until `spend` says no. With `all_round`, a
    /// source that knows directions adds the lightest in each: without those, a cluster has no edge to
    /// the outside.
    fn lightest(&mut self, weighing: Weighing, count: usize, all_round: bool, spend: Spend) -> Vec<Edge>;

    /// Lowers each group's entry of `lightest` to its lightest edge to another; `None` if `spend` says no.
    ///
    /// No such edge at a terminal weighs less than its entry of `floors`. The finder may raise those, to
    /// save work in a later call with the same penalties and larger groups.
    fn leave_groups(
        &mut self,
        weighing: Weighing,
        lightest: &mut [Lightest],
        floors: &mut [f64],
        spend: Spend,
    ) -> Option<()>;
}

/// Adds an edge to a list of the `count` lightest, and returns the weight that the next must beat.
#[inline]
pub(crate) fn keep_lightest(list: &mut Vec<Lightest>, count: usize, edge: Edge, weight: f64) -> f64 {
    // A finder may come to an edge in several ways.
    if let Some(place) = list.iter().position(|known| known.1.ends == edge.ends) {
        let known = list.remove(place);
        return if known.0 < weight {
            keep_lightest(list, count, known.1, known.0)
        } else {
            keep_lightest(list, count, edge, weight)
        };
    }
    list.insert(list.partition_point(|known| known.0 <= weight), (weight, edge));
    list.truncate(count);
    list.get(count - 1).map_or(f64::INFINITY, |last| last.0)
}
