//! The threads other than the leader's. They search, and do what they can for its proof.

use std::sync::{Arc, Mutex};

use super::effort::Effort;
use super::leader::latest;
use super::proving::Handover;
use crate::order::clock::Clock;
use crate::order::greedy::greedy_tour;
use crate::order::incumbent::Incumbent;
use crate::order::model::{CostSource, Instance};
use crate::order::search::{Advice, Searcher};

pub(super) fn help<'a, C: CostSource>(
    instance: &'a Instance<'a, C>,
    best: &Incumbent<C>,
    advice: &Mutex<Arc<Advice>>,
    mut searcher: Searcher<C>,
    handover: &Handover,
    Effort { deadline, work_limit, .. }: Effort,
) {
    // Errands cannot wait for a search to end, but every search looks at its clock often.
    let mut errand_clock = Clock::new(work_limit, deadline, &best.stop);
    let mut run_errands = || {
        handover.errands.run(&mut errand_clock);
        false
    };
    let mut clock = Clock::new(work_limit, deadline, &best.stop);
    clock.poll = Some(&mut run_errands);
    let (mut finder, mut next_hint) = (None, 0);
    while clock.is_running() {
        let (advice, before) = (latest(advice), clock.work);
        let Some(edges) = (before >= next_hint).then(|| handover.take_hint()).flatten() else {
            searcher.advance(&advice, &mut clock);
            continue;
        };
        let finder = finder.get_or_insert_with(|| C::edge_finder(instance));
        if let Some(tour) = greedy_tour(instance, &mut **finder, edges.into_iter()) {
            searcher.polish(&tour, &advice, &mut clock);
        }
        next_hint = clock.work + 2 * (clock.work - before);
    }
}
