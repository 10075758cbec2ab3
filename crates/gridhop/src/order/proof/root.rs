//! The first programme of an instance.

use super::lens::Lens;
use super::nodes::Nodes;
use super::relaxation::Relaxation;
use super::spare::Partner;
use crate::order::model::{Edge, Instance, Lengths};

/// It has the edges of `tour`, which is the best so far, the `promising` ones, and the hub's. All others are spare.
pub(super) fn relax<'a>(
    instance: &'a Instance<'a, impl Lengths>,
    tour: &[u32],
    promising: &[Edge],
    seed: u64,
) -> Relaxation<'a> {
    let (terminals, cost) = (&instance.terminals, instance.cost_of(tour).expect("the best tour has a cost"));
    let may_help = move |edge: &Edge| terminals.is_useful(*edge) && edge.cost <= cost;
    let nodes = Nodes::along(tour, terminals);
    let first = promising.iter().copied().chain(instance.edges_of(tour)).filter(may_help);
    let first = first.chain(terminals.hub_edges().filter(|edge| edge.cost <= cost));
    let mut first: Vec<_> = first.map(|edge| nodes.edge_from_terminals(edge)).collect();
    first.sort_unstable();
    first.dedup();
    debug_assert!(tour.windows(2).all(|pair| terminals.opposite_side(pair[0]) == terminals.side(pair[1])));
    let tour = tour.to_vec();
    let all = move |node: u32, partners: &mut Vec<Partner>| {
        let from = tour[node as usize];
        // Arrivals and departures take turns.
        let later = (node as usize + 1..tour.len()).step_by(1 + usize::from(terminals.directed));
        for (other, to) in later.map(|other| (other as u32, tour[other])) {
            let edge = terminals.may_join(from, to).then(|| instance.edge(from, to));
            partners.extend(edge.filter(may_help).map(|edge| (other, edge.cost)));
        }
    };
    let lens = Lens::new(cost as f64, terminals.len(), instance.scale.room);
    let mut relaxation = Relaxation::new(nodes, Box::new(all), lens, seed);
    relaxation.add_edges(&first);
    relaxation
}
