//! Finds sets whose border the solution crosses less than twice.

use super::cut::{Cut, LEAST_VIOLATION};
use super::support::Support;
use crate::queue::Queue;
use crate::union_find::UnionFind;

const ENOUGH: f64 = 2.0 - LEAST_VIOLATION;

/// Merges nodes that no violated cut needs to part, and reports each node that is one. If there is
/// any such cut, this finds one (Padberg and Rinaldi, 1990; Nagamochi and Ibaraki, 1992).
pub(super) fn find(support: &Support, cuts: &mut Vec<Cut>) {
    let mut report = |graph: &Support, chosen: &dyn Fn(u32) -> bool| {
        cuts.extend(Cut::subtour(graph.smaller_side(chosen), support.terminals()))
    };
    let mut graph = support.clone();
    loop {
        let (hub, mut sets, mut merged) = (graph.hub(), graph.no_merges(), false);
        let borders: Vec<_> = (0..hub).map(|node| graph.border(node)).collect();
        (0..hub)
            .filter(|&node| borders[node as usize] < ENOUGH)
            .for_each(|node| report(&graph, &|other| other == node));
        for &([a, b], value) in graph.edges.iter().filter(|(ends, _)| !ends.contains(&hub)) {
            let are_tight = borders[a as usize].max(borders[b as usize]) < 2.0 + 1e-6;
            merged |= are_tight && value > 1.0 - 1e-6 && sets.join(a, b);
        }
        if !merged && !merge_by_attachment(&graph, &mut sets, &mut report) {
            return;
        }
        graph = graph.merged(sets);
    }
}

/// Takes the node most tightly attached to those taken, again and again from the hub on. No cut
/// below a node's attachment parts it from the node that last added to that. Says whether any merged.
fn merge_by_attachment(
    graph: &Support,
    sets: &mut UnionFind,
    report: &mut impl FnMut(&Support, &dyn Fn(u32) -> bool),
) -> bool {
    /// More than any attachment, to turn the queue's order round.
    const TOP: f64 = 1e6;
    let hub = graph.hub();
    let (mut attachments, mut taken) = (vec![0.0; hub as usize + 1], vec![false; hub as usize + 1]);
    let (mut queue, mut unreached) = (Queue::default(), (0..=hub).rev());
    let (mut border, mut merged, mut last_edge) = (0.0, false, None);
    while let Some(node) = queue.pop().map(|(_, node)| node as u32).or_else(|| unreached.next()) {
        if std::mem::replace(&mut taken[node as usize], true) {
            continue;
        }
        border += graph.border(node) - 2.0 * attachments[node as usize];
        if node != hub && (1e-6..ENOUGH).contains(&border) {
            report(graph, &|other| !taken[other as usize]);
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
    merged || last_edge.is_some_and(|(a, b)| sets.join(a, b))
}
