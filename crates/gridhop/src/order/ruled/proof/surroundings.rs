//! The visits that a solution does not make, each beside the nearest that it does.
//!
//! A cut's set takes them along. Otherwise the next solution would slip round it through one of them, at little cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cut::ByHead;
use super::network::{Arc, Network};

/// For each vertex, the unused visits that lie nearer to it than to any other in use, along `arcs`. O(m log m).
pub(super) fn surroundings(
    network: &Network,
    solution: &ByHead<f64>,
    arcs: impl Iterator<Item = Arc>,
) -> Vec<Vec<u32>> {
    let (course, mut beside) = (network.course, vec![Vec::new(); network.vertices()]);
    // With rides, a larger set would only make the cut denser.
    if course.choice.is_none() || !network.hubs().is_empty() {
        return beside;
    }
    let is_unused = |vertex: usize| course.is_optional(vertex) && solution.arriving[vertex].is_empty();
    let mut is_open: Vec<_> = (0..network.vertices()).map(is_unused).collect();
    let (mut onward, mut queue) = (vec![Vec::new(); network.vertices()], BinaryHeap::new());
    let is_placed =
        |vertex: usize| course.visits.get(vertex).is_some_and(|visit| visit.entry != course.travel.nowhere);
    for arc in
        arcs.filter(|&arc| !arc.is_pass() && is_placed(network.head(arc)) && is_placed(arc.parent as usize))
    {
        let (tail, head) = (arc.parent as usize, network.head(arc));
        for (from, to) in [(tail, head), (head, tail)].into_iter().filter(|&(_, to)| is_open[to]) {
            if is_open[from] {
                onward[from].push((arc.cost, to))
            } else {
                queue.push(Reverse((arc.cost, to, from)))
            }
        }
    }
    while let Some(Reverse((cost, vertex, owner))) = queue.pop() {
        if std::mem::take(&mut is_open[vertex]) {
            beside[owner].push(vertex as u32);
            let open = onward[vertex].iter().filter(|next| is_open[next.1]);
            queue.extend(open.map(|&(more, next)| Reverse((cost.saturating_add(more), next, owner))));
        }
    }
    beside
}
