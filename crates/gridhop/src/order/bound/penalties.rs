//! What is done to penalties besides the steps of the ascent. Any penalties give a true bound.

use crate::lanes::{greater, lesser};
use crate::order::model::{Edge, FORBIDDEN, Terminals, to_float};

/// The start and the end have one edge each, so a high penalty loses nothing and makes them leaves.
/// Without it, a free end would be the centre of a star that costs nothing. Only a start that the hub
/// can stand in for may have no edge, and then loses its penalty.
pub(super) fn first_penalties(terminals: &Terminals, edges: &[Edge], mostly_two_way: bool) -> Vec<f64> {
    let (mut penalties, start) = (vec![0.0; terminals.len() + 1], terminals.mates[0]);
    let costs = edges.iter().filter(|edge| edge.cost < FORBIDDEN).map(|edge| edge.cost as f64);
    let (dearest, mean) = (costs.clone().fold(0.0, f64::max), costs.sum::<f64>() / edges.len() as f64);
    let hub_costs = terminals.target_pairs().map(|[arrival, _]| terminals.hub_costs[arrival]);
    let cheapest_hub = hub_costs.filter(|&cost| cost < FORBIDDEN).min().unwrap_or(0) as f64;
    // No edge changes its weight, but the departures' penalties get room to fall.
    let room = if mostly_two_way { (2.0 * mean).max(0.4 * cheapest_hub) } else { 0.0 };
    for terminal in terminals.all() {
        penalties[terminal as usize] = if terminals.may_depart(terminal) { room } else { -room };
    }
    penalties[0] = 2.0 * dearest;
    if !terminals.directed {
        penalties[start as usize] = 2.0 * dearest;
    } else if terminals.site(start).is_none() {
        // Among towns, a lower penalty would give the start an edge to each.
        let modest = (0.9 * cheapest_hub).max(4.0 * mean).min(dearest);
        penalties[start as usize] = if mostly_two_way { dearest.max(2.0 * room) } else { modest };
    }
    penalties
}

/// Keeps the ends leaves as the other penalties move. No edge that matters costs more than `dearest`.
pub(super) fn raise_ends(terminals: &Terminals, penalties: &mut [f64], dearest: f64) {
    let start = if terminals.directed { 0 } else { terminals.mates[0] as usize };
    (penalties[0], penalties[start]) = (0.0, 0.0);
    let [least, greatest] = penalties
        .iter()
        .fold([0.0; 2], |[least, greatest], &penalty| [lesser(least, penalty), greater(greatest, penalty)]);
    penalties[0] = 2.0 * (dearest + greatest) - least;
    penalties[start] = penalties[0];
    // A free start that the hub can stand in for is in the ascent's hands, but must not undercut a departure.
    let start = terminals.mates[0];
    if terminals.site(start).is_none() {
        penalties[start as usize] = greater(penalties[start as usize], greatest);
    }
}

/// Lowers each penalty that exceeds another by more than the edge between them costs. Under the triangle
/// inequality its terminal is a leaf, so the bound can only gain. Of each terminal's `lightest` edge, it keeps those that
/// had this effect. If they are `tied`, a target's two penalties fall as one.
pub(super) fn flatten(terminals: &Terminals, penalties: &mut [f64], lightest: &mut Vec<Edge>, tied: bool) {
    let (steep, is_end) =
        (penalties.to_vec(), |terminal: u32| terminal == 0 || terminal == terminals.mates[0]);
    lightest.retain(|&Edge { ends: [a, b], cost }| {
        let mut has_lowered = false;
        for [here, there] in [[a, b], [b, a]].into_iter().filter(|_| !is_end(a) && !is_end(b)) {
            let like_there = if terminals.directed { terminals.mates[here as usize] } else { here };
            let (penalty, most) = (&mut penalties[like_there as usize], steep[there as usize] + cost as f64);
            has_lowered |= most < *penalty;
            *penalty = penalty.min(most);
        }
        has_lowered
    });
    for pair in terminals.target_pairs().filter(|_| tied) {
        let fall = pair.into_iter().map(|side| steep[side] - penalties[side]).fold(0.0, f64::max);
        pair.into_iter().for_each(|side| penalties[side] = steep[side] - fall);
    }
}

/// Rounds the penalties to the last binary place that the heaviest edge can have. Any penalties give a
/// bound, and under these all weights are exact. Only if they pass 2⁵³ are they not: it then returns
/// more than the tree can gain from that for each edge, and otherwise 0.
pub(super) fn round_penalties(penalties: &mut [f64], ceiling: i64) -> f64 {
    let greatest = penalties.iter().fold(0.0, |greatest, penalty| penalty.abs().max(greatest));
    let heaviest = ceiling as f64 + 2.0 * greatest + 2.0;
    let place = 2_f64.powi(heaviest.log2().floor() as i32 - 52).max(to_float(1));
    penalties.iter_mut().for_each(|penalty| *penalty = (*penalty / place).trunc() * place);
    if place > 1.0 { 8.0 * place } else { 0.0 }
}
