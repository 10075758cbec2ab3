//! The first tour, and the sparse graph that the search begins with.

use super::two_way::is_mostly_two_way;
use crate::order::greedy::greedy_tour;
use crate::order::incumbent::Incumbent;
use crate::order::model::{CostSource, Edge, EdgeFinder, FORBIDDEN, Instance, Weighing};
use crate::order::search::Advice;

/// The edges at each terminal that the sparse graph starts with, and gains once there are penalties.
pub(super) const NEAREST: usize = 6;

pub(in crate::order) struct Start<'a, C> {
    pub instance: &'a Instance<'a, C>,
    pub best: Incumbent<'a, C>,
    pub mostly_two_way: bool,
    /// Whether the known order was better than a greedy one.
    pub is_as_known: bool,
    pub finder: Box<dyn EdgeFinder + 'a>,
    pub(super) advice: Advice,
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
        edges.shrink_to_fit();

        let known = terminals.tour_through(known);
        // The longest leave a town, and would be taken while its own paths have yet to be joined.
        let long = edges.get(edges.len() / 2).map_or(0, |edge| edge.cost).saturating_mul(3);
        let short = edges.iter().copied().take_while(|edge| edge.cost <= long && !is_free(edge));
        let first = greedy_tour(instance, &mut *finder, short).unwrap_or_else(|| known.clone());
        let advice = Advice::new(terminals, edges.iter().copied(), penalties);
        let (mostly_two_way, best) = (is_mostly_two_way(instance, &first), Incumbent::new(instance, first));
        let is_as_known = instance.cost_of(&known).is_some_and(|cost| cost < best.cost());
        if is_as_known {
            best.offer(&known);
        }
        best.raise_bound(cheapest_arrivals(instance, &edges));
        Self { instance, best, mostly_two_way, is_as_known, finder, advice, edges }
    }

    /// Goes on from this tour, if it is better. Tours that were built apart differ in too many places to be crossed.
    pub fn adopt(&mut self, tour: Vec<u32>) {
        if self.instance.cost_of(&tour).is_some_and(|cost| cost < self.best.cost()) {
            let bound = self.best.bound();
            self.best = Incumbent::new(self.instance, tour);
            self.best.raise_bound(bound);
        }
    }
}

/// A bound that takes no time: some edge leads to each target, unless it comes first after a free start.
/// `edges` hold each terminal's lightest few.
fn cheapest_arrivals(instance: &Instance<impl CostSource>, edges: &[Edge]) -> i64 {
    let terminals = &instance.terminals;
    let mut cheapest = vec![None; terminals.len()];
    let between_sites =
        edges.iter().filter(|edge| edge.ends.iter().all(|&end| terminals.site(end).is_some()));
    for (end, cost) in between_sites.flat_map(|edge| edge.ends.map(|end| (end as usize, edge.cost))) {
        cheapest[end] = Some(cost.min(cheapest[end].unwrap_or(cost)));
    }
    let of_targets = terminals.all().skip(2).filter(|&terminal| terminals.may_arrive(terminal));
    let costs = of_targets.map(|terminal| {
        let by_hub = terminals.hub_costs.get(terminal as usize).copied().filter(|&cost| cost < FORBIDDEN);
        cheapest[terminal as usize].into_iter().chain(by_hub).min().unwrap_or(0)
    });
    let (sum, dearest) =
        costs.fold((0, 0), |(sum, dearest), cost| (sum + i128::from(cost), cost.max(dearest)));
    (sum - i128::from(dearest)) as i64
}
