use rand::seq::IndexedRandom;

use crate::order::model::{Edge, Terminals};

/// A few of the edges that the hub stands for: from the departures that would most gladly leave by it, to its `entries`.
/// Where nearly all edges of a tour are walks, a search can hardly bring in a ride without them.
pub(super) fn likely_rides(terminals: &Terminals, entries: &[u32], penalties: &[f64]) -> Vec<Edge> {
    let mut departures: Vec<_> = terminals.target_pairs().map(|[_, departure]| departure as u32).collect();
    departures.sort_by(|&a, &b| penalties[a as usize].total_cmp(&penalties[b as usize]));
    let random = &mut crate::random::seeded(0);
    let twice = departures.into_iter().take(2 * entries.len()).flat_map(|departure| [departure; 2]);
    let pairs = twice.filter_map(|departure| Some((*entries.choose(random)?, departure)));
    let pairs = pairs.filter(|&(entry, departure)| terminals.may_join(entry, departure));
    pairs.map(|(entry, departure)| Edge::new(entry, departure, terminals.hub_costs[entry as usize])).collect()
}
