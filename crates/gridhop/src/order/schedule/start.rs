//! The first tour, and the sparse graph that the search begins with.

use super::two_way::is_mostly_two_way;
use crate::order::greedy::greedy_tour;
use crate::order::incumbent::Incumbent;
use crate::order::model::{CostSource, Edge, EdgeFinder, Instance, Weighing};
use crate::order::search::Advice;

/// The edges at each terminal that the sparse graph starts with, and gains once there are penalties.
pub(super) const NEAREST: usize = 6;

pub(in crate::order) struct Start<'a, C> {
    pub instance: &'a Instance<'a, C>,
    pub best: Incumbent<'a, C>,
    pub mostly_two_way: bool,
    pub(super) finder: Box<dyn EdgeFinder + 'a>,
    pub(super) advice: Advice,
    /// They hold a tour.
    pub(super) edges: Vec<Edge>,
}

impl<'a, C: CostSource> Start<'a, C> {
    /// `known` is the order for which the instance was made. The first tour is no worse.
    pub fn new(instance: &'a Instance<'a, C>, known: &[usize]) -> Self {
        let (terminals, mut finder) = (&instance.terminals, C::edge_finder(instance));
        let (penalties, groups): (_, Vec<_>) = (vec![0.0; terminals.len()], terminals.all().collect());
        let weighing = Weighing { penalties: &penalties, groups: &groups };
        let mut edges = finder.lightest(weighing, NEAREST, true, &mut |_| true);
        // A free end is next to everything, and should get what is left over.
        let is_free = |edge: &Edge| edge.ends.iter().any(|&end| terminals.site(end).is_none());
        edges.sort_unstable_by_key(|edge| (is_free(edge), edge.cost, edge.ends));
        edges.dedup();

        let known = terminals.tour_through(known);
        let first =
            greedy_tour(instance, &mut *finder, edges.iter().copied()).unwrap_or_else(|| known.clone());
        let advice = Advice::new(terminals, edges.iter().copied(), penalties);
        edges.extend(instance.edges_of(&first));
        let (mostly_two_way, best) = (is_mostly_two_way(instance, &first), Incumbent::new(instance, first));
        if instance.cost_of(&known).is_some_and(|cost| cost < best.cost()) {
            best.offer(&known);
        }
        Self { instance, best, mostly_two_way, finder, advice, edges }
    }
}
