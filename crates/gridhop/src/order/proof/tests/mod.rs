//! Cuts, rows and prices against every tour of a small problem, or against their plain definitions.

mod cuts;
mod programme;

use std::sync::atomic::AtomicBool;

use super::cut::Cut;
use super::set::Set;
use crate::order::clock::Clock;

static NO_STOP: AtomicBool = AtomicBool::new(false);

fn endless() -> Clock<'static> {
    Clock::new(u64::MAX, None, &NO_STOP)
}

/// How often a cut counts an edge, straight from the definition.
fn count(cut: &Cut, ends: [u32; 2]) -> i64 {
    let has = |set: &Set, node: u32| set.runs().any(|run| run.contains(&(node as usize)));
    let parts = |set: &Set| has(set, ends[0]) != has(set, ends[1]);
    let joined = cut.dominoes().iter().filter(|[a, b]| parts(a) || parts(b)).count();
    let within = cut.dominoes().iter().filter(|[a, b]| parts(a) && parts(b)).count();
    (joined + (within + usize::from(parts(cut.handle()))) % 2) as i64
}

fn every_order(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |orders, item| {
        let with_item = |order: &Vec<usize>, place| [&order[..place], &[item], &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=item).map(move |place| with_item(order, place))).collect()
    })
}
