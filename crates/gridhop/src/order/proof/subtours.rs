//! Finds sets whose border the solution crosses less than twice.

use std::collections::HashSet;

use super::cut::{Cut, LEAST_VIOLATION};
use super::set::Set;
use super::support::Support;
use crate::order::clock::Clock;
use crate::queue::Queue;
use crate::union_find::UnionFind;

const ENOUGH: f64 = 2.0 - LEAST_VIOLATION;

/// Merges nodes that no violated cut needs to part, and reports each node that is one. If there is
/// any such cut, this finds one (Padberg and Rinaldi, 1990; Nagamochi and Ibaraki, 1992).
pub(super) fn find(support: &Support, clock: &mut Clock) -> Vec<Cut> {
    let (mut graph, mut sets_found, mut cuts) = (support.clone(), HashSet::new(), Vec::new());
    let mut report = |set: Set| {
        let set = support.smaller_set(set);
        if sets_found.insert(set.clone()) {
            cuts.extend(Cut::new(vec![set], support.terminals()));
        }
    };
    loop {
        clock.spend((8 * graph.edges.len() + support.terminals() / 8) as u64);
        let (hub, mut sets, mut merges) = (graph.hub(), graph.no_merges(), 0);
        let borders: Vec<_> = (0..hub).map(|node| graph.border(node)).collect();
        if borders.iter().any(|&border| border < ENOUGH) {
            let (steps, violated) =
                (graph.steps(), (0..borders.len()).filter(|&node| borders[node] < ENOUGH));
            violated.for_each(|node| report(Set::from_steps(steps[node].to_vec())));
        }
        // A node can join one that takes half its border without harm, as long as neither has just changed.
        let mut is_fresh = vec![true; hub as usize];
        for &(ends @ [a, b], value) in graph.edges.iter().filter(|(ends, _)| !ends.contains(&hub)) {
            let [first, second] = ends.map(|end| borders[end as usize]);
            let are_whole = first.max(second) < 2.0 + 1e-6 && value > 1.0 - 1e-6;
            if are_whole
                || 2.0 * value > first.min(second) - 1e-6 && is_fresh[a as usize] && is_fresh[b as usize]
            {
                (is_fresh[a as usize], is_fresh[b as usize]) = (false, false);
                merges += usize::from(sets.join(a, b));
            }
        }
        if 8 * merges <= hub as usize && !merge_by_attachment(&graph, &mut sets, &mut report) && merges == 0 {
            return cuts;
        }
        graph = graph.merged(sets);
    }
}

/// Takes the node most tightly attached to those taken, again and again from the hub on. No cut
/// below a node's attachment parts it from the node that last added to that. Says whether any merged.
fn merge_by_attachment(graph: &Support, sets: &mut UnionFind, report: &mut impl FnMut(Set)) -> bool {
    /// More than any attachment, to turn the queue's order round.
    const TOP: f64 = 1e6;
    let hub = graph.hub();
    let (mut attachments, mut taken) = (vec![0.0; hub as usize + 1], vec![false; hub as usize + 1]);
    let (mut queue, mut unreached) = (Queue::default(), (0..=hub).rev());
    let (mut border, mut merged, mut last_edge) = (0.0, false, None);
    let (mut order, mut least) = (Vec::new(), (ENOUGH, 0));
    while let Some(node) = queue.pop().map(|(_, node)| node as u32).or_else(|| unreached.next()) {
        if std::mem::replace(&mut taken[node as usize], true) {
            continue;
        }
        border += graph.border(node) - 2.0 * attachments[node as usize];
        order.push(node);
        if node != hub && (1e-6..least.0).contains(&border) {
            least = (border, order.len());
        }
        for &(other, value) in graph.at(node).iter().filter(|&&(other, _)| !taken[other as usize]) {
            attachments[other as usize] += value;
            queue.push(TOP - attachments[other as usize], u64::from(other));
            if node != hub {
                merged |= attachments[other as usize] >= ENOUGH && sets.join(node, other);
                last_edge = Some((node, other));
            }
        }
    }
    if least.0 < ENOUGH {
        order[..least.1].iter().for_each(|&node| taken[node as usize] = false);
        report(graph.set_around(|node| taken[node as usize]));
    }
    merged || last_edge.is_some_and(|(a, b)| sets.join(a, b))
}
