//! Finds violated combs for tours with rules, as blossoms in graphs whose nodes are sets that the solution crosses just twice.
//!
//! A handle with an odd set of border edges for teeth is violated if the teeth's shortfalls from 1
//! and the other border edges' values add up to less than 1. So good handles have borders of nearly
//! whole edges, and they turn up as the clusters that the most fractional edges join first.

use rand::RngExt;

use super::cut::LEAST_VIOLATION;
use super::support::Support;
use crate::random::Random;

/// A handle, and then its teeth. Each is in order.
type Comb = Vec<Vec<u32>>;

/// The hub is the node after the `terminals`.
pub(in crate::order) fn combs_among(
    terminals: usize,
    edges: Vec<([u32; 2], f64)>,
    tries: usize,
    random: &mut Random,
) -> impl Iterator<Item = Comb> + use<> {
    let (support, mut cuts) = (Support::new(terminals, edges), Vec::new());
    find(&support.merged(support.no_merges()), tries, random, &mut cuts);
    cuts.into_iter()
}

/// Each of the `tries` merges the graph step by step, in a random order of its own.
fn find(support: &Support, tries: usize, random: &mut Random, cuts: &mut Vec<Comb>) {
    let is_whole = |value: f64| value > 1.0 - 1e-6;
    blossoms(support, random, cuts);
    // A path of whole edges does what one edge does.
    let (mut sets, hub) = (support.no_merges(), support.hub());
    for node in 0..hub {
        if let [(a, first), (b, second)] = *support.at(node)
            && is_whole(first.min(second))
            && a.max(b) != hub
            && sets.find(a) != sets.find(b)
        {
            let (own, first) = (sets.find(node), sets.find(a));
            sets.join(node, if own == first { b } else { a });
        }
    }
    let reduced = support.merged(sets);
    for _ in 0..tries {
        let mut graph = reduced.clone();
        loop {
            let (mut sets, hub) = (graph.no_merges(), graph.hub());
            let whole: Vec<_> = graph
                .edges
                .iter()
                .filter(|&&(ends, value)| is_whole(value) && !ends.contains(&hub))
                .collect();
            if whole.is_empty() || hub < 8 {
                break;
            }
            let sure = random.random_range(0..whole.len());
            for (_, &&([a, b], _)) in
                whole.iter().enumerate().filter(|&(place, _)| place == sure || random.random_bool(0.3))
            {
                sets.join(a, b);
            }
            graph = graph.merged(sets);
            blossoms(&graph, random, cuts);
        }
    }
}

/// What an edge on a handle's border adds at best, as a tooth or not.
fn slack(graph: &Support, other: u32, value: f64) -> f64 {
    if other == graph.hub() { value } else { value.min((1.0 - value).abs()) }
}

fn blossoms(graph: &Support, random: &mut Random, cuts: &mut Vec<Comb>) {
    let hub = graph.hub();
    let fractional = graph.edges.iter().filter(|&&(ends, value)| !ends.contains(&hub) && value < 1.0 - 1e-6);
    let mut edges: Vec<_> = fractional
        .map(|&(ends, value)| (value.min(1.0 - value) * random.random_range(0.9..1.1), ends))
        .collect();
    edges.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    // A cluster is a ring of `next` pointers, with its size and its border's slack at its label.
    let (mut labels, mut next): (Vec<u32>, Vec<u32>) = ((0..=hub).collect(), (0..=hub).collect());
    let own_slack =
        |node: u32| graph.at(node).iter().map(|&(other, value)| slack(graph, other, value)).sum::<f64>();
    let mut clusters: Vec<(usize, f64)> = (0..=hub).map(|node| (1, own_slack(node))).collect();
    let members = |next: &[u32], first: u32| -> Vec<u32> {
        std::iter::successors(Some(first), |&node| Some(next[node as usize]).filter(|&node| node != first))
            .collect()
    };
    for (_, ends) in edges {
        let [mut small, mut large] = ends.map(|end| labels[end as usize]);
        if small == large {
            continue;
        }
        if clusters[small as usize].0 > clusters[large as usize].0 {
            (small, large) = (large, small);
        }
        let moved = members(&next, small);
        let between = moved
            .iter()
            .flat_map(|&node| graph.at(node))
            .filter(|&&(other, _)| labels[other as usize] == large);
        let shared: f64 = between.map(|&(other, value)| slack(graph, other, value)).sum();
        moved.iter().for_each(|&node| labels[node as usize] = large);
        next.swap(small as usize, large as usize);
        let border = clusters[small as usize].1 + clusters[large as usize].1 - 2.0 * shared;
        clusters[large as usize] = (clusters[large as usize].0 + moved.len(), border);
        if border < 1.0 - LEAST_VIOLATION && clusters[large as usize].0 >= 3 {
            cuts.extend(comb_around(graph, &members(&next, large), border, |node| {
                labels[node as usize] == large
            }));
        }
    }
}

fn comb_around(graph: &Support, handle: &[u32], slack: f64, is_inside: impl Fn(u32) -> bool) -> Option<Comb> {
    let around = handle
        .iter()
        .flat_map(|&node| graph.at(node).iter().map(move |&(other, value)| ([node, other], value)));
    let border: Vec<_> =
        around.filter(|&([_, other], _)| !is_inside(other) && other != graph.hub()).collect();
    let mut teeth: Vec<_> = border.iter().filter(|edge| edge.1 > 0.5).map(|edge| edge.0).collect();
    if teeth.len() % 2 == 0 {
        let &(ends, value) = border.iter().min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()))?;
        if slack + (2.0 * value - 1.0).abs() > 1.0 - LEAST_VIOLATION {
            return None;
        }
        if value > 0.5 { teeth.retain(|&tooth| tooth != ends) } else { teeth.push(ends) }
    }
    // Where two teeth meet, moving that node across the border drops both and loses nothing.
    let mut moved = Vec::new();
    while let Some(&shared) =
        teeth.as_flattened().iter().find(|node| teeth.iter().filter(|tooth| tooth.contains(node)).count() > 1)
    {
        teeth.retain(|tooth| !tooth.contains(&shared));
        moved.push(shared);
    }
    let teeth = (teeth.len() >= 3)
        .then(|| teeth.iter().map(|tooth| graph.members(|node| tooth.contains(&node))).collect())?;
    checked(graph.smaller_side(|node| is_inside(node) != moved.contains(&node)), teeth)
}

/// `None` unless the sets are a comb, so that no slip in finding them can spoil a proof.
pub(super) fn checked(mut handle: Vec<u32>, mut teeth: Vec<Vec<u32>>) -> Option<Comb> {
    handle.sort_unstable();
    teeth.iter_mut().for_each(|tooth| tooth.sort_unstable());
    teeth.sort();
    let mut all = teeth.concat();
    all.sort_unstable();
    let straddles = |tooth: &Vec<u32>| {
        (1..tooth.len()).contains(&tooth.iter().filter(|member| handle.binary_search(member).is_ok()).count())
    };
    let is_comb = teeth.len() >= 3
        && teeth.len() % 2 == 1
        && all.windows(2).all(|pair| pair[0] != pair[1])
        && teeth.iter().all(straddles);
    teeth.insert(0, handle);
    is_comb.then_some(teeth)
}
